"""Whatever people bring, turned into text puzzles and pixels. Only the picture modules import Pillow or NumPy."""

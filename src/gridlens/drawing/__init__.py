"""Results as text, HTML and pictures. Nothing here reads or solves, and only the picture modules import Pillow."""

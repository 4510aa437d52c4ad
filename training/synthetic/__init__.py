"""The synthetic page generator: a puzzle, drawn in a style, among clutter, seen by a camera.

Its modules draw the puzzle, its style, the state of the game and how an app highlights it, handwriting, the page around
it, and what a camera does to it. `training/samples.py` cuts the pages with the product's own code, along lattices as
imperfect as found ones. `training/examples.py` redraws the bundled examples and `tests/pictures/` with it, and
`training/theme_examples.py` the themes there.
"""

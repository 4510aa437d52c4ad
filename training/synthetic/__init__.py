"""The synthetic page generator: a puzzle, drawn in a style, among clutter, seen by a camera."""

"""Pixels to probabilities. Nothing here knows the rules of a puzzle."""

"""Probabilities and rules to a puzzle with its doubts."""

"""Solves as a person would: hints, explanations and grades."""

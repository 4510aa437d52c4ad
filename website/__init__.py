"""Builds the static site, on which a browser runs the package by itself. It needs only the standard library."""

"""Random puzzles that have one solution."""

from gridlens.generating.puzzles import make_puzzle

__all__ = ["make_puzzle"]

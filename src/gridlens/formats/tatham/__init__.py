"""Keen, Solo, Unequal and Towers, of Simon Tatham's puzzle collection: game IDs, and saved games."""

from gridlens.formats.tatham.ids import FORMAT, read, read_id
from gridlens.formats.tatham.saved_games import read_saved_game

__all__ = ["FORMAT", "read", "read_id", "read_saved_game"]

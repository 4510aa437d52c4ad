"""The neural Sudoku player: its games, its network, and how it learns."""

"""Solvers that one can watch. Each is a module with `solve(puzzle, sheet)`, and writes its moves on the sheet."""

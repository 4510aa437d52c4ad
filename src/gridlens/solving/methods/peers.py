"""Which cells constrain which."""

from gridlens.model import Cell, Puzzle, all_cells


def peers_of(puzzle: Puzzle) -> dict[Cell, list[Cell]]:
    """For each cell, the others that can't hold its value: those of its houses, and of its Killer cage."""
    groups = [house.cells for house in puzzle.houses]
    if puzzle.kind == "killer":
        groups += [cage.cells for cage in puzzle.cages]
    peers: dict[Cell, set[Cell]] = {cell: set() for cell in all_cells(puzzle.size)}
    for group in groups:
        for cell in group:
            peers[cell].update(group)
    return {cell: sorted(others - {cell}) for cell, others in peers.items()}

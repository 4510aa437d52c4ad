"""What is left of a puzzle without all that is in doubt. Whatever follows from that holds for every reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridlens.model import Cell, Puzzle, Rule, neighbours
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.extra_houses import Windoku
from gridlens.model.rules.kakuro import Run
from gridlens.model.rules.negatives import Negative
from gridlens.model.rules.rule import PlacedRule
from gridlens.model.runs import start_of, sums_of, with_runs
from gridlens.results.doubts import Doubt


def firm_part(puzzle: Puzzle, doubts: Sequence[Doubt]) -> Puzzle | None:
    """None if nothing is firm. A Suguru's wall changes which values its cells take, so no puzzle covers both ways."""
    shaky = _cells_of(doubts, "clue", "wall")
    if puzzle.kind == "suguru" and shaky:
        return None
    unread, board = _cells_of(doubts, "digit", "covered"), puzzle.board
    rules = puzzle.rules
    for doubt in doubts:
        rules = tuple(part for rule in rules for part in _firm_parts(rule, doubt, puzzle))
    firm = replace(
        puzzle,
        givens=board.grid_of(puzzle.givens[r][c] * ((r, c) not in unread) for r, c in board.cells),
        diagonal=puzzle.diagonal and not any(doubt.about == "rule" and doubt.used == "diagonals" for doubt in doubts),
        rules=rules,
    )
    if puzzle.kind == "kakuro":
        return _firm_runs(firm, doubts)
    return replace(firm, cages=tuple(cage for cage in puzzle.cages if shaky.isdisjoint(cage.cells)))


def _cells_of(doubts: Sequence[Doubt], *subjects: str) -> set[Cell]:
    return {cell for doubt in doubts if doubt.about in subjects for cell in doubt.cells}


def _firm_parts(rule: Rule, doubt: Doubt, puzzle: Puzzle) -> Iterator[Rule]:
    if isinstance(rule, Odd | Even) and doubt.about == "mark" and len(doubt.cells) == 1:
        if cells := tuple(cell for cell in rule.cells if cell not in doubt.cells):
            yield replace(rule, cells=cells)
    elif isinstance(rule, Run) or not _depends_on(rule, doubt, puzzle):
        yield rule


def _depends_on(rule: Rule, doubt: Doubt, puzzle: Puzzle) -> bool:
    if doubt.about == "rule":
        # Without its marks, a rule that they are all given would forbid what they allow.
        return rule.name == doubt.used or (isinstance(rule, Negative) and doubt.seen == "dots")
    if doubt.about == "outside":
        return isinstance(rule, PlacedRule) and rule.placement == "side" and rule.cells == doubt.cells
    if doubt.about != "mark" or rule.placement == "side":
        return False
    if not isinstance(rule, PlacedRule):
        is_shaded = isinstance(rule, Windoku) and "shading" in doubt.readings
        return is_shaded or (isinstance(rule, Negative) and tuple(sorted(doubt.cells)) in puzzle.board.pairs())
    if rule.placement == "pair":
        return set(rule.cells) == set(doubt.cells)
    may_join = len(doubt.cells) == 1 or (rule.placement == "line" and "line" in doubt.readings)
    return may_join and not set(rule.cells).isdisjoint(doubt.cells)


def _firm_runs(kakuro: Puzzle, doubts: Sequence[Doubt]) -> Puzzle | None:
    """A cell that may be a block is made one, which only loosens its runs, and those that reach it lose their sums."""
    board, unclear = kakuro.board, _cells_of(doubts, "block")
    lost = {start_of(doubt.cells, board) for doubt in doubts if doubt.about == "clue"}
    for cage in kakuro.cages:
        _, step = start = start_of(cage.cells, board)
        in_line = {each for cell in cage.cells for each in neighbours(cell) if each[step[0]] == cell[step[0]]}
        if unclear & {*cage.cells, *in_line}:
            lost.add(start)
    white = set(board.cells) - unclear
    sums = {start: total for start, total in sums_of(kakuro).items() if start not in lost}
    return with_runs(kakuro, white, sums) if white else None

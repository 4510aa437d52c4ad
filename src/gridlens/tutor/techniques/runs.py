"""Sums of different digits on a board with no houses, as in a Kakuro: their combinations, and where they cross."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from gridlens.phrases import listed
from gridlens.solving.sieves import Values
from gridlens.tutor import premises
from gridlens.tutor.bitboard import Bitboard, Clue
from gridlens.tutor.bitsets import bitset_of, common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import fillings_of, lacking
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, agreeing, capital

_FEW_COMBINATIONS = 4
_MOST_RUNS_ADDED = 8


class Rest(NamedTuple):
    """What a run's empty cells must make, going by its clue and its filled cells alone."""

    total: int
    length: int
    taken: int
    combinations: list[Values]
    digits: int
    """Those in any combination."""


def _runs(board: Bitboard) -> dict[Clue, int]:
    """Each with all the candidates of its cells."""
    runs = (run for run, each in board.cages.items() if run.op == "+" and each.is_distinct)
    return board.recall("runs", lambda: {run: run.cells * board.stack for run in runs})


def _runs_at(board: Bitboard) -> dict[int, list[Clue]]:
    def work() -> dict[int, list[Clue]]:
        found = defaultdict(list)
        for run in _runs(board):
            for cell in members(run.cells):
                found[cell].append(run)
        return found

    return board.recall("runs at", work)


def _rests(position: Position) -> dict[Clue, Rest]:
    board, placed = position.board, position.placed

    def work() -> dict[Clue, Rest]:
        open_runs = ((run, scope & placed) for run, scope in _runs(board).items() if run.cells & position.empty)
        return {
            run: _rest(board.size, run.cells.bit_count(), run.target, board.digits_at(filled))
            for run, filled in open_runs
        }

    return board.recall(("rests", placed), work)


@cache
def _rest(size: int, length: int, target: int, taken: int) -> Rest:
    count, total = length - taken.bit_count(), target - sum(members(taken << 1))
    free = [value for value in range(1, size + 1) if not taken << 1 >> value & 1]
    found = [each for each in combinations(free, count) if sum(each) == total]
    return Rest(total, count, taken, found, bitset_of(value - 1 for each in found for value in each))


def crossing(position: Position) -> Iterator[Deduction]:
    """The combinations of the two runs through a cell have one digit in common."""
    board, rests, runs_at = position.board, position.view(_rests), _runs_at(position.board)
    found = []
    for cell in members(position.empty):
        if len(runs := runs_at[cell]) == 2:
            one, other = rests[runs[0]], rests[runs[1]]
            if (shared := one.digits & other.digits).bit_count() == 1:
                found.append((len(one.combinations) + len(other.combinations), cell, first(shared)))
    for _, cell, digit in sorted(found):
        candidate = digit * board.area + cell
        yield Deduction(partial(_tell_crossing, runs_at[cell], candidate), needs=0, place=candidate)


def _tell_crossing(runs: list[Clue], candidate: int, words: Words) -> Telling:
    digit, cell = divmod(candidate, words.board.area)
    rests = words.position.view(_rests)
    one, other = sorted(runs, key=lambda run: (rests[run].digits.bit_count(), len(rests[run].combinations)))
    facts = _choices(words, one, ~rests[one].digits), _choices(words, other, rests[one].digits ^ 1 << digit)
    text = (
        f"{facts[0]}. {capital(facts[1])}. They cross at {words.cell(cell)}, and only {words.digit(digit)} suits both."
    )
    where = f"{words.cell(cell)} and the two {words.board.cages[one].term}s through it"
    return Telling(text, where, one.cells | other.cells, 1 << candidate)


def _choices(words: Words, run: Clue, unfit: int) -> str:
    """Its combinations if they are few, or else why it can't take the `unfit` digits."""
    rest, name = words.position.view(_rests)[run], words.cage(run)
    if len(rest.combinations) <= _FEW_COMBINATIONS:
        choices = words.combinations(run, rest.combinations)
        if not rest.taken:
            return f"{name} can only be {choices}"
        return f"{name} has {words.digits(rest.taken)}, and the remaining {rest.total} can only be {choices}"
    free = members((words.board.all_digits ^ rest.taken) << 1)
    reasons = defaultdict[str, int](int)
    for digit in members(unfit & words.board.all_digits):
        others = [value for value in free if value != digit + 1]
        if rest.taken >> digit & 1:
            reasons["can't repeat"] |= 1 << digit
        elif digit + 1 + sum(others[: rest.length - 1]) > rest.total:
            reasons["would overshoot with"] |= 1 << digit
        elif digit + 1 + sum(others[::-1][: rest.length - 1]) < rest.total:
            reasons["would fall short with"] |= 1 << digit
        else:
            reasons["has no combination with"] |= 1 << digit
    return f"{name} " + " and ".join(f"{reason} {words.digits(digits, 'or')}" for reason, digits in reasons.items())


def unused_digits(position: Position, unique: bool) -> Iterator[Deduction]:
    """The digits in no combination of the runs that have just one, or of the others."""
    board, scopes = position.board, _runs(position.board)
    spread = board.recall("planes of", lambda: cache(partial(board.candidates, board.all_cells)))
    for run, rest in position.view(_rests).items():
        if (len(rest.combinations) == 1) == unique and (remove := scopes[run] & position.live & ~spread(rest.digits)):
            yield Deduction(partial(_tell_unused, run, remove), 0, remove)


def _tell_unused(run: Clue, remove: int, words: Words) -> Telling:
    board = words.board
    text = f"{_choices(words, run, board.digits_of(remove & words.live))}, so {words.struck(remove)}."
    uses = words.position.within(run.cells) & ~remove
    return Telling(text, words.cage_place(run), run.cells, uses, term=board.cages[run].term)


def needed_digit(position: Position, most: float) -> Iterator[Deduction]:
    """A digit that each of at most so many combinations has, and only one cell can take."""
    for run in position.view(_rests):
        for candidate in members(_lone_places(run, most, position)):
            tell, claim = partial(_tell_needed, run, candidate), partial(_lone_places, run, most)
            yield Deduction(tell, position.gone_from(run.cells), place=candidate, claim=claim)


def _lone_places(run: Clue, most: float, position: Position) -> int:
    lone = [
        (digit, cells) for digit, plane in enumerate(position.planes) if (cells := plane & run.cells).bit_count() == 1
    ]
    if not lone or not 0 < len(left := fillings_of(position, run).combinations) <= most:
        return 0
    needed = common(lacking(position, run, left))
    return union(cells << digit * position.board.area for digit, cells in lone if needed >> digit & 1)


def _tell_needed(run: Clue, candidate: int, words: Words) -> Telling:
    board = words.board
    digit, cell = divmod(candidate, board.area)
    several = len(fillings_of(words.position, run).combinations) > 1
    text = premises.choices(words, run) + f", and each needs {words.digit(digit)}" * several
    if others := (run.cells & words.position.empty ^ 1 << cell) << digit * board.area:
        text += f". {words.denied(others)}"
    text += f", so {words.true(1 << candidate)}."
    return Telling(text, words.cage_place(run), run.cells, 1 << candidate, term=board.cages[run].term)


def totals(position: Position) -> Iterator[Deduction]:
    """Some runs, and those that cross them, cover the same empty cells but for one."""
    board, rests, found = position.board, position.view(_rests), []
    for cell in members(position.empty):
        for run in _runs_at(board)[cell]:
            if sides := _cut_off(position, run, cell):
                value = sum(rests[each].total for each in sides[0]) - sum(rests[each].total for each in sides[1])
                found.append((len(sides[0] + sides[1]), (value - 1) * board.area + cell, sides))
    for _, candidate, sides in sorted(found):
        if candidate >= 0 and position.live >> candidate & 1:
            yield Deduction(partial(_tell_totals, *sides, candidate), needs=0, place=candidate)


def _cut_off(position: Position, start: Clue, link: int) -> tuple[list[Clue], list[Clue]] | None:
    """The runs that `start` leads to other than through `link`, in two sets that each cover their cells once."""
    runs_at, sides, runs = _runs_at(position.board), {start: 0}, [start]
    for run in runs:
        for cell in members(run.cells & position.empty & ~(1 << link)):
            others = [each for each in runs_at[cell] if each != run]
            if len(others) != 1 or (others[0].cells >> link & 1 and others[0] != start) or len(runs) > _MOST_RUNS_ADDED:
                return None
            if others[0] not in sides:
                runs += others
            if sides.setdefault(others[0], 1 - sides[run]) == sides[run]:
                return None
    ours, theirs = ([run for run in runs if sides[run] == side] for side in (0, 1))
    return (ours, theirs) if theirs else None


def _tell_totals(ours: list[Clue], theirs: list[Clue], candidate: int, words: Words) -> Telling:
    board, rests = words.board, words.position.view(_rests)
    digit, cell = divmod(candidate, board.area)
    sums = [[rests[run].total for run in side] for side in (ours, theirs)]
    claims = []
    for side, amounts in zip((ours, theirs), sums, strict=True):
        verb = "still " * any(rests[run].taken for run in side) + agreeing((1 << len(side)) - 1, "needs", "need")
        added = f"{'+'.join(map(str, amounts))} = " * (len(amounts) > 1)
        claims.append(f"{listed(map(words.cage, side))} {verb} {added}{sum(amounts)}")
    text = (
        f"{claims[0]}. {capital(claims[1])}, from the same empty cells but for {words.cell(cell)}. "
        f"So it is {sum(sums[0])} − {sum(sums[1])} = {words.digit(digit)}."
    )
    cells = union(run.cells for run in ours + theirs)
    return Telling(text, f"the part of the board that {words.cell(cell)} cuts off", cells, 1 << candidate)

"""What one cage says, about its own cells and about the cells that see it."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import inf

from gridlens.model import makes_target
from gridlens.phrases import listed
from gridlens.tutor import premises
from gridlens.tutor.areas import Fold, folded
from gridlens.tutor.bitboard import Clue, term_of
from gridlens.tutor.bitsets import bitset_of, common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import Fillings, combinations_for, fillings_of, lacking
from gridlens.tutor.position import Position
from gridlens.tutor.words import MAX_LISTED, Words, agreeing, capital

CageFinder = Callable[[Position, Clue, Fillings], Iterator[Deduction]]

FEW_WAYS = 6
_FEW_CELLS = 3


def last_cell(position: Position, alone: bool) -> Iterator[Deduction]:
    """With `alone`, only the cages of one cell."""
    board = position.board
    for cage in board.cages:
        if (cage.cells & position.empty).bit_count() == 1 and not (alone and cage.cells.bit_count() > 1):
            filled = position.values_in(cage.cells)
            digits = bitset_of(d for d in range(board.size) if makes_target(cage.op, cage.target, [*filled, d + 1]))
            fitting = board.candidates(cage.cells & position.empty, digits)
            if (fitting & position.live).bit_count() == 1:
                candidate = first(fitting & position.live)
                tell = partial(_tell_last_cell, cage, candidate, digits)
                yield Deduction(tell, fitting & ~position.live, place=candidate)


def _tell_last_cell(cage: Clue, candidate: int, digits: int, words: Words) -> Telling:
    digit, cell = divmod(candidate, words.board.area)
    filled = words.position.values_in(cage.cells)
    term = term_of(words.board.cages[cage])
    if filled:
        sum_shown = f"{words.combination(cage, [*filled, digit + 1])} = {cage.target}"
        text = f"{words.cell(cell)} is the last empty cell of {words.cage(cage)}"
        if others := words.board.candidates(1 << cell, digits ^ 1 << digit):
            text += f", so it is {words.digits(digits, 'or')}. {words.denied(others)}{words.because(others)}"
        text += f", so it is {words.digit(digit)}: {sum_shown}."
    else:
        text = f"{words.cell(cell)} is a {term} of its own, so it holds its clue, {words.digit(digit)}."
    return Telling(text, words.cage_place(cage), cage.cells, 1 << candidate, term=term)


def printed(position: Position, find: CageFinder, counts: tuple[int, float], cells: float = inf) -> Iterator[Deduction]:
    """From the cages with from so many to so many combinations, fewest first, and at most so many empty cells."""
    for cage, fillings in position.view(_telling_cages, cells):
        if counts[0] <= len(fillings.combinations) <= counts[1]:
            yield from find(position, cage, fillings)


def _telling_cages(position: Position, most: float) -> list[tuple[Clue, Fillings]]:
    open_cages = (cage for cage in position.board.cages if 0 < (cage.cells & position.empty).bit_count() <= most)
    cages = [(cage, fillings_of(position, cage)) for cage in open_cages]
    telling = [(cage, fillings) for cage, fillings in cages if fillings.kills & position.live]
    return sorted(telling, key=lambda each: (len(each[1].combinations), len(each[1].ways)))


def _deduction(
    position: Position, clue: Clue, remove: int, tell: Callable[[Words], str], claim: Callable[[Position], int]
) -> Deduction:
    """`claim` gives what the sentence would rule out in any position."""
    most = max(len(fillings_of(position, clue).combinations), 4)

    def if_as_short(other: Position) -> int:
        return claim(other) if len(fillings_of(other, clue).combinations) <= most else 0

    def telling(words: Words) -> Telling:
        uses = words.used_by(fillings_of(words.position, clue).ways)
        own = words.position.within(clue.cells)
        return _telling(f"{tell(words)}{words.aside(own | remove, own)}.", clue, uses, words)

    return Deduction(telling, position.gone_from(clue.cells), remove, claim=if_as_short)


def _telling(text: str, clue: Clue, uses: int, words: Words) -> Telling:
    if clue not in words.board.cages:
        return Telling(text, "", clue.cells, uses)
    return Telling(text, words.cage_place(clue), clue.cells, uses, term=term_of(words.board.cages[clue]))


def settled_digits(position: Position, clue: Clue, fillings: Fillings) -> Iterator[Deduction]:
    """The candidates that every filling uses."""
    for candidate in members(_settled(clue, position)) if fillings.kills & position.within(clue.cells) else ():
        claim = partial(_settled, clue)
        found = _deduction(position, clue, 0, partial(_tell_settled, clue, candidate), claim)
        yield found._replace(place=candidate)


def lone_digits(position: Position, clue: Clue, fillings: Fillings) -> Iterator[Deduction]:
    """The plainest of those: the cell has no other digit of any combination."""
    for found in settled_digits(position, clue, fillings):
        own = position.board.stack << (found.place or 0) % position.board.area
        if (own & position.live & ~_unused(clue, position)).bit_count() == 1:
            yield found


def _settled(clue: Clue, position: Position) -> int:
    """In a long cage, only those that show from its combinations."""
    fillings = fillings_of(position, clue)
    if not fillings.exact or not 0 < len(fillings.ways) <= FEW_WAYS:
        return 0
    is_short = (clue.cells & position.empty).bit_count() <= _FEW_CELLS
    settled = members(common(way.uses for way in fillings.ways) & position.live)
    return bitset_of(each for each in settled if is_short or _rivals(clue, each, position))


def _rivals(clue: Clue, candidate: int, position: Position) -> int:
    """If all are gone: the combinations' other digits in its cell, or else its digit in the cage's other cells."""
    board, (digit, cell) = position.board, divmod(candidate, position.board.area)
    wanted = lacking(position, clue, fillings_of(position, clue).combinations)
    in_cell = board.candidates(1 << cell, union(wanted)) & ~(1 << candidate)
    elsewhere = board.candidates(clue.cells & position.empty ^ 1 << cell, common(wanted) & 1 << digit)
    return next((each for each in (in_cell, elsewhere) if each and not each & position.live), 0)


def _tell_settled(clue: Clue, candidate: int, words: Words) -> str:
    true = words.true(1 << candidate)
    if not (gone := _rivals(clue, candidate, words.position)):
        return f"{premises.arrangements(words, clue)}, so {true}"
    choices, cells = premises.choices(words, clue), words.board.cells_of(gone)
    if not cells >> candidate % words.board.area & 1 and len(fillings_of(words.position, clue).combinations) > 1:
        choices += f", and each needs {words.digits(words.board.digits_of(gone))}"
    if words.denied(gone) + "," in choices or all(f"{words.cell(cell)} is " in choices for cell in members(cells)):
        return f"{choices}, so {true}"
    return f"{choices}. {words.denied(gone)}{words.because(gone)}, so {true.replace(words.cells(cells) + ' ', 'it ')}"


def unused_digits(position: Position, clue: Clue, fillings: Fillings) -> Iterator[Deduction]:
    """The digits that are in none of the combinations."""
    if fillings.kills & position.within(clue.cells) and (remove := _unused(clue, position)):

        def tell(words: Words) -> str:
            return f"{premises.choices(words, clue)}, so {words.struck(remove)}"

        yield _deduction(position, clue, remove, tell, partial(_unused, clue))


def _unused(clue: Clue, position: Position) -> int:
    used = 0 if clue.inverse else union(lacking(position, clue, fillings_of(position, clue).combinations))
    return position.within(clue.cells) & ~position.board.candidates(clue.cells, used) if used else 0


def misplaced_digits(position: Position, clue: Clue, fillings: Fillings) -> Iterator[Deduction]:
    """The candidates that no arrangement uses: all if the arrangements can be listed, or else those of one cell."""
    remove = fillings.kills & position.within(clue.cells)
    if remove and fillings.exact:
        is_listed = len(fillings.ways) <= FEW_WAYS
        if not is_listed and (clue.cells & position.empty).bit_count() > 2:
            remove &= position.within(1 << first(position.board.cells_of(remove)))

        def claim(other: Position) -> int:
            found = fillings_of(other, clue)
            return found.kills if found.exact and (len(found.ways) <= FEW_WAYS or not is_listed) else 0

        yield _deduction(position, clue, remove, partial(_tell_misplaced, clue, remove), claim)


def _tell_misplaced(clue: Clue, remove: int, words: Words) -> str:
    ways = fillings_of(words.position, clue).ways
    if (len(ways) <= FEW_WAYS and remove.bit_count() > 1) or (clue.inverse and len(ways) <= MAX_LISTED):
        return f"{premises.arrangements(words, clue)}, so {words.struck(remove)}"
    first_reason, *others = (_what_it_would_take(words, clue, each) for each in members(remove & words.live))
    reasons = ". ".join([first_reason, *others]) if len(others) > 2 else "; ".join([first_reason, *others])
    return f"in {words.subject(clue).removesuffix(',')}, {reasons}. So {words.struck(remove)}"


def _what_it_would_take(words: Words, clue: Clue, candidate: int) -> str:
    digit, cell = divmod(candidate, words.board.area)
    rest = clue.cells & words.position.empty ^ 1 << cell
    settled = Counter([*words.position.values_in(clue.cells), digit + 1])
    counts = [Counter(each) for each in combinations_for(words.board, clue) or ()]
    partners = [sorted((each - settled).elements()) for each in counts if settled <= each]
    start = f"{words.digit(digit)} in {words.cell(cell)}"
    if clue.inverse:
        return f"{start} can't be balanced by the candidates of {words.cells(rest)}"
    if not partners or not rest:
        return f"{start} leaves no way to make {clue.target}"
    if rest.bit_count() == 1:
        wanted = listed((words.value(each[0]) for each in partners), "or")
        return f"{start} would need {wanted} in {words.cell(first(rest))}, which is ruled out"
    if len(partners) > MAX_LISTED // 2:
        return f"{start} leaves no way to make {clue.target} with the candidates of {words.cells(rest)}"
    wanted = listed(("{" + ", ".join(map(words.value, each)) + "}" for each in partners), "or")
    verdict = "which doesn't fit there" if len(partners) == 1 else "none of which fits there"
    return f"{start} would need {wanted} in {words.cells(rest)}, {verdict}"


def pointing_digits(position: Position, clue: Clue, fillings: Fillings) -> Iterator[Deduction]:
    """The digits that every filling puts in one house, or in sight of a cell."""
    board = position.board
    if outside := fillings.kills & position.live & ~position.within(clue.cells):
        digit, cell = divmod(first(outside), board.area)
        seen = clue.cells & board.peers[cell] & position.empty
        houses = ((house, board.houses[house]) for house in board.houses_over(clue.cells))
        in_houses = [(house, cells & clue.cells, cells * board.stack) for house, cells in houses]
        for house, part, targets in *in_houses, (None, seen, board.seeing(seen) << digit * board.area):
            claim = partial(_pointed, clue, part)
            if part and outside & targets and (remove := outside & targets & claim(position)):
                yield _deduction(position, clue, remove, partial(_tell_pointing, clue, part, house, remove), claim)


def _pointed(clue: Clue, part: int, position: Position) -> int:
    """Every candidate, anywhere, of the digits that each filling puts in `part` of the cage."""
    board, fillings = position.board, fillings_of(position, clue)
    pointed = 0
    for digit in members(board.digits_of(position.within(part))) if fillings.ways else ():
        inside, elsewhere = part << digit * board.area, (clue.cells ^ part) << digit * board.area
        if all(way.uses & inside and (fillings.exact or not way.uses & elsewhere) for way in fillings.ways):
            pointed |= board.all_cells << digit * board.area
    return pointed


def _tell_pointing(clue: Clue, part: int, house: int | None, remove: int, words: Words) -> str:
    board, fillings = words.board, fillings_of(words.position, clue)
    digits, empty = board.digits_of(remove), clue.cells & words.position.empty
    places = board.cells_of(words.used_by(fillings.ways) & board.candidates(part, digits))
    place = words.cells(places, "or") if house is None else words.house(house)
    if clue.inverse or (empty & ~part and fillings.exact and len(fillings.ways) <= FEW_WAYS):
        fact = premises.arrangements(words, clue)
    else:
        fact = premises.choices(words, clue)
    is_plain = len(fillings.combinations) == 1 and not empty & ~part
    always = "that" if is_plain or len(fillings.ways) == 1 else "each way"
    puts = f"{capital(always)} puts {words.digits(digits)} in {place}"
    return f"{fact}. {puts}, so {words.struck(remove) if house is None else words.cleared(remove, place)}"


def cage_range(position: Position) -> Iterator[Deduction]:
    for cage in position.board.cages:
        if (cage.cells & position.empty).bit_count() > 2:
            yield from out_of_range(position, cage)


def out_of_range(position: Position, clue: Clue) -> Iterator[Deduction]:
    if clue.op != "+" and (clue.op != "*" or clue.inverse):
        return
    tries = product(members(clue.cells & position.empty), (True, False))
    found = ((cell, least, remove) for cell, least in tries if (remove := _beyond(clue, cell, least, position)))
    key = "range", clue, position.within(clue.cells), clue.cells & position.empty
    for cell, least, remove in position.board.recall(key, lambda: list(found)):
        tell, claim = partial(_tell_range, clue, cell, least, remove), partial(_beyond, clue, cell, least)
        yield Deduction(tell, position.gone_from(clue.cells ^ 1 << cell), remove, claim=claim)


def _beyond(clue: Clue, cell: int, least: bool, position: Position) -> int:
    """A cell's candidates that overshoot with the others at their least, or fall short with them at their most."""
    op: Fold = "+" if clue.op == "+" else "*"
    others = [*_extremes(position, clue, cell, least), *position.values_in(clue.cells)]
    sign = -1 if clue.inverse >> cell & 1 else 1
    area = position.board.area
    made = {each: folded(op, [*others, sign * (each // area + 1)]) for each in members(position.within(1 << cell))}
    return bitset_of(each for each, total in made.items() if (total > clue.target if least else total < clue.target))


def _extremes(position: Position, clue: Clue, cell: int, least: bool) -> list[int]:
    """What each other empty cell gives at the extreme, negative if it is subtracted."""
    extremes = []
    for other in members(clue.cells & position.empty ^ 1 << cell):
        digits, is_inverse = position.options[other], bool(clue.inverse >> other & 1)
        value = first(digits) + 1 if least != is_inverse else digits.bit_length()
        extremes.append(-value if is_inverse else value)
    return extremes


def _tell_range(clue: Clue, cell: int, least: bool, remove: int, words: Words) -> Telling:
    others, extremes = clue.cells & words.position.empty ^ 1 << cell, _extremes(words.position, clue, cell, least)
    sign = "+" if clue.op == "+" else "×"
    shown = "".join((sign if value > 0 else "−") + words.value(abs(value)) for value in extremes).removeprefix(sign)
    reach = folded("+" if clue.op == "+" else "*", extremes)
    text = (
        f"in {words.subject(clue).removesuffix(',')}, {words.cells(others)} {agreeing(others, 'gives', 'give')} at "
        f"{'least' if least else 'most'} {shown} = {str(reach).replace('-', '−')}. So {words.struck(remove)}: "
        f"that would {'overshoot' if least else 'fall short of'} {clue.target}."
    )
    return _telling(text, clue, words.position.within(others), words)

"""Chains of strong and weak links, from the plainest kinds of link to the richest."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from math import log2

from gridlens.tutor import chain_words, links, views
from gridlens.tutor.bitboard import Clue, Condition
from gridlens.tutor.bitsets import common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Chain, Web
from gridlens.tutor.words import Words, capital

_LONGEST = 16
_MOST_BRANCHES = 4


def x_chain(position: Position) -> Iterator[Deduction]:
    for digit, _ in position.view(views.stranded):
        strong = links.of_digit(position, position.view(links.in_houses), digit)
        yield from _chains(position, Web(position, strong, position.board.clash), _LONGEST)


def through(position: Position, web: Callable[[Position], Web], most: int = _LONGEST) -> Iterator[Deduction]:
    return _chains(position, position.view(web), most)


def cell_web(position: Position) -> Web:
    return Web(position, position.view(links.in_cells), position.board.clash)


def plain_web(position: Position) -> Web:
    return Web(position, position.view(links.in_cells) + position.view(links.in_houses), position.board.clash)


def grouped_web(position: Position) -> Web:
    groups = position.view(links.between_groups)
    strong = position.view(links.in_cells) + position.view(links.in_houses) + groups if groups else []
    return Web(position, strong, position.board.clash)


def cage_web(position: Position) -> Web:
    return _web_through(position, position.board.cages)


def rule_web(position: Position) -> Web:
    return _web_through(position, position.board.clues)


def _web_through(position: Position, clues: Iterable[Clue | Condition]) -> Web:
    """A candidate also clashes with whatever it rules out through one of the clues."""
    clash = position.board.clash.copy()
    for clue in clues:
        for candidate in members(position.within(clue.cells)):
            clash[candidate] |= chain_words.ruled_out(position, clue, candidate)
    return Web(position, position.view(links.in_cells) + position.view(links.in_houses), clash)


def full_web(position: Position) -> Web:
    kinds = links.in_cells, links.in_houses, links.between_groups, links.in_almost_locked_sets
    strong = [link for kind in kinds for link in position.view(kind)]
    return Web(position, strong, position.board.clash, members(position.live))


def _chains(position: Position, web: Web, most: int) -> Iterator[Deduction]:
    def appeal(found: tuple[Chain, int]) -> tuple[bool, int, int]:
        chain, remove = found
        return not remove & position.view(views.decisive), -remove.bit_count(), _breadth(chain)

    for chain, remove in sorted(web.shortest_chains(most), key=appeal):
        needs = links.needed_by(position, chain) | _clue_needs(position, chain, remove)
        strain = 0.25 * log2(max(1, _breadth(chain) / 6))
        yield Deduction(partial(chain_words.tell_chain, chain, remove), needs, remove, strain=strain)


def _breadth(chain: Chain) -> int:
    """How much there is to keep in mind: two for a plain link, more for groups and sets."""
    return sum((link.start | link.end).bit_count() + link.ground.almost_locked.bit_count() for link in chain)


def _clue_needs(position: Position, chain: Chain, remove: int) -> int:
    weak = [(before.end, first(link.start)) for before, link in pairwise(chain)]
    weak += [(end, candidate) for end in (chain[0].start, chain[-1].end) for candidate in members(remove)]
    clues = (chain_words.binding_clue(position, node, candidate) for node, candidate in weak)
    return union(position.gone_from(clue.cells) for clue in clues if clue)


def forcing_chains(position: Position) -> Iterator[Deduction]:
    """Each digit of a cell, or each place of a digit in a house, starts a chain that strikes the same candidate."""
    board, web = position.board, position.view(full_web)
    scopes: list[tuple[int, int | None]] = [(board.stack << cell, None) for cell in members(position.empty)]
    scopes += [(cells << d * board.area, house) for house, cells in enumerate(board.houses) for d in range(board.size)]
    forks = [
        (scope, house, members(scope & position.live))
        for scope, house in scopes
        if 2 < (scope & position.live).bit_count() <= _MOST_BRANCHES
    ]
    for length in web.lengths(_LONGEST):
        found = [
            (scope, house, target, {option: web.chain_from(option, target) for option in options})
            for scope, house, options in forks
            for target in members(common(web.struck_by(option, length) for option in options))
        ]
        worth = position.view(views.decisive)
        found.sort(key=lambda each: _total_breadth(each[3].values()) / (2 if worth >> each[2] & 1 else 1))
        for scope, house, target, branches in found:
            needs = scope & ~position.live | union(links.needed_by(position, chain) for chain in branches.values())
            strain = 0.2 * log2(max(1, _total_breadth(branches.values()) / 12))
            yield Deduction(partial(_tell_forcing, house, target, branches), needs, 1 << target, strain=strain)


def _total_breadth(chains: Iterable[Chain]) -> int:
    return sum(map(_breadth, chains))


def _tell_forcing(house: int | None, target: int, branches: dict[int, Chain], words: Words) -> Telling:
    board = words.board
    options = union(1 << option for option in branches)
    cells, digits = board.cells_of(options), board.digits_of(options)
    if house is None:
        where = words.cells(cells)
        sentences = [f"{where} is {words.digits(digits, 'or')}"]
    else:
        where = words.house(house)
        sentences = [f"in {where}, {words.digits(digits)} goes in {words.cells(cells, 'or')}"]
    uses, pairs = options, []
    for option, chain in branches.items():
        trues = [1 << option, *(link.end for link in chain)]
        story = "; then ".join(chain_words.onward(words, true, link) for true, link in zip(trues, chain, strict=False))
        outcome = story or words.false(1 << target)
        outcome += words.aside(1 << target, trues[-1])
        sentences.append(f"if {words.true(1 << option)}, then {outcome}")
        uses |= chain_words.candidates_of(words, chain)
        pairs += [(option, first(chain[0].start), False), *chain_words.drawn(chain)] if chain else []
    sentences.append(f"in every case, {words.struck(1 << target)}.")
    return Telling(". ".join(map(capital, sentences)), where, board.cells_of(uses), uses, tuple(pairs))

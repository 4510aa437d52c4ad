"""Chains of strong and weak links, from the plainest kinds of link to the richest."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from math import log2
from typing import Literal

from gridlens.phrases import listed
from gridlens.tutor import views
from gridlens.tutor.bitboard import Bitboard, Clue, Condition
from gridlens.tutor.bitsets import common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.diagrams import ways_among
from gridlens.tutor.fillings import fillings_among
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Chain, Strong, Web, drawn
from gridlens.tutor.words import Words, capital, in_turn

Links = Literal["cells", "plain", "cages", "rules", "groups", "all"]

_STRONG_LINKS: dict[Links, list[views.Kind]] = {
    "cells": [views.cell_links],
    "groups": [views.plain_links, views.group_links],
    "all": [views.plain_links, views.group_links, views.almost_locked_links],
}
_LONGEST = 16
_MOST_BRANCHES = 4
_MOST_WAYS_IN_A_LINK = 60


def x_chain(position: Position) -> Iterator[Deduction]:
    for strong in views.links_by_digit(position, views.plain_links):
        yield from _chains(position, Web(position, strong, position.board.clash), _LONGEST)


def through(position: Position, links: Links, most: int = _LONGEST) -> Iterator[Deduction]:
    return _chains(position, position.view(_web, links), most)


def _web(position: Position, links: Links) -> Web:
    """With cages or rules, a candidate in a clue also clashes with whatever it rules out through that clue."""
    board, clash = position.board, position.board.clash.copy()
    for clue in board.cages if links == "cages" else board.clues if links == "rules" else ():
        for candidate, false in _ruled_out(position, clue).items() if clue.cells & position.empty else ():
            clash[candidate] |= false
    strong = [link for kind in _STRONG_LINKS.get(links, [views.plain_links]) for link in position.view(kind)]
    return Web(position, strong, clash, members(position.live) if links == "all" else ())


def _chains(position: Position, web: Web, most: int) -> Iterator[Deduction]:
    def appeal(found: tuple[Chain, int]) -> tuple[bool, int, int]:
        chain, remove = found
        return not remove & position.view(views.decisive), -remove.bit_count(), _breadth(chain)

    for chain, remove in sorted(web.shortest_chains(most), key=appeal):
        needs = views.needed_by(position, chain) | _clue_needs(position, chain, remove)
        strain = 0.25 * log2(max(1, _breadth(chain) / 6))
        yield Deduction(partial(_tell_chain, chain, remove), needs, remove, strain=strain)


def _breadth(*chains: Chain) -> int:
    """How much there is to keep in mind: two for a plain link, more for groups and sets."""
    links = (link for chain in chains for link in chain)
    return sum((link.start | link.end).bit_count() + link.need.almost_locked.bit_count() for link in links)


def _clue_needs(position: Position, chain: Chain, remove: int) -> int:
    weak = [(before.end, first(link.start)) for before, link in pairwise(chain)]
    weak += [(end, candidate) for end in (chain[0].start, chain[-1].end) for candidate in members(remove)]
    clues = (_binding_clue(position, node, candidate) for node, candidate in weak)
    return union(position.gone_from(clue.cells) for clue in clues if clue)


def _tell_chain(chain: Chain, remove: int, words: Words) -> Telling:
    start, end = chain[0].start, chain[-1].end
    sentences = [f"if {words.false(start)}, then {_consequence(words, chain[0])}"]
    sentences += [f"Then {_onward(words, before.end, link)}" for before, link in pairwise(chain)]
    causes = []
    for case, node in ("first", start), ("second", end):
        clues = _one_of_each(_binding_clue(words.position, node, each) for each in members(remove))
        names = [words.clue(clue) for clue in clues]
        names = [listed(names)] if names and words.board.has_further_rules else names
        causes += [f"in the {case} case because of {name}" for name in names]
    struck = words.struck(remove, start | end)
    if causes and words.board.has_further_rules:
        sentences += [
            f"So {words.true(start)}, or {words.true(end)}",
            f"Either way, {struck}",
            f"That is {in_turn(causes)}",
        ]
    elif causes or words.board.digits_of(start) != words.board.digits_of(end):
        sentences += [f"So {words.true(start)}, or {words.true(end)}", ", ".join([f"Either way, {struck}", *causes])]
    else:
        sentences.append(f"So {words.true(start | end)}, and {struck}")
    uses = _used_by(words, chain)
    cells = words.board.cells_of(uses)
    return Telling(f"{'. '.join(sentences)}.", words.cells(cells), cells, uses, tuple(drawn(chain)))


def _one_of_each(clues: Iterable[Clue | Condition | None]) -> list[Clue | Condition]:
    """A rule's first pair of cells stands for its others."""
    found: dict[Clue | str, Clue | Condition] = {}
    for clue in filter(None, clues):
        found.setdefault(clue if isinstance(clue, Clue) else clue.constraint.name, clue)
    return list(found.values())


def _onward(words: Words, true: int, link: Strong) -> str:
    """One more link, which starts from what the node `true` strikes."""
    if clue := _binding_clue(words.position, true, first(link.start)):
        false = words.false(link.start, words.position.within(clue.cells))
        return f"{words.clue(clue)} means that {false}, so {_consequence(words, link)}"
    return f"{words.false(link.start, true)}, so {_consequence(words, link)}"


def _consequence(words: Words, link: Strong) -> str:
    board, need = words.board, link.need
    digit, places = words.digits(board.digits_of(link.end)), board.cells_of(link.end)
    if need.almost_locked:
        left = words.digits(board.digits_of(words.position.within(need.almost_locked) ^ link.start))
        cells = "they" if board.cells_of(link.start) == need.almost_locked else words.cells(need.almost_locked)
        if places == need.almost_locked:
            return f"{cells} must share {left}, and one of them is {digit}"
        return f"{cells} must share {left}, with the {digit} in {words.cells(places, 'or')}"
    if need.house is None:
        return f"it is {digit}"
    return f"the {digit} of {words.house(need.house)} is in {words.cells(places, 'or')}"


def _ruled_out(position: Position, clue: Clue | Condition) -> dict[int, int]:
    """For each candidate of a clue, what is false in all the fillings with it, if they are few enough to go through."""
    board = position.board
    possible = clue.cells * board.stack & position.possible
    return board.recall(("ruled out", clue, possible), partial(_false_by_candidate, board, clue, possible))


def _false_by_candidate(board: Bitboard, clue: Clue | Condition, possible: int) -> dict[int, int]:
    """A condition rules out nothing beyond its own cells, so a reader can check each use against it alone."""
    if isinstance(clue, Clue):
        ways = [(way.uses, way.kills) for way in fillings_among(board, clue, possible).ways]
        ways = ways if len(ways) <= _MOST_WAYS_IN_A_LINK else []
    else:
        most = board.size**2 if len(clue.order) == 2 else _MOST_WAYS_IN_A_LINK
        ways = [(uses, clue.cells * board.stack ^ uses) for uses in ways_among(board, clue, possible, most)]
    false: dict[int, int] = {}
    for uses, kills in ways:
        for candidate in members(uses):
            false[candidate] = false.get(candidate, -1) & kills
    return false


def _binding_clue(position: Position, node: int, candidate: int) -> Clue | Condition | None:
    """The clue by which a node rules out a candidate, if it is not simply that they clash."""
    if position.board.clashing(node) >> candidate & 1:
        return None
    clues = (clue for clue in position.board.clues if clue.cells >> first(node) % position.board.area & 1)
    return next(clue for clue in clues if _ruled_out(position, clue).get(first(node), 0) >> candidate & 1)


def _used_by(words: Words, chain: Chain) -> int:
    return union(link.start | link.end | words.position.within(link.need.almost_locked) for link in chain)


def forcing_chains(position: Position) -> Iterator[Deduction]:
    """Each digit of a cell, or each place of a digit in a house, starts a chain that strikes the same candidate."""
    web = position.view(_web, "all")
    options_of = ((need, members(need.scope & position.live)) for need in position.board.needs)
    forks = [(need.scope, need.house, options) for need, options in options_of if 2 < len(options) <= _MOST_BRANCHES]
    for length in web.lengths(_LONGEST):
        found = [
            (scope, house, target, {option: web.chain_from(option, target) for option in options})
            for scope, house, options in forks
            for target in members(common(web.struck_by(option, length) for option in options))
        ]
        worth = position.view(views.decisive)
        found.sort(key=lambda each: _breadth(*each[3].values()) / (2 if worth >> each[2] & 1 else 1))
        for scope, house, target, branches in found:
            needs = scope & ~position.live | union(views.needed_by(position, chain) for chain in branches.values())
            strain = 0.2 * log2(max(1, _breadth(*branches.values()) / 12))
            yield Deduction(partial(_tell_forcing, house, target, branches), needs, 1 << target, strain=strain)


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
    direct = union(1 << option for option, chain in branches.items() if not chain)
    if house is not None and direct.bit_count() > 1:
        sentences.append(f"if {words.true(direct)}, then {words.false(1 << target, direct)}")
        branches = {option: chain for option, chain in branches.items() if chain}
    for option, chain in branches.items():
        trues = [1 << option, *(link.end for link in chain)]
        story = ". Then ".join(_onward(words, true, link) for true, link in zip(trues, chain, strict=False))
        end = words.false(1 << target, trues[-1])
        outcome = f"{story}, and {end}" if story and words.aside(1 << target, trues[-1]) else story or end
        sentences.append(f"if {words.true(1 << option)}, then {outcome}")
        uses |= _used_by(words, chain)
        pairs += [(option, first(chain[0].start), False), *drawn(chain)] if chain else []
    sentences.append(f"in every case, {words.struck(1 << target)}.")
    text = ". ".join(map(capital, sentences))
    return Telling(text, where, board.cells_of(uses), uses, tuple(pairs))

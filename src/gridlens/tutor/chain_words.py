"""Chains as sentences and as pictures."""

from itertools import pairwise

from gridlens.tutor.bitsets import first, members, union
from gridlens.tutor.board import Board, Clue
from gridlens.tutor.deduction import Telling
from gridlens.tutor.webs import Chain, Strong
from gridlens.tutor.words import Words


def tell_chain(chain: Chain, remove: int, words: Words) -> Telling:
    start, end = chain[0].start, chain[-1].end
    story = f"if {words.false(start)}, then {_consequence(words, chain[0])}"
    story += "".join(f"; {onward(words, before.end, link)}" for before, link in pairwise(chain))
    text = f"{story}. So {words.true(start)}, or {words.true(end)}. Either way, {words.struck(remove)}"
    cages = {
        cage for node in (start, end) for each in members(remove) if (cage := binding_cage(words.board, node, each))
    }
    if cages:
        text += f", given {' and '.join(map(words.cage, sorted(cages)))}"
    uses = candidates_of(words, chain)
    cells = words.board.cells_of(uses)
    return Telling(f"{text}.", words.cells(cells), cells, uses, tuple(drawn(chain)))


def onward(words: Words, true: int, link: Strong) -> str:
    """One more link, which starts from what the node `true` strikes."""
    cage = binding_cage(words.board, true, first(link.start))
    struck = words.false(link.start) + (f" (by {words.cage(cage)})" if cage else "")
    return f"so {struck}, and {_consequence(words, link, after_start=True)}"


def _consequence(words: Words, link: Strong, after_start: bool = False) -> str:
    board, ground = words.board, link.ground
    if ground.almost_locked:
        left = board.digits_of(words.position.within(ground.almost_locked) ^ link.start)
        return f"{words.cells(ground.almost_locked)} are left with {words.digits(left)}, so {words.true(link.end)}"
    if ground.house is None:
        digit = words.digits(board.digits_of(link.end))
        return f"must be {digit}" if after_start else f"it is {digit}"
    digit = words.digits(board.digits_of(link.end))
    return f"the {digit} of {words.house(ground.house)} is in {words.cells(board.cells_of(link.end), 'or')}"


def binding_cage(board: Board, node: int, candidate: int) -> Clue | None:
    """The cage that keeps a node and a candidate from both being true, if it is not simply that they clash."""
    if board.clashing(node) >> candidate & 1:
        return None
    cell = 1 << first(node) % board.area
    return next(cage for cage in board.cages if cage.cells & cell)


def candidates_of(words: Words, chain: Chain) -> int:
    return union(link.start | link.end | words.position.within(link.ground.almost_locked) for link in chain)


def drawn(chain: Chain) -> list[tuple[int, int, bool]]:
    """A node of several candidates is drawn from the first."""
    nodes = [first(node) for link in chain for node in (link.start, link.end)]
    return [(start, end, at % 2 == 0) for at, (start, end) in enumerate(pairwise(nodes))]

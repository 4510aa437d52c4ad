"""Chains as sentences and as pictures."""

from itertools import pairwise

from gridlens.tutor.bitsets import first, members, union
from gridlens.tutor.board import Board, Clue
from gridlens.tutor.deduction import Telling
from gridlens.tutor.webs import Chain, Strong
from gridlens.tutor.words import Words


def tell_chain(chain: Chain, remove: int, words: Words) -> Telling:
    start, end = chain[0].start, chain[-1].end
    sentences = [f"if {words.false(start)}, then {_consequence(words, chain[0])}"]
    sentences += [f"Then {onward(words, before.end, link)}" for before, link in pairwise(chain)]
    sentences.append(f"So {words.true(start)}, or {words.true(end)}")
    causes = [
        f"in the {case} case because of {words.cage(cage)}"
        for case, node in (("first", start), ("second", end))
        for cage in {binding_cage(words.board, node, each) for each in members(remove)}
        if cage
    ]
    sentences.append(", ".join([f"Either way, {words.struck(remove)}", *causes]))
    uses = candidates_of(words, chain)
    cells = words.board.cells_of(uses)
    return Telling(f"{'. '.join(sentences)}.", words.cells(cells), cells, uses, tuple(drawn(chain)))


def onward(words: Words, true: int, link: Strong) -> str:
    """One more link, which starts from what the node `true` strikes."""
    if cage := binding_cage(words.board, true, first(link.start)):
        return f"{words.cage(cage)} means that {words.false(link.start)}, so {_consequence(words, link)}"
    return f"{words.false(link.start)}, so {_consequence(words, link)}"


def _consequence(words: Words, link: Strong) -> str:
    board, ground = words.board, link.ground
    if ground.almost_locked:
        left = words.digits(board.digits_of(words.position.within(ground.almost_locked) ^ link.start))
        cells = "they" if board.cells_of(link.start) == ground.almost_locked else words.cells(ground.almost_locked)
        return f"{cells} must share {left}, and {words.true(link.end)}"
    digit = words.digits(board.digits_of(link.end))
    if ground.house is None:
        return f"it is {digit}"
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

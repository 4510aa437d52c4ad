"""A small puzzle with one solution of each kind beyond Sudoku, Jigsaw, Killer and KenKen."""

from functools import cache
from random import Random

from gridlens.model import Cage, Puzzle, make_rule
from tests.ruled import at, filled, thinned

NEW_KINDS = ["futoshiki", "skyscrapers", "kakuro", "suguru", "samurai", "latin"]
_RUNS = {
    "22 23": 4, "25 26": 16, "32 33 34 35 36": 29, "43 44 45": 7, "54 55": 3,
    "22 32": 3, "23 33 43": 11, "34 44 54": 14, "25 35 45 55": 20,
}  # fmt: skip
_HEIGHTS = {"11 21 31 41": 3, "43 33 23 13": 2, "21 22 23 24": 2, "44 43 42 41": 4}


def _blank(kind):
    match kind:
        case "futoshiki":
            signs = ("11 12", "12 22", "23 33", "43 42", "54 55", "45 35")
            return Puzzle(kind=kind, size=5, rules=[make_rule("greater-than", cells=at(pair)) for pair in signs])
        case "skyscrapers":
            clues = [make_rule("skyscraper", cells=at(line), value=seen) for line, seen in _HEIGHTS.items()]
            return Puzzle(kind=kind, size=4, rules=clues)
        case "kakuro":
            cages = [Cage(at(run), "+", total) for run, total in _RUNS.items()]
            return Puzzle(kind=kind, size=5, columns=6, cages=cages, rules=[make_rule("run", cells=at("26 36"))])
        case "suguru":
            regions = [list(map(int, row)) for row in ("001112", "003112", "033322", "444342")]
            regions[3][4] = 5
            return Puzzle(kind=kind, size=4, columns=6, regions=regions)
    return Puzzle(kind=kind, size=21 if kind == "samurai" else 5)


@cache
def sample_of(kind):
    """The puzzle, and its solution."""
    blank, rng = _blank(kind), Random(0)
    solution = filled(blank, rng)
    return thinned(blank, solution, rng, nodes=1), solution

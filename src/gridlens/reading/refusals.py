"""Why a grid gives no puzzle, and what it seems to be instead."""

from collections.abc import Collection
from typing import Literal, get_args

import numpy as np

from gridlens.errors import GridlensError
from gridlens.model import box_shapes
from gridlens.reading.walls import box_walls, has_small_regions
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.structure import see_structure
from gridlens.vision.values import LAYOUTS, OTHER_GRIDS, CellReadings, Lattice, OtherGrid, Structure

_Unknown = Literal["overlapping", "signs", "lines", "figures", "numbers", "variant"]
Refusal = (
    OtherGrid | _Unknown | Literal["misfit", "cut off", "oblong", "cages", "regions", "shape", "illegible", "empty"]
)

UNKNOWN_RULES: tuple[Refusal, ...] = get_args(_Unknown)
_OTHER_KINDS: tuple[Refusal, ...] = ("Kakuro", "Futoshiki", "Skyscrapers", "Suguru")
# Where several grids are refused, the first of these speaks for the picture.
CAUSES: dict[Refusal, str] = {
    "overlapping": "This grid overlaps others, but no whole Samurai was found.",
    "signs": "This grid has numbers or signs between its cells that gridlens doesn't read.",
    "lines": "This grid has lines through its cells that are no thermometers or arrows.",
    "figures": "This grid has figures in its cells that gridlens doesn't read.",
    "numbers": "This grid has clues around it that gridlens doesn't read.",
    "variant": "This grid has marks of rules that gridlens doesn't know.",
    "misfit": "The rules that were given don't fit this kind of grid.",
    "cut off": "The grid is cut off by the side of the picture.",
    "cages": "A grid with clues was found, but its walls don't give each cage one clue.",
    "regions": "A grid was found, but its regions aren't all of one size.",
    **{name: f"This grid seems to be a {name}, but its clues can't be made out." for name in _OTHER_KINDS},
    **{name: f"This grid seems to be a {name}." for name in OTHER_GRIDS if name not in _OTHER_KINDS},
    "oblong": "A grid was found, but it isn't square.",
    "shape": "A grid was found, but no puzzle of its kind has its size.",
    "illegible": "A grid was found, but its cells don't read as a puzzle's digits.",
    "empty": "A grid was found, but it has too few printed clues to be a puzzle.",
}
_KINDS_READ = "gridlens reads Sudoku and its variants, KenKen, Futoshiki, Skyscrapers, Kakuro and Suguru."
_USUAL_SIZE = 9
LARGEST_KEYPAD = 3  # keys along its shorter side


def error_for(refusals: Collection[Refusal]) -> GridlensError:
    refusal = next((each for each in CAUSES if each in refusals), None)
    cause = CAUSES[refusal] if refusal else "No grid was found."
    if refusal == "overlapping":
        return GridlensError("unsupported", cause, "If it is one, show all of it in focus.")
    if refusal in UNKNOWN_RULES:
        return GridlensError("unsupported", cause, "Choose its kind to read it without them.", ("kind",))
    if refusal == "cut off":
        return GridlensError("no_puzzle", cause, "Show all of it, or give its corners.", ("corners",))
    if refusal in _OTHER_KINDS:
        return GridlensError("no_puzzle", cause, "Show all of it in focus, or choose another kind.", ("kind",))
    if refusal in OTHER_GRIDS:
        return GridlensError(
            "no_puzzle", f"{cause} {_KINDS_READ}", "If it is one of those, choose its kind.", ("kind",)
        )
    if refusal == "shape":
        return GridlensError("no_puzzle", f"{cause} {_KINDS_READ}", "If it is one of those, give its size.", ("size",))
    remedy = "For one of those, show the whole grid in focus, or give its corners."
    return GridlensError("no_puzzle", f"{cause} {_KINDS_READ}", remedy, ("corners",))


def other_grid(structure: Structure) -> OtherGrid | None:
    """What the grid is, if it is probably none of the kinds that are read."""
    if structure.chance_of("jigsaw", "Suguru") > 0.5:  # only the sizes of their regions tell these apart
        return "Suguru" if has_small_regions(structure.region_walls) else None
    return max(OTHER_GRIDS, key=structure.chance_of) if structure.chance_of(*OTHER_GRIDS) > 0.5 else None


def refuse_oblong(pyramid: Pyramid, lattice: Lattice) -> Refusal:
    name = other_grid(see_structure(pyramid, lattice, caged=False))
    is_cut = min(lattice.shape) > LARGEST_KEYPAD and _meets_the_side(pyramid, lattice)
    return name or ("cut off" if is_cut else "oblong")


def is_fragment(pyramid: Pyramid, board: CellReadings) -> bool:
    """Whether the picture cuts a 9×9 board along its lines, so that the rest passes for a smaller one."""
    size = board.lattice.size
    if size >= _USUAL_SIZE or not _meets_the_side(pyramid, board.lattice):
        return False
    structure = see_structure(pyramid, board.lattice, caged=False)
    if other_grid(structure) or max(LAYOUTS, key=structure.chance_of) == "kenken":
        return False
    heavy = np.median(structure.region_walls, axis=2) > 0.5
    every_third = [np.arange(1, size) % 3 == offset for offset in range(3)]
    in_threes = all(any(np.array_equal(lines, each) for each in every_third) for lines in heavy)
    own_boxes = any(np.array_equal(heavy, box_walls(size, box)[..., 0]) for box in box_shapes(size))
    larger_digits = (board.symbols[..., size + 1 : _USUAL_SIZE + 1] > 0.9).sum() > 1
    return bool(larger_digits or (in_threes and not own_boxes))


def _meets_the_side(pyramid: Pyramid, lattice: Lattice) -> bool:
    """Whether too little shows beyond it to tell if its lines go on."""
    return bool(pyramid.room(lattice.corners).min() < lattice.cell_pixels / 2)

"""Synthetic samples on disk, in numbered shards that each follow from the seed."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gridlens.vision.handwriting import GLYPH, centre_ink, cut_wide
from gridlens.vision.notes import cut_notes
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.structure import flatten_finely
from gridlens.vision.values import BLANK, Floats
from training.labels import handwritten_digits
from training.samples import (
    NO_JUNCTION,
    VIEW,
    as_found,
    cell_samples,
    clue_samples,
    false_lattice,
    junction_sample,
    marks_of,
    number_samples,
    overgrown,
)
from training.synthetic.camera import capture
from training.synthetic.content import MOSTLY_CAGES, MOSTLY_SUDOKU
from training.synthetic.dice import Dice
from training.synthetic.page import Page, compose_marked_page, compose_page, scene
from training.synthetic.pencilled import picture_pencilled_board, picture_written_board
from training.synthetic.screens import compose_print, compose_screen, passed_on
from training.synthetic.written_cell import draw_written_cell

PAGES_PER_SHARD = 250
_HANDS_PER_SHARD = 4000


def make_shard(path: Path, seed: int, mnist: Path) -> None:
    """Draw the shard that `path` names, such as `digits-N`, unless it is there already."""
    if path.exists():
        return
    if path.stem.startswith("hands"):
        save(path, **_hand_samples(Dice(f"{seed} {path.stem}"), mnist))
        return
    kinds, sample = (MOSTLY_CAGES, _cage_samples) if path.stem.startswith("cages") else (MOSTLY_SUDOKU, _digit_samples)
    arrays = defaultdict(list)
    for number in range(PAGES_PER_SHARD):
        dice = Dice(f"{seed} {path.stem} {number}")
        if path.stem.startswith("screens"):
            samples = _cell_samples(dice, capture(dice, compose_screen(dice, mnist)))
        elif path.stem.startswith("prints"):
            samples = _cell_samples(dice, capture(dice, compose_print(dice, mnist)))
        elif path.stem.startswith("notes"):
            samples = _note_samples(dice, picture_pencilled_board(dice, mnist))
        elif path.stem.startswith("marked"):
            is_marked = dice.chance(0.88)
            page = compose_marked_page(dice, mnist) if is_marked else compose_page(dice, MOSTLY_CAGES, mnist)
            samples = _marked_samples(dice, passed_on(dice, capture(dice, page)))
        elif path.stem.startswith("written"):
            samples = _written_samples(dice, picture_written_board(dice, mnist))
        else:
            samples = sample(dice, capture(dice, compose_page(dice, kinds, mnist)))
        for name, array in samples.items():
            arrays[name].append(array)
    save(path, **{name: np.concatenate(parts) for name, parts in arrays.items()})


def _cell_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    planes, labels = cell_samples(dice, Pyramid(passed_on(dice, page).picture), page.lattices[0], page.labels)
    return {"planes": planes, "labels": labels}


def _digit_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    pyramid = Pyramid(page.picture)
    pairs = [junction_sample(dice, pyramid, page, framed=framed) for framed in (True, False)]
    if dice.chance(0.06):
        pairs.append((scene(dice, VIEW, VIEW)[..., 1], np.full_like(pairs[0][1], NO_JUNCTION)))
    views, targets = map(np.stack, zip(*pairs, strict=True))
    return {"views": views, "targets": targets} | _cell_samples(dice, page)


def _cage_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    pyramid, true = Pyramid(page.picture), page.lattices[0]
    lattice, labels = as_found(dice, true), page.labels.copy()
    # Clues stay where they are printed when the lattice slips.
    slip = (true - lattice.points) / lattice.cell_pixels
    across = np.diff(true, axis=1)[:-1] / lattice.cell_pixels
    down = np.diff(true, axis=0)[:, :-1] / lattice.cell_pixels
    near_clue = 0.7 * slip[:-1, :-1] + 0.15 * (slip[1:, :-1] + slip[:-1, 1:])
    labels["clue_box"][..., :2] += np.stack([(near_clue * step).sum(axis=2) for step in (across, down)], axis=2)
    samples = {"flats": flatten_finely(pyramid, lattice).reshape(-1, 3), "labels": labels.ravel()}
    view, targets = junction_sample(dice, pyramid, page, framed=dice.chance(0.6))
    samples |= {"shapes": np.array([labels.shape]), "views": view[None], "targets": targets[None]}
    if clues := clue_samples(dice, pyramid, true, page.labels):
        samples |= {"clues": np.stack([crop for crop, _ in clues]), "texts": np.array([t for _, t in clues], "S8")}
    return samples


def _marked_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    pyramid, true, marks = Pyramid(page.picture), page.lattices[0], marks_of(page)
    lattice, truth = false_lattice(dice, page) if dice.chance(0.07) else (as_found(dice, true), marks)
    if dice.chance(0.5 if page.reach else 0.1):
        lattice, truth = overgrown(dice, lattice, truth)
    flat = flatten_finely(pyramid, lattice.ringed())
    samples = {"flats": flat.reshape(-1, 3), "marks": truth.ravel(), "shapes": np.array([lattice.shape])}
    if clues := number_samples(dice, pyramid, true, marks):
        samples |= {"clues": np.stack([crop for crop, _ in clues]), "texts": np.array([t for _, t in clues], "S8")}
    return samples


def _note_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    """Some of a board's pencilled cells, and a few of those that may be taken for such."""
    labels = page.labels
    blank, pencilled = (labels["covered"] == 0) & (labels["symbol"] == BLANK), labels["notes"] > 0
    chosen = np.zeros(labels.shape, bool)
    for most, group in ((26, pencilled), (2, ~pencilled), (3, ~pencilled & (labels["caged"] > 0))):
        chosen.flat[dice.arrays.permutation(np.flatnonzero(group & blank))[:most]] = True
    crops = cut_notes(Pyramid(page.picture), as_found(dice, page.lattices[0]))[chosen]
    return {"crops": crops, "labels": labels[chosen], "counts": np.array([len(crops)] if len(crops) else [], int)}


def _written_samples(dice: Dice, page: Page) -> dict[str, Floats]:
    """A board's cells, and the glyphs of those that are `handwritten_digits`."""
    pyramid = Pyramid(page.picture)
    planes, labels = cell_samples(dice, pyramid, page.lattices[0], page.labels)
    whole = slice(page.labels.size)  # not the second, enlarged look
    crops = cut_wide(pyramid, as_found(dice, page.lattices[0]))[handwritten_digits(labels[whole])]
    glyphs = centre_ink(crops) if len(crops) else np.zeros((0, GLYPH, GLYPH))
    return {"planes": planes[whole], "glyphs": glyphs.astype(np.float16), "labels": labels[whole]}


def _hand_samples(dice: Dice, mnist: Path) -> dict[str, Floats]:
    digits = dice.arrays.integers(1, 10, _HANDS_PER_SHARD)
    crops = np.stack([draw_written_cell(dice, digit, mnist) for digit in digits.tolist()])
    return {"glyphs": centre_ink(crops).astype(np.float16), "digits": digits}


def save(path: Path, **arrays: Floats) -> None:
    """Write whole or not at all, so that an interrupted run can go on."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    partial.replace(path)


def load(paths: list[Path], name: str) -> Floats:
    """One array of every shard, joined without holding it twice."""
    if len(paths) == 1:
        return np.asarray(np.load(paths[0])[name])
    lengths = [len(np.load(path)[name]) for path in paths]
    first = np.load(paths[0])[name]
    joined = np.empty((sum(lengths), *first.shape[1:]), first.dtype)
    for path, end, length in zip(paths, np.cumsum(lengths), lengths, strict=True):
        joined[end - length : end] = np.load(path)[name]
    return joined


def boards(labels: Floats) -> Iterator[slice]:
    """The stretch of a shard's cells that each board takes."""
    start = 0
    while start < len(labels):
        end = start + int(labels["board_size"][start]) ** 2
        yield slice(start, end)
        start = end

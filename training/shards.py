"""Synthetic samples on disk, in numbered shards that each follow from the seed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Floats
from training.samples import cell_samples, junction_sample
from training.synthetic.camera import capture
from training.synthetic.dice import Dice
from training.synthetic.page import compose_page, scene

PAGES_PER_SHARD = 250


def make_shard(path: Path, seed: int, mnist: Path) -> None:
    """Draw the shard that `path` names, unless it is there already."""
    if path.exists():
        return
    views, cells = [], []
    for number in range(PAGES_PER_SHARD):
        dice = Dice(f"{seed} {path.stem} {number}")
        page = capture(dice, compose_page(dice, mnist))
        pyramid = Pyramid(page.picture)
        cells.append(cell_samples(dice, pyramid, page.lattices[0], page.labels))
        views += [junction_sample(dice, pyramid, page.lattices, framed=framed) for framed in (True, False)]
        if dice.chance(0.05):
            view, targets = views[-1]
            views.append((scene(dice, *view.shape)[..., 1], np.full_like(targets, -1)))
    save(
        path,
        views=np.stack([view for view, _ in views]),
        targets=np.stack([targets for _, targets in views]),
        planes=np.concatenate([planes for planes, _ in cells]),
        labels=np.concatenate([labels for _, labels in cells]),
    )


def save(path: Path, **arrays: Floats) -> None:
    """Write whole or not at all, so that an interrupted run can go on."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    partial.replace(path)


def load(paths: list[Path], name: str) -> Floats:
    return np.concatenate([np.load(path)[name] for path in paths])


def boards(labels: Floats) -> Iterator[slice]:
    """The stretch of a shard's cells that each board takes."""
    start = 0
    while start < len(labels):
        end = start + int(labels["board_size"][start]) ** 2
        yield slice(start, end)
        start = end

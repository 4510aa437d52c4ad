"""Rebuild the shipped weights. Run it again after an interruption and it goes on where it stopped."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# Each network trains on one core, so that two commands can share a folder and a small machine.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import click
import cv2

from gridlens.vision.inference import WEIGHTS
from training.cells import train_cells
from training.clues import train_clues
from training.fitting import check_same_run
from training.hands import train_hands
from training.junctions import train_junctions
from training.markings import train_markings
from training.notes import train_notes
from training.photos import make_photo_shards
from training.roles import train_roles
from training.shards import make_shard
from training.walls import train_walls

SHARDS = {
    "digits": 80,
    "screens": 200,
    "prints": 25,
    "written": 20,
    "cages": 76,
    "hands": 80,
    "notes": 40,
    "marked": 100,
}
STEPS = {
    "junctions": 11_000,
    "cells": 50_000,
    "roles": 40_000,
    "hands": 30_000,
    "walls": 14_000,
    "clues": 28_000,
    "notes": 20_000,
    "markings": 30_000,
    "numbers": 28_000,
}
_HELD_OUT_SHARDS = 2


@dataclass(frozen=True)
class _Run:
    folder: Path
    mnist: Path
    photos: Path | None
    seed: int
    scale: float

    def shards(self, name: str) -> tuple[list[Path], list[Path]]:
        """Those to train on and those held out, drawn if they are not there yet."""
        count = max(_HELD_OUT_SHARDS + 1, round(SHARDS[name] * self.scale))
        paths = [self.folder / f"{name}-{number:03}.npz" for number in range(count)]
        with click.progressbar(paths, label=f"Drawing pages for {name}") as bar:
            for path in bar:
                make_shard(path, self.seed, self.mnist)
        return paths[_HELD_OUT_SHARDS:], paths[:_HELD_OUT_SHARDS]

    def views(self, part: int) -> list[Path]:
        """The shards with views of junctions: part 0 to train on, and part 1 held out."""
        return self.shards("digits")[part] + self.shards("cages")[part]

    def digit_sets(self) -> tuple[list[Path], list[Path], list[Path]]:
        """Synthetic shards, photo shards, and held-out shards of both."""
        drawn = [self.shards(name) for name in ("digits", "screens", "prints", "written")]
        synthetic, held_out = ([path for paths in part for path in paths] for part in zip(*drawn, strict=True))
        if self.photos is None:
            return synthetic, [], held_out
        photos, held_out_photos = self.folder / "photos.npz", self.folder / "photos-held-out.npz"
        make_photo_shards(self.photos, photos, held_out_photos, self.weights("junctions"), self.seed)
        return synthetic, [photos], [*held_out, held_out_photos]

    def weights(self, name: str) -> Path:
        """The network's ONNX file, trained if it is not there yet."""
        path = self.folder / f"{name}.onnx"
        plan = self.folder, max(1, round(STEPS[name] * self.scale)), self.seed
        trainers: dict[str, Callable[[], None]] = {
            "junctions": lambda: train_junctions(self.views(0), self.views(1), *plan),
            "cells": lambda: train_cells(*self.digit_sets(), *plan),
            "roles": lambda: train_roles(self.weights("cells"), *self.digit_sets(), *plan),
            "hands": lambda: train_hands(
                self.weights("cells"),
                self.shards("hands")[0],
                self.shards("written")[0],
                self.shards("written")[1],
                *plan,
            ),
            "notes": lambda: train_notes(self.shards("notes")[0], self.shards("notes")[1], *plan),
            "walls": lambda: train_walls(self.shards("cages")[0], self.shards("cages")[1], *plan),
            "clues": lambda: train_clues(self.shards("cages")[0], self.shards("cages")[1], *plan, name),
            "numbers": lambda: train_clues(self.shards("marked")[0], self.shards("marked")[1], *plan, name),
            "markings": lambda: train_markings(self.shards("marked")[0], self.shards("marked")[1], *plan),
        }
        if not path.exists():
            trainers[name]()
        return path


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(list(STEPS)))
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/training", show_default=True)
@click.option(
    "--mnist", type=click.Path(exists=True, file_okay=False, path_type=Path), required=True, help="MNIST's IDX files."
)
@click.option(
    "--photos", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A labels.jsonl of CC BY photos."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies pages and steps.")
@click.option("--warm", is_flag=True, help="Start from the package's weights, which needs fewer steps.")
@click.option("--install", is_flag=True, help="Replace the package's weights with the new ones.")
def main(
    networks: tuple[str, ...],
    folder: Path,
    mnist: Path,
    photos: Path | None,
    seed: int,
    scale: float,
    warm: bool,
    install: bool,
) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    check_same_run(folder, f"--seed {seed} --scale {scale}, {'with' if photos else 'no'} --photos")
    for shipped in WEIGHTS.glob("*.onnx") if warm else ():
        shutil.copy(shipped, folder / f"{shipped.stem}.start.onnx")
    run = _Run(folder, mnist, photos, seed, scale)
    for name in networks or STEPS:
        path = run.weights(name)
        click.echo(shutil.copy(path, WEIGHTS) if install else path)


main()

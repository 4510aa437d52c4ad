"""Train the neural Sudoku player. Run it again after an interruption and it goes on where it stopped.

The stage `imitation` learns the true digits: the player says when and where to move, and a teacher writes the digit.
It takes 11 minutes on an NVIDIA H200, or one core about a day; `--scale 0.02` is a quick trial. The stage `feedback`
also learns from the player's own moves, as actor and critic, with a reward of 1/64 for a right move and 1 for a
finished board. It takes one core 9 minutes.

The shipped weights have `--seed 0`, but another machine gives other bits.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor

from gridlens.solving.kernel import solve_many
from gridlens.solving.methods.candidates import graph_after
from gridlens.solving.methods.neural import MEMORY, WEIGHTS
from training.fitting import check_same_run, export
from training.player.fitting import fit, load_finished
from training.player.games import make_games
from training.player.lessons import Feedback, Imitation
from training.player.network import PlayerNetwork
from training.player.tables import Player
from training.player.trials import all_at_once, move_by_move

_DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass(frozen=True)
class _Stage:
    steps: int
    rate: float
    tables: int = 64
    """Games in play at once."""
    masks: bool = True
    after: str | None = None
    reward_weight: float | None = None
    """None for imitation."""


_STAGES = {
    "imitation": _Stage(4_000, 3e-3, tables=2048),
    "feedback": _Stage(500, 4e-5, after="imitation", reward_weight=1),
    "no-rewards": _Stage(500, 4e-5, after="imitation", reward_weight=0),
    "brief": _Stage(1_000, 3e-3),
    "brief-no-masks": _Stage(1_000, 3e-3, masks=False),
}
_SHIPPED = "feedback"
_GAMES = {"games": 1_400_000, "unseen-games": 14_000}
"""A stage that follows another plays games that are new to it."""
_LEAST_GAMES = 2000


@dataclass(frozen=True)
class _Run:
    folder: Path
    seed: int
    scale: float

    def games(self, name: str) -> list[Tensor]:
        """Puzzles and their solutions, made if they are not there yet."""
        path = self.folder / f"{name}.npy"
        if not path.exists():
            count, partial = max(round(_GAMES[name] * self.scale), _LEAST_GAMES), path.with_stem("partial")
            np.save(partial, make_games(count, self.seed * len(_GAMES) + list(_GAMES).index(name)))
            partial.replace(path)
        games = np.load(path)
        click.echo(f"{games.shape[1]:,} distinct games")
        return list(torch.from_numpy(games).to(_DEVICE))

    def network(self, name: str) -> PlayerNetwork:
        """The network after a stage, trained if it is not there yet."""
        stage = _STAGES[name]
        torch.manual_seed(self.seed)
        network = self.network(stage.after) if stage.after else PlayerNetwork().to(_DEVICE)
        steps, tables = (max(1, round(count * self.scale)) for count in (stage.steps, stage.tables))
        checkpoint = self.folder / f"{name}.pt"
        if load_finished(network, checkpoint, steps):
            return network
        player = Player(network, stage.masks)
        puzzles, solutions = self.games("unseen-games" if stage.after else "games")
        if stage.reward_weight is None:
            lesson = Imitation(player, puzzles, solutions, tables)
        else:
            lesson = Feedback(player, puzzles, solutions, tables, stage.reward_weight)
        fit(network, lesson, steps=steps, rate=stage.rate, checkpoint=checkpoint)
        return network


@click.command(help=__doc__)
@click.argument("stages", nargs=-1, type=click.Choice(list(_STAGES)))
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/player", show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Scales games, tables and steps.")
@click.option(
    "--test", "tests", multiple=True, type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of puzzles, one a line. Each stage plays the first 1,500.",
)  # fmt: skip
@click.option("--install", is_flag=True, help="Replace the package's player with the new one.")
def main(
    stages: tuple[str, ...], folder: Path, seed: int, scale: float, tests: tuple[Path, ...], install: bool
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    check_same_run(folder, f"--seed {seed} --scale {scale}")
    run = _Run(folder, seed, scale)
    sets = {path.stem: _read_test(path) for path in tests}
    for name in stages or [_SHIPPED]:
        network = run.network(name)
        player = Player(network, _STAGES[name].masks)
        for title, (puzzles, solutions) in sets.items():
            solved, thoughts = move_by_move(player, puzzles, solutions)
            at_once = all_at_once(player, puzzles, solutions, round(thoughts))
            click.echo(f"{name} on {title}: {solved:.1%} in {thoughts:.0f} thoughts, {at_once:.1%} all at once")
        if name == _SHIPPED:
            path = _export(network, folder / WEIGHTS.name)
            click.echo(shutil.copy(path, WEIGHTS) if install else path)


def _read_test(path: Path) -> list[Tensor]:
    lines = path.read_text(encoding="utf-8").replace(".", "0").splitlines()[:1500]
    puzzles = np.array([list(map(int, line[:81])) for line in lines], np.uint8)
    return [torch.from_numpy(each).to(_DEVICE) for each in (puzzles, solve_many(puzzles)[1])]


def _export(network: PlayerNetwork, path: Path) -> Path:
    graph = graph_after([0])
    examples = {"memory": torch.zeros(len(graph.live), MEMORY), "chances": torch.zeros(len(graph.live))}
    examples |= {name: torch.from_numpy(getattr(graph, name)) for name in ("rules", "members", "triads")}
    export(network.cpu(), path, examples, {"memory": [0], "chances": [0], "rules": [1], "members": [1], "triads": [1]})
    return path


main()

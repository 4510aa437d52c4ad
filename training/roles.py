"""Train and calibrate the role network on what the finished cell network sees."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gridlens.vision.inference import Network
from gridlens.vision.looks import look_at
from gridlens.vision.roles import FEATURES, describe_cells, digits_of, geometry
from gridlens.vision.values import BLANK, LAYOUTS, Floats
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit, known_binary_loss
from training.labels import UNKNOWN
from training.role_network import ROLE_HEADS, RoleNetwork

_CELLS_PER_BATCH = 32 * 81
_DIGIT, _TRUTH = FEATURES, slice(FEATURES + 1, None)
_WRITTEN, _ENTRY, _COVERED = range(FEATURES + 1, FEATURES + 4)
_STRENGTH, _HANDWRITTEN, _SURENESS, _THEME = 9, 16, 45, 46
_HUES = np.array([1, 4, 7, 29, 32])
"""The features of red against green. Each is followed by blue against yellow."""
_WITH_CLUES = [LAYOUTS.index(kind) for kind in ("sudoku", "jigsaw", "killer")]


def train_roles(
    cell_weights: Path, paths: list[Path], photos: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    cells = Network(cell_weights)
    groups = _by_size(paths + photos, cells)
    ladders = [_commonness(group).cumsum() for group in groups]
    shares = np.array([ladder[-1] for ladder in ladders])
    usual, shares = int(shares.argmax()), shares / shares.sum()
    torch.manual_seed(seed)
    network = RoleNetwork()

    def loss_of(rng: np.random.Generator, size: int, share: float) -> Tensor:
        chosen = _drawn(rng, ladders[size], max(1, round(share * _CELLS_PER_BATCH / groups[size].shape[1])))
        return share * _loss(network, _varied(rng, groups[size][chosen].astype(np.float32)))

    def batch_loss(rng: np.random.Generator) -> Tensor:
        # A step that sees boards of one rare size alone would pull the network its way.
        size = rng.choice(len(groups), p=shares)
        return loss_of(rng, usual, 1) if size == usual else loss_of(rng, usual, 0.5) + loss_of(rng, size, 0.5)

    fit(network, batch_loss, steps=steps, rate=3e-3, seed=seed, checkpoint=folder / "roles.pt", bfloat=True, muon=True)
    _calibrate(network, [group[_is_legible(group)] for group in _by_size(held_out, cells)], np.random.default_rng(seed))
    examples = dict(zip(("features", "digits", "relations", "partners"), _as_input(groups[0][:1]), strict=True))
    export(
        network, folder / "roles.onnx", examples, {"features": [1], "digits": [1], "relations": [1, 2], "partners": [0]}
    )


def _by_size(paths: list[Path], network: Network) -> list[Floats]:
    """Boards of one size are batched together, which spares padding."""
    groups = defaultdict(list)
    for path in paths:
        for board in _described(path, network):
            groups[len(board)].append(board)
    return [np.stack(boards) for _, boards in sorted(groups.items())]


def _commonness(boards: Floats) -> Floats:
    """How often each board is shown. Of real ones half are unplayed, and few have pale or coloured clues."""
    clues, entries = (boards[..., _ENTRY] == role for role in (0, 1))

    def feature(number: int) -> Floats:
        return boards[..., number].astype(np.float32)

    def excess(measure: Floats) -> Floats:
        clue, entry = ((measure * role).sum(axis=1) / (role.sum(axis=1) + 1e-6) for role in (clues, entries))
        return clue - entry

    odd = (excess(np.hypot(feature(1), feature(2))) > 0.3) | (excess(feature(_STRENGTH)) < -0.4)
    played = np.where(clues.any(axis=1), np.where(odd, 0.25, 1), 0.6)
    # Clues that a clash or a highlight has coloured are the hardest to learn.
    redness = feature(1) - ((feature(1) * clues).sum(axis=1) / (clues.sum(axis=1) + 1e-6))[:, None]
    played *= np.where((clues & (redness > 0.7)).any(axis=1), 2, 1)
    # So are typed marks in the middle of a cell, which the cell network takes for digits.
    mistaken = (feature(FEATURES - 1) > 0) & (feature(_WRITTEN) + feature(_COVERED) == 0) & (feature(_HANDWRITTEN) < 0)
    marked = np.where(mistaken.sum(axis=1) > 2, 4, 1)
    return marked * np.where(entries.any(axis=1), played, 2) * np.where(_is_legible(boards), 1, 0.5)


def _is_legible(boards: Floats) -> Floats:
    """Roles matter little on a board whose symbols can't be read."""
    return np.asarray(~((boards[..., _SURENESS] < -0.4) & (boards[..., _ENTRY] == 0)).any(axis=1))


def _drawn(rng: np.random.Generator, ladder: Floats, count: int) -> Floats:
    """Numbers of boards, by their cumulated commonness."""
    return np.searchsorted(ladder, rng.random(count) * ladder[-1])


def _described(path: Path, network: Network) -> list[Floats]:
    """For each board of a shard, a row for each cell: its features, its digit and the truth of each head."""
    planes, labels = shards.load([path], "planes"), shards.load([path], "labels")
    described = []
    for board in shards.boards(labels):
        look, truth = look_at(planes[board], network), labels[board]
        written = (truth["symbol"] != BLANK) & (truth["covered"] != 1)
        # In a KenKen the rules say that large digits are entries.
        entry = np.where(written & np.isin(truth["layout"], _WITH_CLUES), truth["entry"], UNKNOWN)
        columns = describe_cells(look)[0], digits_of(look), written, entry, truth["covered"]
        described.append(np.column_stack(columns).astype(np.float16))
    return described


def _varied(rng: np.random.Generator, boards: Floats) -> Floats:
    """Change the boards, so that the network can't know them by heart."""
    for board in boards[: len(boards) // 8]:  # an earlier state of the same game
        empty = np.flatnonzero((board[:, _WRITTEN] == 0) & (board[:, _COVERED] == 0))
        undone = np.flatnonzero((board[:, _ENTRY] == 1) & (rng.random(len(board)) > rng.random() ** 3))
        if len(empty):
            board[undone] = board[rng.choice(empty, len(undone))]
    # A Killer's digits that all look alike are mostly clues, however many, unless they are handwritten or coloured.
    for board in (board for board in boards if not (board[:, _ENTRY] == 0).any()):
        typed = board[board[:, _ENTRY] == 1]
        is_plain = len(typed) and typed[:, _HANDWRITTEN].mean() < 0 and np.hypot(*typed[:, 1:3].T).mean() < 0.5
        if is_plain and rng.random() < 0.9:
            board[board[:, _ENTRY] == 1, _ENTRY] = 0
    cells = np.arange(boards.shape[1]).reshape(round(boards.shape[1] ** 0.5), -1)
    lines = np.concatenate([cells, cells.T])
    # Misprints, so that only its look makes an entry of a digit.
    for board in boards[(len(boards) + 1) // 2 :]:
        line = rng.choice(lines)
        if len(clues := line[board[line, _ENTRY] == 0]) > 1:
            source, target = rng.permutation(clues)[:2]
            board[target] = board[source]
    features = boards[..., : FEATURES - 1]
    shown = features != 0
    # Hues are turned a little, and now and then any way. A negative has the opposite ones.
    angles = rng.standard_normal((len(boards), 1, 1)) * rng.choice((0.2,) * 9 + (2,), (len(boards), 1, 1))
    negative = rng.random(len(boards)) < 0.12
    features[negative, :, _THEME] *= -1
    angles[negative] += np.pi
    hues = (features[..., _HUES] + 1j * features[..., _HUES + 1]) * np.exp(1j * angles).astype(np.complex64)
    features[..., _HUES], features[..., _HUES + 1] = hues.real, hues.imag
    features += shown * (0.06 * rng.standard_normal(features[:, :1].shape, np.float32))
    features += shown * (0.03 * rng.random((len(boards), 1, 1)) * rng.standard_normal(features.shape, np.float32))
    return boards


def _as_input(boards: Floats) -> tuple[Tensor, ...]:
    batch = torch.from_numpy(boards).float()
    relations, partners = map(torch.from_numpy, geometry(*[round(boards.shape[1] ** 0.5)] * 2))
    return batch[..., :FEATURES], batch[..., _DIGIT].long(), relations, partners


def _loss(network: RoleNetwork, boards: Floats) -> Tensor:
    truth = torch.from_numpy(boards[..., _TRUTH])
    *earlier, last = (known_binary_loss(heads.float(), truth) for heads in network.logits(*_as_input(boards)))
    return 6 * (last + 0.15 * sum(earlier))


def _calibrate(network: RoleNetwork, groups: list[Floats], rng: np.random.Generator) -> None:
    groups = [group[_drawn(rng, _commonness(group).cumsum(), 2 * len(group))] for group in groups if len(group)]
    with torch.no_grad():
        outputs = [network.logits(*_as_input(group))[-1] for group in groups]
    truths = [torch.from_numpy(group[..., _TRUTH]).float() for group in groups]
    logits, wanted = (torch.cat([each.flatten(0, 1) for each in part]) for part in (outputs, truths))
    for head, name in enumerate(ROLE_HEADS):
        network.temperatures[head] = fit_temperature(logits[:, head], wanted[:, head])
        pairs = zip(outputs, truths, strict=True)
        right = torch.cat([((got[..., head] > 0) != 1 - truth[..., head]).all(dim=1) for got, truth in pairs])
        share, temperature = right.float().mean(), network.temperatures[head]
        print(f"roles: {name} right throughout {share:.1%} of held-out boards, temperature {temperature:.2f}")

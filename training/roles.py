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
_STRENGTH, _HANDWRITTEN, _CAGED, _SURENESS = 9, 16, 41, 45
_HUES = np.array([1, 4, 7, 29, 32])
"""The features of red against green. Each is followed by blue against yellow."""
_WITH_CLUES = [LAYOUTS.index(kind) for kind in ("sudoku", "jigsaw", "killer")]


def train_roles(
    cell_weights: Path, paths: list[Path], photos: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    cells = Network(cell_weights)
    groups = [_in_real_proportions(group) for group in _by_size(paths + photos, cells)]
    shares = np.array([len(group) for group in groups]) / sum(map(len, groups))
    torch.manual_seed(seed)
    network = RoleNetwork()

    def batch_loss(rng: np.random.Generator) -> Tensor:
        # A step that sees boards of one rare size alone would pull the network its way.
        picked = [groups[index] for index in (shares.argmax(), rng.choice(len(groups), p=shares))]
        if picked[0] is picked[1]:
            return _loss(network, _varied(rng, picked[0], _CELLS_PER_BATCH))
        return sum(_loss(network, _varied(rng, group, _CELLS_PER_BATCH // 2)) for group in picked) / 2

    fit(network, batch_loss, steps=steps, rate=4e-3, seed=seed, checkpoint=folder / "roles.pt", bfloat=True, muon=True)
    _calibrate(network, [_in_real_proportions(_legible(group)) for group in _by_size(held_out, cells)])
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


def _in_real_proportions(boards: Floats) -> Floats:
    """Many drawn boards are hard, to teach. Of real ones half are unplayed, and few have pale or reddened clues."""
    clues, entries = (boards[..., _ENTRY] == role for role in (0, 1))
    looks = boards[..., :FEATURES].astype(np.float32)

    def excess(measure: Floats) -> Floats:
        clue, entry = ((measure * role).sum(axis=1) / (role.sum(axis=1) + 1e-6) for role in (clues, entries))
        return clue - entry

    played, caged = entries.any(axis=1), looks[..., _CAGED].mean(axis=1) > 0.2
    odd = (excess(np.hypot(looks[..., 1], looks[..., 2])) > 0.3) | (excess(looks[..., _STRENGTH]) < -0.4)
    redness = looks[..., 1] - ((looks[..., 1] * clues).sum(axis=1) / (clues.sum(axis=1) + 1e-6))[:, None]
    odd |= (clues & (np.abs(redness) > 0.7)).any(axis=1)
    # A Killer's digits that all look alike are clues as often as entries, unless they are handwritten.
    odd = np.where(clues.any(axis=1), odd, caged & (looks[..., _HANDWRITTEN].sum(axis=1) < 0))
    return np.concatenate([boards[~(played & odd) | (np.arange(len(boards)) % 5 == 0)], boards[~played]])


def _legible(boards: Floats) -> Floats:
    """Roles only matter on a board whose symbols can be read."""
    unread = (boards[..., _SURENESS] < -0.4) & (boards[..., _ENTRY] == 0)
    return boards[~unread.any(axis=1)]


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


def _varied(rng: np.random.Generator, group: Floats, cells: int) -> Floats:
    """Some boards, changed so that the network can't know them by heart."""
    boards = group[rng.integers(0, len(group), max(1, cells // group.shape[1]))].astype(np.float32)
    for board in boards[: len(boards) // 5]:  # an earlier state of the same game
        empty = np.flatnonzero((board[:, _WRITTEN] == 0) & (board[:, _COVERED] == 0))
        undone = np.flatnonzero((board[:, _ENTRY] == 1) & (rng.random(len(board)) > rng.random() ** 3))
        if len(empty):
            board[undone] = board[rng.choice(empty, len(undone))]
    features = boards[..., : FEATURES - 1]
    shown = features != 0
    # Hues are turned a little, and now and then any way.
    angles = rng.standard_normal((len(boards), 1, 1)) * rng.choice((0.2,) * 9 + (2,), (len(boards), 1, 1))
    hues = (features[..., _HUES] + 1j * features[..., _HUES + 1]) * np.exp(1j * angles).astype(np.complex64)
    features[..., _HUES], features[..., _HUES + 1] = hues.real, hues.imag
    features += shown * (0.06 * rng.standard_normal(features[:, :1].shape, np.float32))
    features += shown * (0.03 * rng.random((len(boards), 1, 1)) * rng.standard_normal(features.shape, np.float32))
    return boards


def _as_input(boards: Floats) -> tuple[Tensor, ...]:
    batch = torch.from_numpy(boards).float()
    relations, partners = map(torch.from_numpy, geometry(round(boards.shape[1] ** 0.5)))
    return batch[..., :FEATURES], batch[..., _DIGIT].long(), relations, partners


def _loss(network: RoleNetwork, boards: Floats) -> Tensor:
    truth = torch.from_numpy(boards[..., _TRUTH])
    *earlier, last = (known_binary_loss(heads.float(), truth) for heads in network.logits(*_as_input(boards)))
    return 6 * (last + 0.15 * sum(earlier))


def _calibrate(network: RoleNetwork, groups: list[Floats]) -> None:
    groups = [group for group in groups if len(group)]
    with torch.no_grad():
        outputs = [network.logits(*_as_input(group))[-1] for group in groups]
    truths = [torch.from_numpy(group[..., _TRUTH]).float() for group in groups]
    logits, wanted = (torch.cat([each.flatten(0, 1) for each in part]) for part in (outputs, truths))
    for head, name in enumerate(ROLE_HEADS):
        network.temperatures[head] = fit_temperature(logits[:, head], wanted[:, head])
        pairs = zip(outputs, truths, strict=True)
        right = torch.cat([((got[..., head] > 0) != 1 - truth[..., head]).all(dim=1) for got, truth in pairs])
        share, temperature = right.float().mean(), network.temperatures[head]
        print(
            f"roles: {name} right throughout {share:.1%} of {len(right)} held-out boards, temperature {temperature:.2f}"
        )

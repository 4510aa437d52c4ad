"""The networks. `forward` gives what is shipped; `logits` gives what is trained."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.vision.markings import MARKING_HEADS
from gridlens.vision.notes import NOTE_CROP, NOTE_SYMBOLS
from gridlens.vision.structure import WALL_HEADS
from gridlens.vision.values import CLUE_CHARACTERS, SYMBOLS

CELL_HEADS = {
    "symbol": len(SYMBOLS),
    "turn": 8,
    "walls": 4,
    "caged": 1,
    "marked": 1,
    "notes": 1,
    "covered": 1,
    "handwritten": 1,
    "height": 1,
    "weight": 1,
    "style": 8,
}
CELL_MARKS = ("walls", "caged", "marked", "notes", "covered")
CHOICES, MEASURES = ("family", "badge", "sign"), ("number_box", "tile")
"""The heads of `MARKING_HEADS` that don't say yes or no."""
TURN_SHARES = (0.8, 0.03, 0.035, 0.03, 0.04, 0.02, 0.025, 0.02)
"""How often training shows a cell each of the ways of `Lattice.turned`."""


def _conv(inputs: int, outputs: int, *, stride: int = 1, side: int = 3, dilation: int = 1) -> nn.Module:
    padding = dilation * ((side - 1) // 2)
    convolution = nn.Conv2d(inputs, outputs, side, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class JunctionNetwork(nn.Module):
    """A small U-Net. At every fourth pixel: is a junction here, exactly where, and of what shape."""

    temperatures: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(1, 16, stride=2, side=4), _conv(16, 24, stride=2, side=4))
        self.middle = nn.Sequential(_conv(24, 32, stride=2), _conv(32, 32))
        self.coarse = nn.Sequential(
            _conv(32, 48, stride=2), _conv(48, 48), _conv(48, 48, dilation=2), _conv(48, 32, side=1)
        )
        self.middle_up = _conv(32, 24)
        self.head = nn.Sequential(_conv(24, 24), nn.Conv2d(24, 6, 1))
        self.register_buffer("temperatures", torch.ones(2))

    def logits(self, view: Tensor) -> Tensor:
        fine = self.fine(view)
        middle = self.middle(fine)
        middle = self.middle_up(middle + _doubled(self.coarse(middle)))
        maps: Tensor = self.head(fine + _doubled(middle))
        return maps

    def forward(self, view: Tensor) -> Tensor:
        maps = self.logits(view)
        presence, shape = maps[:, :1] / self.temperatures[0], maps[:, 3:] / self.temperatures[1]
        return torch.cat([presence.sigmoid(), maps[:, 1:3], shape.softmax(dim=1)], dim=1)


class CellNetwork(nn.Module):
    """One cell with its walls to the heads of `CELL_HEADS`."""

    temperature: Tensor
    mark_temperatures: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 16, stride=2, side=4),
            _conv(16, 32, stride=2),
            _conv(32, 32),
            _conv(32, 64, stride=2),
            _conv(64, 64),
            nn.Flatten(),
            nn.Linear(64 * 16, 224, bias=False),
            nn.BatchNorm1d(224),
            nn.ReLU(inplace=True),
            nn.Linear(224, sum(CELL_HEADS.values())),
        )
        self.on_large_board = nn.Parameter(torch.zeros(len(SYMBOLS)))
        self.register_buffer("temperature", torch.ones(()))
        self.register_buffer("mark_temperatures", torch.ones(sum(CELL_HEADS[name] for name in CELL_MARKS)))

    def logits(self, cells: Tensor, large: Tensor) -> dict[str, Tensor]:
        """`large` is 1 on a board beyond 9×9, where letters, 0 and two-digit numbers are common."""
        heads = dict(zip(CELL_HEADS, self.body(cells).float().split(list(CELL_HEADS.values()), dim=1), strict=True))
        return heads | {"symbol": heads["symbol"] + 4 * large[:, None] * self.on_large_board}

    def forward(self, cells: Tensor, large: Tensor) -> tuple[Tensor, ...]:
        heads = self.logits(cells, large)
        lettering = heads["handwritten"].tanh(), heads["handwritten"] / 8, heads["height"], heads["weight"]
        return (
            (heads["symbol"] / self.temperature).softmax(dim=1),
            # Without training's preference for upright, an 8 votes for no way over another.
            (heads["turn"] - torch.tensor(TURN_SHARES).log()).softmax(dim=1),
            (torch.cat([heads[name] for name in CELL_MARKS], dim=1) / self.mark_temperatures).sigmoid(),
            torch.cat([*lettering, heads["style"]], dim=1),
        )


class HandNetwork(nn.Module):
    """A centred handwritten digit, and the cell network's opinion of it, to the probabilities of 1 to 9."""

    trust: Tensor
    """How much its own logits count, how much the cell network's, and the least that the latter gives a digit."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(1, 24, stride=2, side=4),
            _conv(24, 32),
            _conv(32, 48, stride=2),
            _conv(48, 48),
            _conv(48, 80, stride=2),
            nn.Flatten(),
            nn.Linear(80 * 16, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(inplace=True),
            nn.Linear(128, 9),
        )
        self.register_buffer("trust", torch.tensor([1, 0, 1e-3]))

    def logits(self, glyphs: Tensor) -> Tensor:
        digits: Tensor = self.body(glyphs)
        return digits

    def combined(self, logits: Tensor, seen: Tensor) -> Tensor:
        own, other, floor = self.trust.unbind()
        return own * logits + other * (seen / (seen.sum(dim=1, keepdim=True) + 1e-9) + floor).log()

    def forward(self, glyphs: Tensor, seen: Tensor) -> Tensor:
        return self.combined(self.logits(glyphs), seen).softmax(dim=1)


class NoteNetwork(nn.Module):
    """Boards × cells with pencil marks to a map, at every fourth pixel, of each of `NOTE_SYMBOLS`."""

    temperature: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 24, stride=2, side=4), _conv(24, 48, stride=2, side=4))
        # Where a glyph is too small to read, its place tells. In a cell with a cage's clue, places mean other things.
        self.place = nn.Parameter(torch.zeros(2, 48, NOTE_CROP // 4, NOTE_CROP // 4))
        self.glyphs = _conv(48, 48)
        self.coarse = nn.Sequential(_conv(48, 80, stride=2), _conv(80, 80))
        self.board = nn.Conv2d(80, 80, 1)
        self.around = nn.Sequential(_conv(80, 80), _conv(80, 48, side=1))
        self.head = nn.Sequential(_conv(48, 48), nn.Conv2d(48, len(NOTE_SYMBOLS), 1))
        self.register_buffer("temperature", torch.ones(()))

    def logits(self, cells: Tensor, clued: Tensor) -> Tensor:
        boards = cells.shape[0]
        fine = self.fine(cells.flatten(0, 1).contiguous(memory_format=torch.channels_last))
        fine = self.glyphs(fine + (self.place[0] + clued.reshape(-1, 1, 1, 1) * self.place[1]).to(fine.dtype))
        coarse = self.coarse(fine)
        by_board = coarse.reshape(boards, -1, *coarse.shape[1:])
        coarse = (by_board + self.board(by_board.mean(dim=1))[:, None]).flatten(0, 1)
        maps: Tensor = self.head(fine + _doubled(self.around(coarse.contiguous(memory_format=torch.channels_last))))
        return maps.reshape(boards, -1, *maps.shape[1:]) - 8  # nearly every place is empty

    def forward(self, cells: Tensor, clued: Tensor) -> Tensor:
        return (self.logits(cells, clued).logsumexp(dim=(3, 4)) / self.temperature).sigmoid()


class WallNetwork(nn.Module):
    """A flattened board to the heads of `WALL_HEADS`, at every half cell. The cells pool their view of the layout."""

    temperatures: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _conv(4, 16, stride=2, side=4),
            _conv(16, 32, stride=2),
            _conv(32, 48, stride=2),
            _conv(48, 48),
            _conv(48, 72, stride=2),
        )
        # What is thick on one board is thin on another, so each place hears about the whole.
        self.whole = nn.Sequential(nn.Conv2d(72, 32, 1), nn.ReLU(), nn.Conv2d(32, 2 * 72, 1))
        self.around = nn.ModuleList([_conv(72, 72), _conv(72, 72, dilation=2), _conv(72, 72, side=1)])
        self.head = nn.Conv2d(72, sum(WALL_HEADS.values()), 1)
        self.register_buffer("temperatures", torch.ones(len(WALL_HEADS)))

    def logits(self, board: Tensor) -> dict[str, Tensor]:
        state = self.near(board)
        gain, shift = self.whole(state[:, :, 2:-1, 2:-1].mean(dim=(2, 3), keepdim=True)).split(72, dim=1)
        state = state * 2 * gain.sigmoid() + shift
        for layer in self.around:
            state = state + layer(state)
        heads = dict(zip(WALL_HEADS, self.head(state).float().split(list(WALL_HEADS.values()), dim=1), strict=True))
        return heads | {"clue_box": 0.15 + heads["clue_box"] / 20}

    def forward(self, board: Tensor) -> tuple[Tensor, ...]:
        *binary, box, layout = self.logits(board).values()
        layout = layout[:, :, 2::2, 2::2].mean(dim=(2, 3)) / self.temperatures[-1]
        return *((head / self.temperatures[at]).sigmoid() for at, head in enumerate(binary)), box, layout.softmax(dim=1)


class MarkingNetwork(nn.Module):
    """A flattened board and its ring to the heads of `MARKING_HEADS`, at every half cell."""

    temperatures: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _conv(4, 16, stride=2, side=4),
            _conv(16, 32, stride=2),
            _conv(32, 32),
            _conv(32, 64, stride=2),
            _conv(64, 64),
            _conv(64, 96, stride=2),
        )
        self.whole = nn.Sequential(nn.Conv2d(96, 64, 1), nn.ReLU(), nn.Conv2d(64, 2 * 96, 1))
        self.around = nn.ModuleList([_conv(96, 96), _conv(96, 96, dilation=2), _conv(96, 96), _conv(96, 96, side=1)])
        self.head = nn.Conv2d(96, sum(MARKING_HEADS.values()), 1)
        self.register_buffer("temperatures", torch.ones(len(MARKING_HEADS)))

    def logits(self, board: Tensor) -> dict[str, Tensor]:
        """Each head has its channels last."""
        state = self.near(board)
        gain, shift = self.whole(state[:, :, 2:-1, 2:-1].mean(dim=(2, 3), keepdim=True)).split(96, dim=1)
        state = state * 2 * gain.sigmoid() + shift
        for layer in self.around:
            state = state + layer(state)
        with torch.autocast("cpu", enabled=False):  # 16 bits are too coarse for a box
            maps = self.head(state.float()).permute(0, 2, 3, 1)
        heads = dict(zip(MARKING_HEADS, maps.split(list(MARKING_HEADS.values()), dim=3), strict=True))
        return heads | {"number_box": 0.35 + heads["number_box"] / 10, "tile": 0.9 + heads["tile"] / 10}

    def forward(self, board: Tensor) -> tuple[Tensor, ...]:
        return tuple(
            head if name in MEASURES else (head / heat).softmax(dim=3) if name in CHOICES else (head / heat).sigmoid()
            for (name, head), heat in zip(self.logits(board).items(), self.temperatures.unbind(), strict=True)
        )


class ClueNetwork(nn.Module):
    """A clue's crop to CTC steps, one for every four pixels."""

    temperature: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(1, 16, stride=2, side=4),
            _conv(16, 32, stride=2),
            _conv(32, 32),
            _along(32, 64, (3, 3), (2, 1), (1, 1)),
            _along(64, 112, (4, 3), (1, 1), (0, 1)),
            _along(112, 112, (1, 3), (1, 1), (0, 1)),
            nn.Conv2d(112, len(CLUE_CHARACTERS) + 1, 1),
        )
        self.register_buffer("temperature", torch.ones(()))

    def logits(self, clues: Tensor) -> Tensor:
        steps: Tensor = self.body(clues)
        return steps[:, :, 0].transpose(1, 2)

    def forward(self, clues: Tensor) -> Tensor:
        return (self.logits(clues) / self.temperature).softmax(dim=2)


def _along(inputs: int, outputs: int, *shapes: tuple[int, int]) -> nn.Module:
    side, stride, padding = shapes
    convolution = nn.Conv2d(inputs, outputs, side, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))

"""Find the grids of a picture that lies on its side as they would be found in the upright one."""

from dataclasses import replace

import numpy as np

from gridlens.vision.inference import Network
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import survey
from gridlens.vision.values import CellReadings, Lattice


def turn_of(boards: tuple[CellReadings, ...]) -> int:
    """The quarter turns, anticlockwise, that set every board upright, or 0 if they disagree."""
    tops = [(board.lattice.corners[1] - board.lattice.corners[0]) @ (1, 1j) for board in boards]
    turns = {round(float(np.angle(top)) / (np.pi / 2)) % 4 for top in tops}
    return turns.pop() if len(turns) == 1 else 0


def lattices_when_turned(pyramid: Pyramid, network: Network, quarters: int, size: int | None) -> tuple[Lattice, ...]:
    """Search a turned copy. The network places junctions a little differently in it, which can tip a close reading."""
    turned = Pyramid(np.ascontiguousarray(np.rot90(pyramid.colour(0), quarters)))
    centre, turned_centre = (complex(each.width - 1, each.height - 1) / 2 for each in (pyramid, turned))

    def turned_back(lattice: Lattice) -> Lattice:
        points = (lattice.points @ (1, 1j) - turned_centre) * 1j**quarters + centre
        return replace(lattice, points=np.stack([points.real, points.imag], axis=-1))

    return tuple(map(turned_back, survey(turned, network, size=size).lattices))

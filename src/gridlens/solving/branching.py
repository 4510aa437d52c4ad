"""Where to guess next."""

from collections.abc import Iterable

from gridlens.solving.layout import Layout

_GROWTH = 1.02
"""Each dead end counts this much more than the one before, so old ones fade."""
_RESCALE_AT = 1e100


def narrowest_field(board: int, layout: Layout) -> int:
    """The first undecided field with the fewest options."""
    count = 2
    while not (fields := layout.fields_with_at_most(count, board)):
        count += 1
    return (fields & layout.cell_guards or fields).bit_length()


class Blame:
    """A record of the fields where dead ends were met, or guessed into. Guessing there finds the next soonest."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._weights = dict.fromkeys((0, *layout.field_bits), 1.0)
        self._ranking = list(layout.field_bits)
        self._step = 1.0

    def add(self, fields: Iterable[int]) -> None:
        """Note a dead end. 0 stands for no field."""
        for field in fields:
            self._weights[field] += self._step
        self._step *= _GROWTH
        if self._step > _RESCALE_AT:
            self._weights = {field: max(weight / self._step, 1e-9) for field, weight in self._weights.items()}
            self._step = 1.0

    def likeliest_field(self, board: int) -> int:
        """The undecided field with the most blame for each of its options."""
        weights, field_bits = self._weights, self._layout.field_bits
        self._ranking.sort(key=weights.__getitem__, reverse=True)
        best, best_score = 0, 0.0
        for field in self._ranking:
            weight = weights[field]
            if weight <= best_score:
                break
            spare = (board & field_bits[field]).bit_count() - 1
            if spare and weight > best_score * spare:
                best, best_score = field, weight / spare
        return best

"""The further readings that a doubt names."""

from collections.abc import Mapping
from dataclasses import replace

from gridlens.reading import thresholds
from gridlens.results import Doubt


def with_others(doubt: Doubt, chances: Mapping[str, float]) -> Doubt:
    """`chances` has the probability of each reading, in the doubt's own words."""
    texts = [text for text in chances if text != doubt.used and chances[text] >= thresholds.MIN_OTHER_READING]
    best = sorted(texts, key=chances.__getitem__, reverse=True)[: thresholds.MAX_OTHER_READINGS]
    return replace(doubt, others=tuple((text, round(float(chances[text]), 4)) for text in best))

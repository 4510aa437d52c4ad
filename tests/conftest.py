"""Settings shared by every test."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run and every machine, however slow it is.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def plain_fonts(monkeypatch):
    """Let the page generator draw with Pillow's own font in place of Debian's."""
    from PIL import ImageFont

    from training.synthetic import fonts

    faces = (Path("regular"), Path("bold"))
    monkeypatch.setattr(fonts, "family", lambda name: fonts.Family(faces, faces))
    monkeypatch.setattr(fonts, "_font", lambda face: ImageFont.load_default(64))

import pypdfium2
from click.testing import CliRunner

import gridlens
from gridlens import Step
from gridlens.cli.group import gridlens as command
from gridlens.drawing.primitives import Label, Stroke
from gridlens.drawing.step_figure import step_figures
from gridlens.results import Explanation, shared_fields
from gridlens.results.steps import Link
from tests.pages import LINE, answer_for

ANSWER = answer_for()


def labels_in(figure, cell):
    """The figure's own corner lies beyond the names of the rows and columns."""
    labels = (each for each in figure.primitives if isinstance(each, Label))
    return {
        (each.text, each.ink)
        for each in labels
        if ((each.baseline.imag - 0.45) // 1, (each.baseline.real - 0.45) // 1) == cell
    }


def test_each_step_finds_the_board_that_the_last_one_left():
    link = Link((0, 2, 1), (0, 3, 2), strong=False)
    steps = (
        Step("chain", "So it is.", ((0, 2),), remove=((0, 2, 2),), uses=((0, 2, 1),), links=(link,)),
        Step("single", "So it goes.", ((0, 3),), place=((0, 3, 6),)),
        Step("single", "And on.", ((0, 2),), place=((0, 2, 4),)),
    )
    first, second, third = step_figures(Explanation(**shared_fields(ANSWER), solution=ANSWER.solution, steps=steps))
    assert labels_in(first, (0, 2)) == {("1", "paper"), ("2", "faulty"), ("4", "quiet")}
    assert labels_in(second, (0, 2)) == {("1", "quiet"), ("4", "quiet")}
    assert labels_in(third, (0, 3)) == {("6", "player")}
    assert any(isinstance(each, Stroke) and (each.ink, each.style) == ("focus", "dashed") for each in first.primitives)
    assert {"r9", "c9", "Step 1: chain", "So it is."} <= {getattr(each, "text", "") for each in first.primitives}


def test_a_hint_below_level_3_shows_no_digit_but_the_clues():
    (figure,) = step_figures(gridlens.hint(LINE, level=2).puzzles[0])
    digits = [each for each in figure.primitives if isinstance(each, Label) and each.text.isdecimal()]
    assert len(digits) == 81 - LINE.count(".")


def test_an_explanation_as_a_pdf_has_every_step(tmp_path):
    run = CliRunner().invoke(command, ["explain", "1.....12.1....3.", "-o", str(tmp_path / "steps.pdf")])
    assert "couldn't be read" not in run.stderr
    with pypdfium2.PdfDocument(tmp_path / "steps.pdf") as book:
        text = " ".join(page.get_textpage().get_text_range() for page in book)
    assert all(f"Step {number}:" in text for number in range(1, 12))

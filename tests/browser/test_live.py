"""The live camera, with a fake one playing our own pictures."""

import copy

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

import gridlens
from tests.browser.app import STALLING
from tests.browser.samples import KENKEN, KINDS, SUDOKU, as_text, truth, write_video
from tests.pages import LINE

# Resolves with the middle of the answer's ink, on the first frame that has some that far from `away`.
_FIND_ANSWER = """(canvas, { away, by }) => new Promise((resolve) => {
    const look = () => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        let [count, total] = [0, 0];
        for (let at = 0; at < data.length; at += 4) {
            if (data[at + 3] === 255 && data[at] === 0 && data[at + 1] === 0x6b) {
                count++;
                total += (at / 4) % canvas.width;
            }
        }
        if (count > 1000 && Math.abs(total / count - away) >= by) resolve(total / count);
        else requestAnimationFrame(look);
    };
    look();
    setTimeout(() => resolve(null), 90000);
})"""
_HAS_INK = "(canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
_INK_IN_BOTH_HALVES = """(canvas) => [0, canvas.width / 2].every((left) => {
    const { data } = canvas.getContext("2d").getImageData(left, 0, canvas.width / 2, canvas.height);
    return data.filter((green, at) => at % 4 === 1 && green === 0x6b && !data[at - 1]).length > 200;
})"""
_FOLLOW = """async ({ Consensus }, records) => {
    const { readRecord } = await load("formats/records.js");
    const consensus = new Consensus();
    return records.map((record) => {
        consensus.add(readRecord(record).readings[0]);
        const [shown, voted] = [consensus.solved?.solution, consensus.voted()?.givens];
        return { shown: shown?.join("") ?? null, voted: voted?.join("") ?? null };
    });
}"""
_KEEP_STREAM = """{
    const ask = MediaDevices.prototype.getUserMedia;
    MediaDevices.prototype.getUserMedia = async function (wanted) {
        return (window.stream = await ask.call(this, wanted));
    };
}"""

_WITH_TORCH = """{
    MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
    MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => { window.torch = advanced[0].torch; };
}"""


def caption(app):
    return app.page.get_by_role("status", name="Camera status")


def frame(text, status=None, *, unclear=None):
    record = copy.deepcopy(gridlens.solve(text).to_dict())
    doubts = [] if unclear is None else [{"cells": [divmod(unclear, 9)], "seen": "", "used": "", "confidence": 0.5}]
    record["puzzles"][0].update(doubts=doubts, status=status or record["puzzles"][0]["status"])
    return record


def follow(app, frames, what="shown"):
    return [step[what] for step in app.run("screens/live/consensus.js", _FOLLOW, frames)]


def answer_to(text):
    return "".join(str(value) for row in gridlens.solve(text).solution for value in row)


def test_the_answer_appears_follows_the_page_and_can_be_kept(open_app, camera_file):
    write_video(camera_file, [SUDOKU])
    app = open_app(permissions=["camera"], before_load=_KEEP_STREAM)
    app.press("Live camera")
    expect(caption(app)).to_have_text("9×9 Sudoku, solved")
    expect(app.button("Torch")).to_be_hidden()
    overlay = app.page.locator(".live canvas")
    first = overlay.evaluate(_FIND_ANSWER, {"away": 0, "by": 0})
    assert first == pytest.approx(960 / 2, abs=100)
    assert overlay.evaluate(_FIND_ANSWER, {"away": first, "by": 25}) == pytest.approx(960 / 2, abs=100)

    app.press("Keep this puzzle")
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    assert app.digits("clue") == truth(SUDOKU)["givens"]
    assert app.page.evaluate("stream.getTracks().map((track) => track.readyState)") == ["ended"]


def test_glare_is_named_and_the_torch_is_offered(open_app, camera_file, tmp_path):
    page = np.asarray(Image.open(SUDOKU).convert("L"), float)
    down, across = np.indices(page.shape) / np.reshape(page.shape, (2, 1, 1)) - 0.5
    glare = 400 * np.exp(-(down**2 + across**2) / 0.03)
    Image.fromarray(np.clip(0.85 * page + glare, 0, 255).astype(np.uint8)).save(tmp_path / "glare.png")
    write_video(camera_file, [tmp_path / "glare.png"])
    app = open_app(permissions=["camera"], before_load=_WITH_TORCH)
    app.press("Live camera")
    expect(caption(app)).to_have_text("There is glare. Tilt the page")
    app.press("Torch")
    expect(caption(app)).to_contain_text("Switch off the torch")
    assert app.page.evaluate("torch") is True


@pytest.mark.server_only
def test_an_obstacle_is_named_only_when_frames_agree_and_then_stays(app):
    seen = ["glare", None, None] * 4 + ["far"] * 6 + ["glare", "far"] * 8 + [None] * 6
    follow_frames = """({ Obstacles }, seen) => {
        const obstacles = new Obstacles();
        return seen.map((obstacle, frame) => (obstacles.add(obstacle, 300 * frame), obstacles.shown));
    }"""
    assert app.run("screens/live/obstacles.js", follow_frames, seen) == [None] * 16 + ["far"] * 22 + [None] * 2


@pytest.mark.server_only
def test_the_obstacle_follows_from_the_light_and_the_size_of_the_grid(app):
    judge = """({ obstacleToReading }, scenes) => scenes.map(([paper, patch, side]) => {
        const shades = new Uint8ClampedArray(100 * 100).map((_, at) => (at % 100 < 10 ? patch : paper));
        const lattice = [0, side].map((y) => [0, side].map((x) => [x, y]));
        const outline = [[0, 0], [side / 720, side / 720]];
        const sighting = { lattice, outline, glimpse: { shades, width: 100, height: 100 } };
        return obstacleToReading(sighting, { size: 9, columns: 9, cages: null, doubts: [] });
    })"""
    scenes = [(200, 200, 600), (255, 255, 600), (200, 255, 600), (20, 30, 600), (200, 200, 180)]
    assert app.run("screens/live/obstacles.js", judge, scenes) == [None, None, "glare", "dim", "far"]


def test_another_puzzle_takes_over(open_app, camera_file):
    write_video(camera_file, [SUDOKU, KENKEN])
    app = open_app(permissions=["camera"])
    app.press("Live camera")
    expect(caption(app)).to_have_text("9×9 Sudoku, solved")
    expect(caption(app)).to_have_text("6×6 KenKen, solved")


@pytest.mark.server_only
def test_the_answer_goes_while_the_connection_stalls_and_returns_after(open_app, camera_file):
    write_video(camera_file, [SUDOKU])
    app = open_app(permissions=["camera"], before_load=STALLING)
    app.press("Live camera")
    expect(caption(app)).to_have_text("9×9 Sudoku, solved")
    app.page.evaluate("window.stalled = /./")
    expect(caption(app)).to_contain_text("can't be reached")
    assert not app.page.locator(".live canvas").evaluate(_HAS_INK)
    app.page.evaluate("window.stalled = null")
    expect(caption(app)).to_have_text("9×9 Sudoku, solved")


@pytest.mark.server_only
def test_the_answer_goes_before_a_stalled_frame_is_given_up(open_app, camera_file):
    write_video(camera_file, [SUDOKU])
    app = open_app(permissions=["camera"], before_load=f"{STALLING}; AbortSignal.timeout = () => AbortSignal.any([])")
    app.press("Live camera")
    expect(caption(app)).to_have_text("9×9 Sudoku, solved")
    app.page.evaluate("window.stalled = /solve/")
    expect(caption(app)).to_contain_text("Reading is slow")
    assert not app.page.locator(".live canvas").evaluate(_HAS_INK)


@pytest.mark.parametrize(
    ("before_load", "words"),
    [
        ("delete Navigator.prototype.mediaDevices", "only to HTTPS or localhost"),
        ("MediaDevices.prototype.getUserMedia = () => Promise.reject({ name: 'NotAllowedError' })", "site settings"),
    ],
)
def test_without_a_camera_a_photo_is_offered(open_app, before_load, words):
    app = open_app(before_load=before_load)
    app.press("Live camera")
    expect(app.alert).to_contain_text(words)
    expect(app.button("Use a photo")).to_be_visible()


def test_an_answer_needs_two_sure_frames_and_outlasts_a_bad_one(app):
    good, misread, garbage = frame(LINE), frame("55" + LINE[2:]), frame("11" + "." * 79)
    answer = answer_to(LINE)
    assert follow(app, [good, good, misread, garbage, good]) == [None, answer, answer, answer, answer]


def test_unsure_frames_never_show_an_answer(app):
    frames = [frame(LINE, "unsure", unclear=0)] * 9
    assert follow(app, frames) == follow(app, frames, "voted") == [None] * 9
    assert follow(app, [frame(LINE, "unsure")] * 9, "voted") == [None] * 9


def test_rival_readings_show_no_answer(app):
    one, rival = frame(LINE), frame(LINE)
    rival["puzzles"][0]["solution"][0][2] = 9
    assert follow(app, [one, rival] * 3) == [None] * 6


@pytest.mark.server_only
def test_the_answer_goes_as_soon_as_another_puzzle_is_seen(app):
    old, other = answer_to(LINE), as_text(SUDOKU)
    assert follow(app, [frame(LINE)] * 3 + [frame(other)] * 2) == [None, old, old, None, answer_to(other)]
    assert follow(app, [frame(LINE)] * 2 + [frame(other, "unsure")] * 2) == [None, old, old, None]


def test_frames_that_each_misread_another_cell_outvote_the_mistakes(app):
    frames = [frame(f"{LINE[:cell]}7{LINE[cell + 1 :]}", "none", unclear=cell) for cell in (0, 1, 9, 12)]
    assert follow(app, frames, "voted") == [None, None, None, LINE.replace(".", "0")]


@pytest.mark.server_only
def test_drift_finds_how_far_the_page_slid(app):
    found = app.run(
        "screens/live/drift.js",
        """async ({ driftBetween, glimpseOf }) => {
            const picture = await createImageBitmap(await (await fetch("/examples/sudoku.jpg")).blob());
            const at = (left, top) => {
                const canvas = new OffscreenCanvas(960, 720);
                canvas.getContext("2d").drawImage(picture, left, top, 600, 600);
                return glimpseOf(canvas, 960, 720);
            };
            const [across, down] = driftBetween(at(180, 60), at(206, 49), [[0.25, 0.15], [0.75, 0.85]]);
            return [across * 960, down * 720];
        }""",
    )
    assert found == pytest.approx([26, -11], abs=2)


def test_every_puzzle_in_view_gets_its_answer(open_app, camera_file, tmp_path):
    page = Image.new("RGB", (1000, 500), "white")
    for left, name in ((20, "kakuro.png"), (520, "futoshiki.png")):
        with Image.open(KINDS / name) as picture:
            page.paste(ImageOps.contain(picture.convert("RGB"), (460, 460)), (left, 20))
    page.save(tmp_path / "page.png")
    write_video(camera_file, [tmp_path / "page.png"], size=(1280, 1080), frames_a_scene=4, sway=5)
    app = open_app(permissions=["camera"])
    app.press("Live camera")
    expect(caption(app)).to_contain_text("and 1 more, solved")
    app.wait_for(f"({_INK_IN_BOTH_HALVES})(document.querySelector('.live canvas'))")

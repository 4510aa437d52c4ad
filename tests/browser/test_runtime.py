"""The static site's workers: what they wait for, and what becomes of a job that is cancelled or crashes."""

import base64
import threading

import pytest

import gridlens
from gridlens import service
from tests.browser.hosting import hosting
from tests.browser.samples import JIGSAW, KENKEN, KILLER, SMALL_KENKEN, SMALL_SUDOKU, SUDOKU, truth

pytestmark = pytest.mark.site_only

BOARD = {"kind": "sudoku", "size": 4, "givens": [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]}
# Each name in `sabotage` is spent on the next job, whose worker then never answers, crashes or has no memory left.
WATCHING = """
    Object.assign(window, { sabotage: [], jobs: [], stopped: new Set() });
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.terminate = function () { stopped.add(this); terminate.call(this); };
    Worker.prototype.postMessage = function (message, handedOver) {
        const fate = message.name === "run" && jobs.push(this) && sabotage.shift();
        const error = "RangeError: Out of memory";
        if (fate === "crash") this.dispatchEvent(new ErrorEvent("error", { message: "unreachable" }));
        else if (fate === "memory") this.dispatchEvent(new MessageEvent("message", { data: { error } }));
        else if (fate !== "hang") postMessage.call(this, message, handedOver);
    };
    const load = (name) => import(new URL(`runtime/${name}.js`, document.querySelector("script[type=module]").src));
    window.run = async (job, request, signal) => (await load("client")).run(job, request, { signal });
    window.read = async (data) => {
        const file = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
        return (await (await load("solving")).solve({ file, include: "lattice" }))[0].puzzles[0];
    };
"""


@pytest.fixture
def page(open_app):
    return open_app(before_load=WATCHING).page


@pytest.fixture
def host(site_folder):
    with hosting(site_folder) as made:
        yield made


def read(page, data):
    return page.evaluate("read", base64.b64encode(data).decode())


def run(page, job, request):
    return page.evaluate("([job, request]) => run(job, request)", [job, request])


def test_jobs_answer_as_the_native_code_does(page):
    nine = {"kind": "sudoku", "size": 9, "givens": truth(SUDOKU)["givens"]}
    for job, request in [
        ("generate", {"kind": "kenken", "size": 4, "seed": 2**52, "difficulty": None}),
        ("explain", BOARD),
        ("board", {**BOARD, "size": "four"}),
    ]:
        assert run(page, job, request) == service.run(job, request)
    played = run(page, "trace", {**nine, "method": "neural"})
    assert (played["ending"], played["reached"]) == ("solved", truth(SUDOKU)["solution"])
    assert read(page, SMALL_KENKEN.encode("utf-16"))["status"] == "solved"
    assert read(page, gridlens.convert(SMALL_SUDOKU, "pdf"))["givens"] == BOARD["givens"]


def test_every_visit_draws_other_puzzles(page):
    first = run(page, "generate", {"size": 4})["seed"]
    page.reload()
    assert run(page, "generate", {"size": 4})["seed"] != first


def test_pictures_need_only_the_first_bundles_in_any_language(open_app, host):
    page = open_app(at=host.address, before_load=WATCHING, service_workers="block", locale="de-CH-1996").page
    for picture in (SUDOKU, KENKEN, KILLER, JIGSAW):
        found = read(page, picture.read_bytes())
        assert (found["status"], found["solution"]) == ("solved", truth(picture)["solution"])
    bundles = sorted(path.rpartition("/")[2] for path in host.sent if path.endswith(".bin"))
    assert bundles == ["onnxruntime.bin", "opencv.bin", "python.bin", "weights.bin"]


def test_text_waits_for_python_alone_and_a_failed_download_is_tried_again(open_app, host):
    release = threading.Event()

    def hold_then_fail(handler):
        if is_held := handler.path.endswith(("opencv.bin", "onnxruntime.bin", "weights.bin")):
            release.wait()
            handler.send_error(503)
        return is_held

    host.tamper = hold_then_fail
    try:
        page = open_app(at=host.address, before_load=WATCHING, service_workers="block").page
        assert run(page, "hint", BOARD) == service.run("hint", BOARD)
        assert read(page, SMALL_SUDOKU.encode())["status"] == "solved"
    finally:
        release.set()
    with pytest.raises(Exception, match=r"could not finish loading \(HTTP 503"):
        read(page, SUDOKU.read_bytes())
    host.tamper = lambda _handler: False
    assert read(page, SUDOKU.read_bytes())["status"] == "solved"


def test_long_work_blocks_nothing_and_ends_when_it_is_cancelled(page):
    page.evaluate("""() => {
        sabotage.push("hang");
        window.stop = new AbortController();
        window.outcome = run("generate", {}, stop.signal).catch((error) => error.name);
    }""")
    page.wait_for_function("() => jobs.length")
    assert read(page, SUDOKU.read_bytes())["status"] == "solved"
    assert run(page, "board", BOARD)["status"] == "solved"
    assert page.evaluate("stop.abort(), outcome") == "AbortError"
    assert run(page, "generate", {"size": 4})["size"] == 4
    assert page.evaluate("stopped.has(jobs[0]) && !stopped.has(jobs[1])")


def test_a_crash_costs_a_job_nothing_and_a_second_one_is_explained(page):
    page.evaluate("sabotage.push('crash')")
    assert read(page, SUDOKU.read_bytes())["status"] == "solved"
    assert page.evaluate("stopped.has(jobs[0])")
    page.evaluate("sabotage.push('memory', 'memory')")
    with pytest.raises(Exception, match="ran out of memory"):
        run(page, "board", BOARD)
    assert run(page, "board", BOARD)["status"] == "solved"


def test_a_worker_that_never_answers_is_replaced(open_app):
    hurried = "const every = setInterval; window.setInterval = (tick, ms) => every(tick, sabotage.length ? 1 : ms);"
    page = open_app(before_load=WATCHING + hurried).page
    run(page, "board", BOARD)
    page.evaluate("sabotage.push('hang', 'hang')")
    with pytest.raises(Exception, match="took too long"):
        run(page, "board", BOARD)
    page.evaluate("sabotage.length = 0")
    assert run(page, "board", BOARD)["status"] == "solved"

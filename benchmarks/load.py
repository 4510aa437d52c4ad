"""Load a server on loopback, and hold it against the command with the same pictures and number of jobs.

    python benchmarks/load.py [FOLDER] [--clients 32] [--seconds 60] [--jobs N]

    answers      each must equal the command's for that very picture
    throughput   pictures a second, against the command's once that has started
    /healthz     how long it takes under the load, asked ten times a second
    memory       of the server and its workers, in the last quarter of the run against the second

FOLDER holds JPEG and PNG pictures. It defaults to the bundled examples, each with margins of several widths, so that
no two have the same answer. The clients share the machine with the server. The exit code is 1 if a target is missed.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
from PIL import Image, ImageOps

import gridlens
from gridlens.workers import cores

THROUGHPUT_TARGET, HEALTH_TARGET_MS, GROWTH_TARGET = 0.8, 250, 1.1
_COMMAND = (sys.executable, "-m", "gridlens")
_MARGINS = range(4, 36, 4)
_BOUNDARY = "gridlens-load-5f0c1d7e9b3a"
_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


@dataclass(frozen=True)
class Case:
    form: bytes
    expected: dict[str, Any]


@dataclass(frozen=True)
class Load:
    right: int
    wrong: int
    refused: int
    seconds: float
    health_ms: list[float]
    megabytes: list[float]


def varied_examples(folder: Path) -> list[Path]:
    paths = []
    for margin in _MARGINS:
        for example in sorted(Path(gridlens.__file__).with_name("examples").iterdir()):
            paths.append(folder / f"{example.stem}-{margin}.jpg")
            with Image.open(example) as image:
                ImageOps.expand(image.convert("RGB"), margin, "white").save(paths[-1], quality=90)
    return paths


def outcome(record: dict[str, Any]) -> dict[str, Any]:
    return {name: record[name] for name in ("error", "puzzles")}


def run_command(paths: Sequence[Path], jobs: int) -> tuple[list[dict[str, Any]], float]:
    """Its records, and its pictures a second from when every job has given a first one."""
    arguments = [*_COMMAND, "solve", "--json", f"--jobs={jobs}", *map(str, paths)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        assert process.stdout
        lines = [(time.perf_counter(), line) for line in process.stdout]
    if len(lines) != len(paths):
        sys.exit(f"The command gave {len(lines)} records for {len(paths)} pictures.")
    return [json.loads(line) for _, line in lines], (len(lines) - jobs) / (lines[-1][0] - lines[jobs - 1][0])


def form_of(path: Path) -> bytes:
    head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="picture"\r\n\r\n'
    return head.encode() + path.read_bytes() + f"\r\n--{_BOUNDARY}--\r\n".encode()


@contextmanager
def running_server(jobs: int) -> Iterator[tuple[int, psutil.Process]]:
    with subprocess.Popen([*_COMMAND, "serve", "--port=0", f"--jobs={jobs}"], stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            line = process.stderr.readline().decode()
            if not (found := re.search(r"http://127\.0\.0\.1:(\d+)", line)):
                sys.exit(f"The server didn't start: {line}")
            yield int(found[1]), psutil.Process(process.pid)
        finally:
            process.terminate()
            sys.stderr.buffer.write(process.communicate()[1])


def be_client(port: int, cases: Iterator[Case], until: float) -> list[str]:
    verdicts = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        while time.perf_counter() < until:
            case = next(cases)
            connection.request("POST", "/api/solve", case.form, _HEADERS)
            response = connection.getresponse()
            (record,) = json.load(response)
            if response.status == 503:
                verdicts.append("refused")
                time.sleep(int(response.headers["Retry-After"]))
            else:
                verdicts.append("right" if outcome(record) == case.expected else "wrong")
    return verdicts


def watch(port: int, server: psutil.Process, until: float) -> tuple[list[float], list[float]]:
    """The milliseconds of each health check, and the megabytes in use at each."""
    health_ms, megabytes = [], []
    processes = [server, *server.children()]
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        while (asked := time.perf_counter()) < until:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            response.read()
            health_ms.append((time.perf_counter() - asked) * 1000 if response.status == 200 else float("inf"))
            megabytes.append(sum(process.memory_info().rss for process in processes) / 1e6)
            time.sleep(0.1)
    return health_ms, megabytes


def apply_load(cases: Sequence[Case], clients: int, seconds: float, jobs: int) -> Load:
    with running_server(jobs) as (port, server), ThreadPoolExecutor(clients) as threads:
        started = time.perf_counter()
        turns = [islice(cycle(cases), number * len(cases) // clients, None) for number in range(clients)]
        running = [threads.submit(be_client, port, each, started + seconds) for each in turns]
        health_ms, megabytes = watch(port, server, started + seconds)
        verdicts = [verdict for client in running for verdict in client.result()]
        elapsed = time.perf_counter() - started
    right, wrong, refused = map(verdicts.count, ("right", "wrong", "refused"))
    return Load(right, wrong, refused, elapsed, health_ms, megabytes)


def report(load: Load, command_rate: float) -> bool:
    """Print a line for each target, and say whether all are met."""
    rate = (load.right + load.wrong) / load.seconds
    health = sorted(load.health_ms)
    slow = health[len(health) * 99 // 100]
    quarter = max(1, len(load.megabytes) // 4)
    early, late = (statistics.median(part[-quarter:]) for part in (load.megabytes[: 2 * quarter], load.megabytes))
    lines = {
        f"answers      {load.right} right, {load.wrong} wrong, {load.refused} refused with 503": not load.wrong,
        f"throughput   {rate:.1f} a second, {rate / command_rate:.0%} of the command's {command_rate:.1f}": (
            rate >= THROUGHPUT_TARGET * command_rate
        ),
        f"/healthz     median {statistics.median(health):.1f} ms, 99% within {slow:.1f}, worst {health[-1]:.1f}": (
            slow <= HEALTH_TARGET_MS
        ),
        f"memory       {early:.0f} MB, then {late:.0f}, peak {max(load.megabytes):.0f}": late <= GROWTH_TARGET * early,
    }
    for line, is_met in lines.items():
        print(line if is_met else f"{line}  MISSED")
    return all(lines.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    if min(options.clients, options.seconds, options.jobs) < 1:
        parser.error("--clients, --seconds and --jobs must each be at least 1.")
    with tempfile.TemporaryDirectory() as scratch:
        found = sorted(options.folder.glob("*")) if options.folder else varied_examples(Path(scratch))
        paths = [path for path in found if path.suffix.lower() in (".jpg", ".jpeg", ".png")]
        if not paths:
            parser.error(f"{options.folder} holds no JPEG or PNG pictures.")
        records, _ = run_command(list(islice(cycle(paths), max(len(paths), options.jobs + 1))), options.jobs)
        cases = [Case(form_of(path), outcome(record)) for path, record in zip(paths, records, strict=False)]
        load = apply_load(cases, options.clients, options.seconds, options.jobs)
        as_many = max(load.right + load.wrong, options.jobs + 1)
        _, command_rate = run_command(list(islice(cycle(paths), as_many)), options.jobs)
    print(f"{len(paths)} pictures, {options.clients} clients, {options.jobs} jobs, {load.seconds:.0f} s")
    return 0 if report(load, command_rate) else 1


if __name__ == "__main__":
    sys.exit(main())

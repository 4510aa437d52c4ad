"""The plot of `methods.py`: a row for each set, and a mark for each solver."""

from pathlib import Path

from peers import PEERS

_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#d55e00", "#8e44ad")
_PEER_MARKS = "sD^v"


def save_plot(times: dict[str, dict[str, tuple[float, float]]], names: list[str], path: Path) -> None:
    """`times` has the seconds for a puzzle and the share solved, by set and then by solver."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 1.6 + 0.3 * len(times)), layout="constrained")
    axes = figure.subplots()
    colours, marks = iter(_COLOURS), iter(_PEER_MARKS)
    for name in names:
        colour, mark, area = ("#777777", next(marks), 26) if name in PEERS else (next(colours), "o", 55)
        points = [(row[name][0], number) for number, row in enumerate(times.values()) if name in row]
        # Where puzzles have no single solution, solving fewer than all is no fault.
        short = [
            row[name][1] < 0.99 * row["fast"][1] and name not in ("fast", "kernel")
            for row in times.values()
            if name in row
        ]
        faces = ["white" if is_short and name not in PEERS else colour for is_short in short]
        axes.scatter(
            [x for x, _ in points], [y for _, y in points], area, faces, marker=mark, edgecolors=colour, zorder=2
        )
        axes.scatter([], [], area, colour, marker=mark, label=name)
    axes.set_xscale("log")
    axes.set_xticks(
        [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1], ["1 µs", "10 µs", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s"]
    )
    axes.set_xlabel("CPU time for a puzzle. A hollow mark left some unsolved.")
    axes.set_yticks(range(len(times)), list(times))
    axes.invert_yaxis()
    axes.grid(color="#e3e6ea")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=5, frameon=False)
    figure.savefig(path, dpi=100)

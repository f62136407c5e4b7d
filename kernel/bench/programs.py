"""Times whole programs as one cell, compiled by Go, and as their twins in CPython."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from client import GO, PYTHON, Kernel

FOLDER = Path(__file__).with_name("testdata")


def compiled(source: Path) -> tuple[float, str]:
    """The median seconds of the program's process, and what it prints."""
    program = Path.cwd() / f"{source.stem}.exe"
    subprocess.run(["go", "build", "-o", program, source], check=True)
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        printed = subprocess.check_output([program], text=True)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), printed


def as_cell(name: str, source: Path, want: str, runs: int) -> float:
    """The median seconds of a first run on a new kernel, which includes compiling the cell."""
    seconds = []
    for _ in range(runs):
        with Kernel(name, "0") as kernel:
            run = kernel.run(source.read_text(encoding="utf-8"))
        if run.text != want:
            raise RuntimeError(f"{source.name} printed {run.text!r}, and compiled Go {want!r}")
        seconds.append(run.seconds)
    return statistics.median(seconds)


def table(batch: str) -> Iterator[list[str]]:
    yield ["Program", "Compiled", "In a cell", "Cell ÷ compiled", "CPython", "Faster than CPython by"]
    ratios = []
    for source in sorted((FOLDER / batch).glob("*.go")):
        go, printed = compiled(source)
        cell = as_cell(GO, source, printed, 3)
        ratios.append(cell / go)
        row = [source.stem.replace("_", " "), f"{go * 1000:,.0f} ms", f"{cell * 1000:,.0f} ms", f"{cell / go:.1f}", "", ""]
        twin = source.with_suffix(".py")
        if twin.exists():
            python = as_cell(PYTHON, twin, printed, 1)
            row[-2:] = [f"{python * 1000:,.0f} ms", f"{python / cell:.1f}×"]
        yield row
    yield ["Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "", ""]

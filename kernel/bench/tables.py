"""Prints the benchmark's tables. Times are medians, from sending a request to the kernel's idle."""

import argparse
import math
import os
import platform
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import costs
import modules
import programs
import work
from client import GO, PYTHON, Json, Kernel, Run, amplitude, typical

Table = Iterator[list[str]]  # the heading, then the rows
PEERS = Path(__file__).with_name("peers.py").read_text(encoding="utf-8")
CLASS_SIZE = 30


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def against(ours: float, theirs: float) -> list[str]:
    return [ms(ours), ms(theirs), f"{theirs / ours:.1f}×"]


def picture_time(run: Run) -> float:
    return run.seconds if run.png else math.nan


def kilobytes(run: Run) -> str:
    return f"{len(run.png) / 1000:,.0f} kB"


def surfaces() -> Table:
    """A surface with axes, from the cell to an 800 × 600 PNG"""
    yield ["Samples", "Given as", "lib3d", "matplotlib", "PyVista", "Faster than both by", "PNG", "matplotlib's PNG"]
    with Kernel(GO) as go, Kernel(PYTHON, PEERS) as python:
        for n in (50, 200, 1000):
            peers = [python.typical(f"{peer}_peak({n}, AMP)") for peer in ("matplotlib", "pyvista")]
            best = min(map(picture_time, peers))
            for kind, figure in (("formula", work.FORMULA), ("Go function", work.FUNCTION)):
                ours = go.typical(work.sized(figure, n))
                times = [ms(run.seconds) for run in (ours, *peers)]
                yield [f"{n}²", kind, *times, f"{best / ours.seconds:.1f}×", kilobytes(ours), kilobytes(peers[0])]


def same_work(pairs: dict[str, tuple[str, str]]) -> Table:
    yield ["Work", "lib3d", "CPython", "Faster by"]
    with Kernel(GO) as go, Kernel(PYTHON) as python:
        for name, pair in pairs.items():
            cells, number = list(zip((go, python), pair, strict=True)), amplitude()
            ours, theirs = (float(kernel.run(code.replace("AMP", number)).text.split()[-1]) for kernel, code in cells)
            if not math.isclose(ours, theirs, rel_tol=1e-6):
                raise RuntimeError(f"{name}: Go printed {ours} and Python {theirs}")
            yield [name, *against(*(kernel.typical(code, 0.4).seconds for kernel, code in cells))]


def loops() -> Table:
    """Numeric loops"""
    pairs = {f"{name}, top level": pair for name, pair in work.LOOPS.items()}
    pairs |= {f"{name}, in a function": work.in_functions(*pair) for name, pair in work.LOOPS.items()}
    return same_work(pairs | {"Recursion": work.RECURSION})


def cells() -> Table:
    """Cells that are not numeric"""
    return same_work(work.OTHER_CELLS)


def tuned() -> Table:
    """Whole programs, on which the accelerator was tuned"""
    return programs.table("tuned")


def fresh() -> Table:
    """Whole programs, written after the tuning"""
    return programs.table("fresh")


def gonum() -> Table:
    """A module: gonum"""
    return modules.table()


def samples() -> Table:
    """One sample of a Go function, out of a million"""
    yield ["Work", "In a cell", "Compiled by Go", "Cell ÷ compiled"]
    compiled = [subprocess.check_output([os.environ["LIB3D_BENCH"], "compiled", amplitude()]).split() for _ in range(7)]
    with Kernel(GO) as go:
        for column, (name, code) in enumerate(work.SAMPLES.items()):
            ours, theirs = go.typical(code, 0.5).seconds, statistics.median(float(line[column]) for line in compiled)
            yield [name, f"{ours * 1000:.0f} ns", f"{theirs * 1000:.0f} ns", f"{ours / theirs:.1f}"]


def first_picture(name: str, code: str) -> tuple[float, float]:
    """The median seconds and megabytes of a new kernel when it has drawn."""
    seconds, megabytes = [], []
    for _ in range(5):
        start = time.perf_counter()
        with Kernel(name) as kernel:
            if kernel.run(code).png:
                seconds.append(time.perf_counter() - start)
                megabytes.append(kernel.megabytes())
    return statistics.median(seconds), statistics.median(megabytes)


def kernel() -> Table:
    """The kernel itself"""
    yield ["Work", "lib3d", "ipykernel", "Better by"]

    def completion(kernel: Kernel, code: str) -> float:
        def attempt() -> Run:
            text = f"{amplitude()} + {code}"
            return kernel.request("complete_request", {"code": text, "cursor_pos": len(text)})

        return typical(attempt, 0.5).seconds

    with Kernel(GO) as go, Kernel(PYTHON, "import math") as python:
        yield ["Round trip of a trivial cell", *against(go.typical("1 + AMP").seconds, python.typical("1 + AMP").seconds)]
        yield ["Completion", *against(completion(go, "math.S"), completion(python, "math.s"))]
    ours, theirs = first_picture(GO, work.sized(work.FORMULA, 50)), first_picture(PYTHON, PEERS + "matplotlib_peak(50, AMP)")
    yield ["Start to first picture", *against(ours[0], theirs[0])]
    yield ["Memory then, all processes", f"{ours[1]:.0f} MB", f"{theirs[1]:.0f} MB", f"{theirs[1] / ours[1]:.1f}×"]


def loading() -> Table:
    """Loading a million rows or triangles"""
    yield ["File", "Peer", "lib3d loads", "Peer loads", "Faster by", "lib3d loads and draws"]
    table = 'lib3d.ReadTable("survey.csv")'
    jobs = [("CSV", "numpy.loadtxt", table, '.Surface("x", "y", "z")', 'np.loadtxt("survey.csv", delimiter=",", skiprows=1)')]
    for kind in ("stl", "ply", "obj"):
        jobs.append((kind.upper(), "trimesh", f'lib3d.ReadMesh("torus.{kind}")', "", f'trimesh.load("torus.{kind}")'))
    with Kernel(GO) as go, Kernel(PYTHON, PEERS + "import trimesh; write_survey_and_meshes()") as python:
        for name, peer, load, draw, theirs in jobs:
            times = go.typical(f"loaded := {load}", 0).seconds, python.typical(f"loaded = {theirs}", 0).seconds
            yield [name, peer, *against(*times), ms(picture_time(go.typical(f"{load}{draw}.View(9*AMP, 30)", 0)))]


def follow(go: Kernel, cell: str, model: str, change: Callable[[], Json]) -> float:
    """The seconds from a change in a widget, sent as the browser sends it, to the new frame."""
    comm = next(opened["comm_id"] for opened in go.run(cell).contents("comm_open") if opened["data"]["state"]["_model_name"] == model)
    return picture_time(typical(lambda: go.request("comm_msg", {"comm_id": comm, "data": {"method": "update", "state": change()}})))


def widgets() -> Table:
    """From a widget's change to the new 800 × 600 frame"""
    yield ["Change", "lib3d", "matplotlib redraws 50²", "Faster by", "Frames a second"]

    def slide() -> Json:
        return {"value": float(amplitude())}

    def turn() -> Json:
        return {"camera": {"azimuth": random.uniform(-180, 180), "elevation": random.uniform(10, 50), "zoom": 1}, "moving": True}

    with Kernel(GO) as go, Kernel(PYTHON, PEERS) as python:
        theirs = picture_time(python.typical("matplotlib_peak(50, AMP)"))
        for name, cell, model, change in (
            ("Slider, 50² samples", work.slider(".Samples(50, 50)"), "FloatSliderModel", slide),
            ("Slider, adaptive sampling", work.slider(""), "FloatSliderModel", slide),
            ("Drag, adaptive sampling", work.ORBIT, "AnyModel", turn),
        ):
            ours = follow(go, cell, model, change)
            yield [name, *against(ours, theirs), f"{1 / ours:.0f}"]


def each_plot(kinds: dict[str, tuple[str, str]], projection: str | None) -> Table:
    yield ["Plot", "lib3d", "matplotlib", "Faster by", "PNG", "matplotlib's PNG"]
    with Kernel(GO, work.GO_DATA) as go, Kernel(PYTHON, PEERS + work.PYTHON_DATA) as python:
        for name, (code, peer) in kinds.items():
            ours = go.typical(code, 0.3)
            if peer:
                theirs = python.typical(f"with_axes(lambda a: {peer}, {projection!r})", 0.3)
                yield [name, *against(ours.seconds, theirs.seconds), kilobytes(ours), kilobytes(theirs)]
            else:
                yield [name, ms(ours.seconds), "", "", kilobytes(ours), ""]


def plots() -> Table:
    """Each kind of plot, with its default settings"""
    return each_plot(work.PLOTS, "3d")


def flat() -> Table:
    """Flat plots, with their default settings"""
    return each_plot(work.FLAT_PLOTS, None)


def cost() -> Table:
    """Crowded figures, each drawn once on a new kernel"""
    yield ["Figure", "Time", "Memory then", "PNG"]
    for name, code in costs.FIGURES.items():
        with Kernel(GO, costs.DATA) as go:
            run = go.run(code)
            yield [name, ms(run.seconds), f"{go.megabytes():.0f} MB", kilobytes(run)]


def classroom() -> Table:
    """Thirty kernels, each drawing ten 200² surfaces at the same time as the others"""
    yield ["For each kernel", "Least", "Median", "Most"]

    def lesson(student: Kernel) -> list[float]:
        return [picture_time(student.run(work.sized(work.FUNCTION, 200))) for _ in range(10)]

    def spread(values: list[float], show: Callable[[float], str]) -> list[str]:
        return [show(min(values)), show(statistics.median(values)), show(max(values))]

    with ExitStack() as stack, ThreadPoolExecutor(CLASS_SIZE) as pool:
        students = [stack.enter_context(Kernel(GO)) for _ in range(CLASS_SIZE)]
        lessons = list(pool.map(lesson, students))
        yield ["Median plot", *spread([statistics.median(times) for times in lessons], ms)]
        yield ["Slowest plot", *spread([max(times) for times in lessons], ms)]
        yield ["Memory", *spread([student.megabytes() for student in students], "{:.0f} MB".format)]


def endurance() -> Table:
    """Ten thousand cells on one kernel, every tenth a plot"""
    yield ["Cells", "Plain cell", "Plot", "Memory"]
    with Kernel(GO) as go:
        for thousand in range(10):
            times = [go.run("n := AMP; n + 1" if i % 10 else work.sized(work.FUNCTION, 50)).seconds for i in range(1000)]
            if thousand in (0, 4, 9):
                medians = [ms(statistics.median(times[start::10])) for start in (1, 0)]
                yield [f"{thousand * 1000 + 1:,} to {thousand * 1000 + 1000:,}", *medians, f"{go.megabytes():.0f} MB"]


def main() -> None:
    every = (surfaces, loops, tuned, fresh, gonum, samples, kernel, cells, loading, widgets, plots, flat, cost, classroom, endurance)
    tables = {table.__name__: table for table in every}
    parser = argparse.ArgumentParser(prog="go run ./kernel/bench", description=__doc__)
    parser.add_argument("table", nargs="*", choices=list(tables), help="the tables to print; all by default")
    chosen = parser.parse_args().table or tables
    versions = ", ".join(f"{name} {version(name)}" for name in ("ipykernel", "numpy", "matplotlib", "pyvista", "trimesh"))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores; CPython {platform.python_version()}, {versions}.")
    for name in chosen:
        print(f"\n### {tables[name].__doc__}\n")
        for number, row in enumerate(tables[name]()):
            print("| " + " | ".join(row) + " |" + ("" if number else "\n" + "|---" * len(row) + "|"), flush=True)


if __name__ == "__main__":
    main()

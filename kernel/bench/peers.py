"""What the Python kernel is given before it is timed: the benchmark's surface, as each peer draws it fastest."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from IPython.display import Image, display
from numpy.typing import NDArray

Array = NDArray[np.float64]


def square(low: float, high: float, n: int) -> tuple[Array, Array]:
    x, y = np.meshgrid(np.linspace(low, high, n), np.linspace(low, high, n))
    return x, y


def peak(n: int, amplitude: float) -> tuple[Array, Array, Array]:
    x, y = square(-10, 10, n)
    r = np.sqrt(x * x + y * y)
    return x, y, amplitude * np.cos(r / 1.5) * np.exp(-r / 5)


def show(save: Callable[[io.BytesIO], object]) -> None:
    file = io.BytesIO()
    save(file)
    display(Image(file.getvalue()))  # type: ignore[no-untyped-call]


def with_axes(draw: Callable[[Any], object], projection: str | None = "3d") -> None:
    # Each peer is imported only when used, so that neither is charged for the other's start-up and memory.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 6), dpi=100)
    draw(figure.add_subplot(projection=projection))
    show(lambda file: figure.savefig(file, format="png"))


def surface(axes: Any, x: Array, y: Array, z: Array, **style: object) -> None:
    axes.plot_surface(x, y, z, rcount=len(x), ccount=len(x), cmap="viridis", **style)


def graph(axes: Any, height: Callable[[Array, Array], Array]) -> None:
    x, y = square(-3, 3, 50)
    surface(axes, x, y, height(x, y))


def matplotlib_peak(n: int, amplitude: float) -> None:
    with_axes(lambda axes: surface(axes, *peak(n, amplitude)))


scenes: dict[int, tuple[Any, Any]] = {}


def pyvista_peak(n: int, amplitude: float) -> None:
    """Keeps a plotter for each size and changes its mesh in place, which halves the time."""
    import PIL.Image
    import pyvista

    x, y, z = peak(n, amplitude)
    heights = z.ravel("F")
    if n not in scenes:
        scenes[n] = pyvista.Plotter(off_screen=True, window_size=[800, 600]), pyvista.StructuredGrid(x, y, z)
        plotter, grid = scenes[n]
        grid["z"] = heights
        plotter.add_mesh(grid, scalars="z")
        plotter.show_grid()
    plotter, grid = scenes[n]
    grid.points[:, 2] = grid["z"] = heights
    plotter.render()
    show(lambda file: PIL.Image.fromarray(plotter.screenshot()).save(file, "png"))


def write_survey_and_meshes() -> None:
    """Writes a table of a million rows, and a million triangles in three formats."""
    import trimesh

    np.savetxt("survey.csv", np.column_stack([c.ravel() for c in peak(1000, 5)]), "%.6f", ",", header="x,y,z", comments="")
    torus = trimesh.creation.torus(2, 0.7, major_sections=1000, minor_sections=500)
    for extension in ("stl", "ply", "obj"):
        torus.export(f"torus.{extension}")

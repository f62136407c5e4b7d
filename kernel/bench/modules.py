"""Times gonum in a cell, against the same package compiled without its assembly."""

import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from client import GO, Kernel

SOURCE = Path(__file__).with_name("testdata") / "modules" / "product.go"
MODULE, VERSION = "gonum.org/v1/gonum", "v0.17.0"
IMPORT = f'%require {MODULE} {VERSION}\nimport "{MODULE}/mat"'


def compiled() -> list[str]:
    """What the program prints. Building it also fills the module cache."""
    folder = Path.cwd() / "product"
    folder.mkdir()
    (folder / "go.mod").write_text(f"module product\n\ngo 1.26\n\nrequire {MODULE} {VERSION}\n", encoding="utf-8")
    (folder / SOURCE.name).write_bytes(SOURCE.read_bytes())
    return subprocess.check_output(["go", "run", "-mod=mod", "-tags=noasm", "."], cwd=folder, text=True).split()


def table() -> Iterator[list[str]]:
    theirs, want = compiled()
    imports, megabytes, plain_before, plain_after, products = [], [], [], [], []
    for _ in range(5):
        with Kernel(GO, "0") as kernel:
            plain_before.append(kernel.typical("n := AMP; n + 1", 0.2).seconds)
            fresh = kernel.megabytes()
            imports.append(kernel.run(IMPORT).seconds)
            megabytes.append((fresh, kernel.megabytes()))
            plain_after.append(kernel.typical("n := AMP; n + 1", 0.2).seconds)
            ours, got = kernel.run(SOURCE.read_text(encoding="utf-8")).text.split()
        if got != want:
            raise RuntimeError(f"the cell's product has {got}, and compiled Go's {want}")
        products.append(float(ours))
    median = statistics.median
    before, after = (median(column) for column in zip(*megabytes, strict=True))
    yield ["Work", "In a cell", "To compare"]
    yield ["Importing `mat`, once fetched", f"{median(imports) * 1000:.0f} ms", ""]
    yield ["The kernel's memory after that", f"{after:.0f} MB", f"{before:.0f} MB before"]
    yield ["A plain cell after that", f"{median(plain_after) * 1000:.2f} ms", f"{median(plain_before) * 1000:.2f} ms before"]
    ratio = median(products) / float(theirs)
    yield [
        "300 × 300 product",
        f"{median(products) * 1000:.1f} ms",
        f"{float(theirs) * 1000:.1f} ms compiled with `noasm`; cell ÷ compiled is {ratio:.1f}",
    ]

"""Time read_table against pandas.read_csv, for docs/tables.md. For Linux."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pandas as pd

from logreg.tables import limits, read_table

BLOCK = 100_000
# Linux keeps a process's own peak here; getrusage would include its parent's.
PEAK = """
import re, sys
from logreg.tables import read_table
read_table(sys.argv[1])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def table(rows: int, mixed: bool) -> pd.DataFrame:
    """Return ten numeric columns, or six of them with gaps and four of text."""
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(50, 20, (rows, 8)).round(4)).add_prefix("x")
    numbers = numbers.assign(
        age=rng.integers(18, 90, rows), y=rng.integers(2, size=rows)
    )
    if not mixed:
        return numbers
    return numbers.iloc[:, 4:].assign(
        x4=numbers["x4"].mask(rng.random(rows) < 0.1),
        customer=[f"C{k:07}" for k in range(rows)],
        town=rng.choice(["Leeds", "Zürich", "Washington, DC", "San José"], rows),
        plan=rng.choice(["basic", "plus", "family"], rows),
        left=rng.choice(["yes", "no"], rows),
    )


def best_times(path: Path) -> np.ndarray:
    """Return the least CPU and wall time, in ms, of pandas and then of read_table.

    They take turns, so that both meet the same load and the same state of the cache.
    """
    times: list[tuple[float, float]] = []
    first = perf_counter()
    while len(times) < 6 or perf_counter() < first + 2:
        for read in pd.read_csv, read_table:
            cpu, wall = process_time(), perf_counter()
            read(path)
            times.append((process_time() - cpu, perf_counter() - wall))
    return 1e3 * np.reshape(times, (-1, 2, 2)).min(axis=0)


def report(path: Path, rows: int, mixed: bool) -> None:
    """Write one file, and print its row of the table."""
    table(rows, mixed).to_csv(path, index=False)
    theirs, ours = best_times(path)
    cpu_ratio, wall_ratio = ours / theirs
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path])) * 1024
    print(
        f"| {'Mixed' if mixed else 'Numeric'} | {rows:,} "
        f"| {path.stat().st_size / 1e6:.2g} MB | {theirs[0]:,.1f} | {ours[0]:,.1f} "
        f"| {cpu_ratio:.1f} | {wall_ratio:.1f} | {peak / 1e6:.0f} MB |"
    )


def main() -> None:
    """Print a Markdown table."""
    print(
        "| Columns | Rows | Size | pandas, CPU ms | `read_table`, CPU ms "
        "| CPU ratio | Wall ratio | Peak memory |"
    )
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for mixed in (False, True):
            block_bytes = len(table(BLOCK, mixed).to_csv(index=False).encode())
            most = int(round(0.99 * BLOCK * limits.MOST_BYTES / block_bytes, -4))
            for rows in (300, BLOCK, most):
                report(Path(folder) / "table.csv", rows, mixed)


if __name__ == "__main__":
    main()

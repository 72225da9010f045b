"""Whole scripts on a new install, where there is no machine code, and again once there is."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from timing import seconds

ROOT = Path(__file__).parents[2]
START = """
import numpy as np, pandas as pd
def table(name):
    return pd.read_csv(f"kbin/data/{name}.csv").drop(columns="class")
values = np.random.default_rng(0).lognormal(size=1_000_000)
"""
KMODES = "from kmodes.kmodes import KModes; KModes({}).fit(table('{}').fillna('?'))"
CKMEANS = "import ckmeans; ckmeans.ckmeans(values, {})"
JOBS = {  # kbin's call, and any peer's script
    "KModes(2).fit(table('votes'))": ("kmodes", KMODES.format(2, "votes")),
    "KModes(19).fit(table('soybean'))": ("kmodes", KMODES.format(19, "soybean")),
    "KPrototypes(5).fit(table('german_credit'))": None,
    "LatentClasses(5).fit(table('german_credit'))": None,
    "choose_k(kbin.KPrototypes(), table('penguins'))": None,
    "choose_k(kbin.KModes(), table('votes'))": None,
    "choose_k(kbin.KPrototypes(), table('german_credit'))": None,
    "find_bins(values, 8)": ("ckmeans", CKMEANS.format(8)),
    "find_bins(values, 64)": ("ckmeans", CKMEANS.format(64)),
    "find_bins(values, 'bic')": None,
    "find_bins(values)": None,
    "KPrototypes(10).fit(values.reshape(-1, 10))": None,
    "KModes(8).fit(table('mushroom'))": ("kmodes", KMODES.format(8, "mushroom")),
}


def run(script: str, cache: str) -> float:
    command, environment = [sys.executable, "-c", script], os.environ | {"NUMBA_CACHE_DIR": cache}
    call = partial(subprocess.run, command, cwd=ROOT, env=environment, capture_output=True)
    return seconds(partial(call, check=True))


def from_nothing(script: str, times: int = 2) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return min(run(script, f"{folder}/{attempt}") for attempt in range(times))


def lessons() -> Iterator[tuple[str, str]]:
    """Lessons 1 to 8, each as a script of its code cells."""
    for number, path in enumerate(sorted(ROOT.glob("nbs/0[1-8]_*.ipynb")), 1):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        yield f"lesson {number}", "\n".join(sources)


def measure() -> Iterator[dict[str, Any]]:
    """Each script's time with an empty cache and with a full one, and that of the imports alone."""
    with tempfile.TemporaryDirectory() as full:
        scripts = [(job, f"{START}import kbin; kbin.{job}") for job in JOBS]
        for job, script in [*scripts, *lessons()]:
            row = {"job": job.replace("kbin.", ""), "seconds": from_nothing(script)}
            row["imports"] = from_nothing("import pandas, sklearn")
            if job in JOBS:
                compiling = "from kbin.support.compiling import forced\nwith forced(compile=True):"
                run(f"{START}{compiling} import kbin; kbin.{job}", full)
                row["on_disk"] = min(run(script, full) for _ in range(2))
            if peer := JOBS.get(job):
                row |= {"peer": peer[0], "peer_seconds": from_nothing(START + peer[1], 1)}
            yield row

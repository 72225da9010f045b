"""When a step is compiled, and when its machine code is thrown away."""

import errno
import os
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

import numba
import numpy as np
import pytest
from numba.core.event import install_recorder

from kbin.clustering import lloyd, table
from kbin.support import compiling, jobs
from kbin.support.compiling import (
    COMPILING,
    LARGE,
    LOADING,
    every,
    fingerprint,
    maybe_compiled,
    stepwise,
)
from kbin.support.inlining import flatten


def double(x):
    for i in every(len(x)):
        x[i] *= 2
    return x


def halve(x):
    return x / 2


def halve_thrice(x):
    for _ in range(3):
        x = halve(x)
    return x


def test_a_step_is_compiled_once_it_has_had_enough_to_do(monkeypatch):
    monkeypatch.setattr(compiling, "_work_asked", Counter())
    monkeypatch.setattr(compiling, "_machine_code", {})
    assert double(np.arange(3)).tolist() == [0, 2, 4]
    for _ in range(14):
        assert maybe_compiled(double, LARGE)(np.arange(3)).tolist() == [0, 2, 4]
    assert double not in compiling._machine_code
    assert maybe_compiled(double, LARGE)(np.arange(3)).tolist() == [0, 2, 4]
    assert double in compiling._machine_code
    compiling._work_asked.clear()
    assert compiling.worth_compiling(halve, LARGE)  # numba is loaded by now


def test_a_long_loop_stays_in_python():
    assert stepwise(halve_thrice, halve)(8.0) == 1
    assert halve in compiling._machine_code and halve_thrice not in compiling._machine_code


MODULE = """
LIMIT = 3
def inner(x):
    return x + LIMIT
def step(x):
    return inner(x)
def never_compiled():
    return 1
"""


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [("return 1", "return 2", True), ("x + ", "x - ", False), ("= 3", "= 4", False)],
)
def test_machine_code_depends_only_on_what_a_step_uses(tmp_path, old, new, is_kept):
    found = []
    for name, source in [("before.py", MODULE), ("after.py", MODULE.replace(old, new))]:
        (tmp_path / name).write_text(source)
        names = {}
        exec(compile(source, str(tmp_path / name), "exec"), names)
        found.append(fingerprint(names["step"]))
    assert (found[0] == found[1]) == is_kept


def test_a_constant_of_another_module_is_watched(monkeypatch):
    before = fingerprint(lloyd.descend)
    monkeypatch.setattr(table, "BLOCK_BYTES", 64)
    monkeypatch.setattr(compiling, "_flat", flatten)  # as in a new process
    assert fingerprint(lloyd.descend) != before


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """Run a step as a new process would, with a cache of its own. Says whether it was compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(halve, "__module__", "kbin.steps")

    def run(x=3):
        monkeypatch.setattr(compiling, "_machine_code", {})
        with install_recorder("numba:compile") as recorder:
            assert compiling.compiled(halve)(x) == x / 2
        return bool(recorder.buffer)

    return run


@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.99])
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "*.nb?"])
def test_a_damaged_cache_heals(new_run, tmp_path, files, share):
    assert [new_run(), new_run()] == [True, False]
    for path in tmp_path.rglob(files):
        os.truncate(path, int(share * path.stat().st_size))
    assert [new_run(), new_run()] == [True, False]


@pytest.mark.parametrize("full_at", [".nbi", ".nbc"])
def test_a_full_disk_costs_only_the_cache(new_run, tmp_path, monkeypatch, full_at):
    def open_on_full_disk(path, mode):
        if "w" in mode and full_at in path:
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, mode)

    new_run(2.5)
    next(tmp_path.rglob("*.nbi")).unlink()  # so the code for floats is in the next file's place
    with monkeypatch.context() as patch:
        patch.setattr(numba.core.caching, "open", open_on_full_disk, raising=False)
        assert [new_run(), new_run()] == [True, True]
    assert [new_run(), new_run()] == [True, False]


@pytest.fixture
def new_process(new_run, monkeypatch):
    """Ask about a step as a new process would, and then leave that process's note."""

    def ask(work):
        monkeypatch.setattr(compiling, "_machine_code", {})
        monkeypatch.setattr(compiling, "_work_asked", Counter())
        compiling._price.cache_clear()
        with ExitStack() as at_exit:
            monkeypatch.setattr("atexit.register", at_exit.callback)
            return compiling.worth_compiling(halve, work)

    yield ask
    compiling._price.cache_clear()


def test_a_script_that_is_run_again_and_again_ends_up_compiled(new_process):
    assert [new_process(LOADING) for _ in range(3)] == [False, False, True]


def test_a_new_install_compiles_only_for_a_job_that_would_take_longer(new_process):
    assert not new_process(LOADING + COMPILING) and new_process(LOADING + 100 * COMPILING)


def test_machine_code_on_disk_is_loaded_for_less(new_process):
    assert not new_process(0) and compiling.compiled(halve)(3) == 1.5
    assert [new_process(LOADING - 1), new_process(LOADING)] == [False, True]


def test_with_no_place_for_notes_a_step_is_compiled_as_if_on_disk(new_process, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", f"{__file__}/no folder")
    assert new_process(LOADING)


def test_a_log_is_told_once_what_it_waits_for(new_run, monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    jobs._tell_the_log.cache_clear()
    new_run(), new_run(2.5)
    assert capsys.readouterr().err.count("kbin: compiling") == 1
    jobs._tell_the_log.cache_clear()
    new_run()
    assert not capsys.readouterr().err


def test_small_jobs_on_a_new_install_never_load_the_compiler(tmp_path):
    script = """
import sys, numpy, kbin
votes, birds = (kbin.datasets.load(n).drop(columns="class") for n in ("votes", "penguins"))
kbin.KModes(2).fit(votes), kbin.LatentClasses(3).fit(birds)
kbin.choose_k(kbin.KPrototypes(), birds)
kbin.KModes(19).fit(kbin.datasets.load("soybean").drop(columns="class"))
kbin.find_bins(numpy.random.default_rng(0).normal(size=1_000_000), 8)
assert "numba" not in sys.modules
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_many_bins_on_a_new_install_compile_only_the_inner_steps(tmp_path):
    script = """
import numpy, kbin
from kbin.support import compiling
kbin.find_bins(numpy.random.default_rng(0).normal(size=100_000), 64)
made = {step.__name__ for step in compiling._machine_code}
assert made == {"fill_row", "outward_summaries", "pivot_levels"}, made
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_a_step_that_cannot_be_compiled_says_so():
    def impossible(x):
        return x.no_such_thing

    with pytest.raises(numba.TypingError, match="no_such_thing"):
        compiling.compiled(impossible)(1)

"""Ctrl-C ends in KeyboardInterrupt wherever it lands, and the next call gives the right result."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from kbin.support import jobs
from kbin.support.compiling import compiled

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses fork and POSIX signals")


def run(*arguments, **environment):
    command = [sys.executable, "-X", "faulthandler", *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@on_linux
def test_every_long_call_at_many_moments():
    assert run(Path(__file__).with_name("interrupting.py"), 6).endswith(" calls\n")


IN_MACHINE_CODE = """
import ctypes, signal
from collections import namedtuple
import numpy as np, pytest
from kbin.support.compiling import compiled

signal.signal(signal.SIGINT, signal.default_int_handler)
send = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(("raise", ctypes.CDLL(None)))
Pair = namedtuple("Pair", "first second")

def nested(x, number):
    send(number)
    return Pair(x + 1, x + 2), 3

def arrays(x, number):
    send(number)
    return x + 1, x + 2

def listed(x, number):
    send(number)
    return [x + 1, x + 2]

for step in nested, arrays, listed:
    with pytest.raises(KeyboardInterrupt):
        compiled(step)(np.zeros(1), int(signal.SIGINT))
    assert compiled(step)(np.zeros(1), 0) == step(np.zeros(1), 0)
"""


@on_linux
def test_a_signal_that_arrives_while_machine_code_runs(tmp_path):
    (tmp_path / "script.py").write_text(IN_MACHINE_CODE)
    run(tmp_path / "script.py")


IN_THE_COMPILER = """
import os, signal, sys, threading
import numpy as np, pytest
from kbin.binning.subtotals import grow_tree
from kbin.support.compiling import compiled

signal.signal(signal.SIGINT, signal.default_int_handler)
places, heard = sys.argv[1:], threading.Semaphore(0)

def interrupt(frame, event, _):
    code = frame.f_code
    if places and event == "call" and f"{code.co_filename}:{code.co_name}".endswith(places[0]):
        del places[0]
        os.kill(os.getpid(), signal.SIGINT)
        assert heard.acquire(timeout=60)  # so the caller may not wait for the compiler

threading.setprofile(interrupt)
x = np.arange(9.0)
for _ in sys.argv[1:]:
    with pytest.raises(KeyboardInterrupt):
        compiled(grow_tree)(x, x + 1)
    heard.release()
threading.setprofile(None)
np.testing.assert_array_equal(compiled(grow_tree)(x, x + 1), grow_tree(x, x + 1))
"""


@on_linux
def test_a_signal_while_numba_is_imported_compiles_saves_or_loads(tmp_path):
    compiling = ["numba/core/cpu.py:<module>", ":_raw_object_cache_notify", ":_save_data"]
    loading = [":_load_data", ":_raw_object_cache_getbuffer"]
    for places in compiling, loading:
        run("-c", IN_THE_COMPILER, *places, NUMBA_CACHE_DIR=str(tmp_path))


@pytest.fixture
def heard():
    """The signals that a program's own handler has been given."""
    numbers = []
    before = signal.signal(signal.SIGINT, lambda number, frame: numbers.append(number))
    yield numbers
    signal.signal(signal.SIGINT, before)


def test_a_program_keeps_its_own_handler(heard):
    with jobs.InterruptsHeld():
        signal.raise_signal(signal.SIGINT)
        assert not heard
    signal.raise_signal(signal.SIGINT)
    assert heard == [signal.SIGINT] * 2


def test_an_ignored_signal_stays_ignored(heard):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with jobs.InterruptsHeld():
        signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) == signal.SIG_IGN


def test_the_main_thread_never_waits_long_as_windows_would_not_wake_it(monkeypatch):
    timeouts, release = [], threading.Event()

    def watch(kind, name):
        original = getattr(kind, name)

        def wait(self, timeout=None):
            is_starting = sys._getframe(2).f_code is threading.Thread.start.__code__
            if threading.current_thread() is threading.main_thread() and not is_starting:
                timeouts.append(timeout)
                if kind is threading.Thread:
                    release.set()
            return original(self, timeout)

        monkeypatch.setattr(kind, name, wait)

    def work(item):
        if item:
            busy.set()
            release.wait()  # until the job waits for its threads to end
        busy.wait()
        return item

    def successor(x):
        return x + 1

    busy = threading.Event()
    watch(threading.Condition, "wait")
    watch(threading.Thread, "join")
    with jobs.job("test", n_jobs=2, verbose=True):
        assert compiled(successor)(1) == 2
        assert next(jobs.parallel_map(work, range(2))) == 0
    assert release.is_set()
    assert all(timeout is not None and timeout <= 0.1 for timeout in timeouts)

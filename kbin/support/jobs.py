"""A public call as a job: it shares its work among threads, shows progress, and can be stopped."""

# Compiled steps let go of Python's lock, so ordinary threads run them side by side. Work is always
# divided into the same pieces and put together in the same order, so no result depends on the
# number of threads.

import _signal  # type: ignore[import-not-found]  # `signal` without its enums, which are slow
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from io import StringIO
from numbers import Integral
from threading import Event, Thread
from typing import Any, TypeVar
from weakref import WeakSet

# By default a job uses every core, up to eight, or as many as `OMP_NUM_THREADS` says, as
# scikit-learn's `KMeans` does. Inside a joblib worker, as in a grid search with `n_jobs`, the cores
# are taken already and it uses one.


MAX_THREADS = 8


@cache
def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


def thread_count(n_jobs: int | None) -> int:
    """The threads that `n_jobs` stands for: None chooses, and -1 is one for each core."""
    from joblib.parallel import get_active_backend

    if n_jobs is not None:
        return n_jobs if n_jobs > 0 else max(_cores() + 1 + n_jobs, 1)
    if get_active_backend()[0].nesting_level:
        return 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(_cores(), max(int(limit), 1) if limit.isdigit() else MAX_THREADS)


# Only the outermost call is a job. What it calls finds it through a context variable, and so needs
# no argument for threads or for stopping.


@dataclass
class Job:
    """A call's progress, its threads, and the flag that tells them to stop."""

    name: str
    n_jobs: int | None = None
    total: int | None = None  # the number of ticks, if it is known
    done: int = 0
    is_over: bool = False
    pool: ThreadPoolExecutor | None = None
    started: float = field(default_factory=time.monotonic)

    def tick(self, n: int = 1) -> None:
        """Count some work as done."""
        self.done += n

    @property
    def thread_prefix(self) -> str:
        """How the names of this job's threads begin."""
        return f"kbin-{id(self)}-"


_job: ContextVar[Job | None] = ContextVar("job", default=None)
_in_worker: ContextVar[bool] = ContextVar("in_worker", default=False)


def checkpoint() -> None:
    """End a thread's work if its job has been interrupted."""
    if (current := _job.get()) and current.is_over:
        raise CancelledError


# Python raises `KeyboardInterrupt` in the main thread, between any two steps of whatever it runs.
# Some code does not survive that: numba crashes while it wraps up a result, and a thread pool may
# be left locked. Such code runs with Ctrl-C held back.


class InterruptsHeld:
    """A block in which Ctrl-C is only noted. It takes effect when this or an inner block ends."""

    handler: Any = None
    noted: tuple[Any, ...] = ()

    def __call__(self, *signal_and_frame: Any) -> None:
        """Stand in for the program's own handler."""
        self.noted = signal_and_frame

    def __enter__(self) -> None:
        if callable(_signal.getsignal(_signal.SIGINT)):  # otherwise Ctrl-C runs no Python
            try:  # noqa: SIM105, since `suppress` would double the cost
                self.handler = _signal.signal(_signal.SIGINT, self)
            except ValueError:  # not the main thread
                pass

    def __exit__(self, *error: Any) -> None:
        if self.handler is not None:
            _signal.signal(_signal.SIGINT, self.handler)
            self._pass_on()

    def _pass_on(self) -> None:
        noted, self.noted = self.noted, ()
        if noted:
            self.handler(*noted)
        if isinstance(self.handler, InterruptsHeld):
            self.handler._pass_on()


# On Windows, Ctrl-C does not end a wait on a lock. So every wait is a series of short ones.


MOMENT = 0.05  # seconds
Item = TypeVar("Item")
Result = TypeVar("Result")


def _result_of(future: Future[Result]) -> Result:
    while True:
        with InterruptsHeld():
            with suppress(TimeoutError):
                future.exception(MOMENT)
            if future.done():
                return future.result()
        checkpoint()


def _join(thread: Thread) -> None:
    while thread.is_alive():
        with InterruptsHeld():
            thread.join(MOMENT)


def in_own_thread(work: Callable[[Item], Result], item: Item) -> Result:
    """The work's result. An interrupt ends the wait for it, and leaves the work to finish."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work(item))
        except BaseException as error:
            future.set_exception(error)

    with InterruptsHeld():
        Thread(target=run, daemon=False).start()  # Python must not exit under a running compiler
    return _result_of(future)


def _enter_worker(current: Job) -> None:
    _job.set(current)
    _in_worker.set(True)


def spare_threads() -> ThreadPoolExecutor | None:
    """The current job's threads, if it has several and this is not one of them."""
    current = _job.get()
    if current is None or _in_worker.get():
        return None
    if current.pool is None and (n_threads := thread_count(current.n_jobs)) > 1:
        current.pool = ThreadPoolExecutor(
            n_threads, current.thread_prefix, _enter_worker, (current,)
        )
    return current.pool


def parallel_map(
    work: Callable[[Item], Result], items: Sequence[Item], worth_it: bool = True
) -> Iterator[Result]:
    """The work's result for each item, in order: from the job's threads, if that is worth it."""

    def checked(item: Item) -> Result:
        checkpoint()
        return work(item)

    pool = spare_threads() if worth_it and len(items) > 1 else None
    if pool is None:
        return map(checked, items)
    with InterruptsHeld():
        futures = deque(pool.submit(checked, item) for item in items)
    return (_result_of(futures.popleft()) for _ in items)  # a result is let go once it is read


# A thread of its own draws the bar, so that it moves while a step is being compiled. It appears
# then, or after two seconds, in a terminal or a notebook, and is wiped at the end. A log gets none
# unless `verbose` asks. A notebook shows stderr on pink, even when wiped, so there it is an output.


PATIENCE = 2.0  # seconds
WAITING_FOR = "compiling for this machine, which takes a few seconds, once"
_compiler_threads: WeakSet[Thread] = WeakSet()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _is_watched() -> bool:
    return _in_notebook() or bool(sys.stderr and sys.stderr.isatty())


@cache
def _tell_the_log() -> None:
    if sys.stderr and not _is_watched():
        print(f"kbin: {WAITING_FOR}", file=sys.stderr)


def say_compiling() -> None:
    """Until this thread ends, have the bar say that it compiles. A log is told once."""
    _compiler_threads.add(threading.current_thread())
    _tell_the_log()


def _is_compiling() -> bool:
    return any(thread in _compiler_threads for thread in threading.enumerate())


class _CellOutput(StringIO):
    """A file for tqdm, whose latest line is one output of the notebook's cell."""

    encoding = "utf-8"
    output: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        if text.startswith("\r") and text != "\r":  # a line to draw; blanks wipe it
            content = {"text/plain": text.strip()}
            if self.output is None:
                self.output = display(content, raw=True, display_id=True)
            else:
                self.output.update(content, raw=True)
        return len(text)


def _show_bar(current: Job, ended: Event, verbose: bool) -> None:
    while not (verbose or _is_compiling() or time.monotonic() - current.started >= PATIENCE):
        if ended.wait(0.2) or current.is_over:
            return
    from tqdm import tqdm

    place = {"file": _CellOutput(), "ncols": 80} if _in_notebook() else {}
    with tqdm(desc=current.name, leave=verbose, bar_format="{desc}", **place) as bar:
        while not bar.disable:
            is_last, seconds = current.is_over, time.monotonic() - current.started
            meter = "{percentage:3.0f}%|{bar}|" if current.total else "working,"
            meter = f"{WAITING_FOR}:" if _is_compiling() else meter
            bar.bar_format = f"{{desc}}: {meter} {seconds:.0f} s"
            bar.total, bar.n = current.total, min(current.done, current.total or 0)
            bar.refresh()
            if is_last:
                break
            ended.wait(0.2)


def _end_threads(current: Job, ended: Event | None) -> None:
    with InterruptsHeld():
        if current.pool:
            current.pool.shutdown(wait=False, cancel_futures=True)
        if ended:
            ended.set()
    for thread in threading.enumerate():
        if thread.name.startswith(current.thread_prefix):
            _join(thread)


@contextmanager
def job(name: str, n_jobs: int | None = None, verbose: Any = False) -> Iterator[Job]:
    """Run a block as a job. Within another job it is part of that one, and its ticks go nowhere."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}.")
    current = Job(name, n_jobs)
    if _job.get() is not None:
        yield current
        return
    ended = Event() if verbose or _is_watched() else None
    try:
        _job.set(current)
        if ended:
            task = (current, ended, bool(verbose))
            with InterruptsHeld():
                Thread(None, _show_bar, f"{current.thread_prefix}bar", task, daemon=True).start()
        yield current
        current.done = current.total or 0  # a search may end before its plan does
    finally:
        current.is_over = True
        _job.set(None)
        if current.pool or ended:
            _end_threads(current, ended)

"""One function serves as plain Python for small jobs, and as machine code for large ones."""

# A lesson's steps are ordinary functions: you can call them, print inside them and debug them.
# numba can compile the same functions, but that takes seconds the first time, and even loading it
# takes longer than a small job. So each call chooses.

import atexit
import gc
import hashlib
import inspect
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

from kbin.support.inlining import compiled_as, flatten
from kbin.support.jobs import InterruptsHeld, checkpoint, in_own_thread, say_compiling

# As plain Python, `every(n)` holds a single index, the slice of all `n` positions, so the loop's
# body runs once and NumPy does the work. Compiled, it is `range(n)`. The two agree if no iteration
# depends on an earlier one, and the body makes its choices with `either`, not with `if`.


@compiled_as("return range(n)")
def every(n: int) -> Any:
    """The positions 0 to n-1: all at once for NumPy, and one by one once compiled."""
    return [slice(0, n)]


@compiled_as("return if_true if test else if_false")
def either(test: Any, if_true: Any, if_false: Any) -> Any:
    """`np.where` for NumPy, and a choice between two numbers once compiled."""
    return np.where(test, if_true, if_false)


@compiled_as("return x if x > 0 else 0.0")
def positive(x: Any) -> Any:
    """`either(x > 0, x, 0.0)`, in one step of NumPy's."""
    return np.fmax(x, 0.0)


@compiled_as("return terms")
def summed(terms: Any) -> Any:
    """What a loop over `every` adds to a total that began at 0, in the same order."""
    return terms.cumsum()[-1] if len(terms) else 0.0


@compiled_as("totals[i] += terms")
def add_terms(totals: Any, i: Any, terms: Any) -> None:
    """`totals[i] += terms` in an `every` within another, whose positions NumPy has as columns."""
    rows = terms.T
    if rows.dtype == bool:  # counts are exact in any order
        rows = [np.add.reduce(rows.view(np.uint8), dtype=totals.dtype)]
    chosen = totals[i]
    for row in rows:
        chosen += row


@compiled_as("return array")
def as_list(array: Any) -> Any:
    """An array that is only read, and item by item, which Python does sooner from a list."""
    return array.tolist()


# A loop over some records and, within it, over their attributes gets a column and a row of
# positions, which NumPy broadcasts. Several of them may add to one cell, so it adds with `add_at`.


@compiled_as("return range(i, i + test)")
def only(i: Any, test: Any) -> Any:
    """Of a loop's positions i, those that pass a test."""
    return [np.flatnonzero(test)[:, None]]


@compiled_as("return range(n)")
def across(n: int) -> Any:
    """The positions 0 to n-1, within a loop over `only`."""
    return [np.arange(n)] if n else []


@compiled_as("array[place] += amount")
def add_at(array: Any, place: Any, amount: Any) -> None:
    """`array[place] += amount`, once for each time that a place is named."""
    np.add.at(array, place, amount)


@compiled_as("if bound < array[place]: array[place] = bound")
def lower_at(array: Any, place: Any, bound: Any) -> None:
    """Bring `array[place]` down to the bound, for each time that a place is named."""
    np.fmin.at(array, place, bound)


# A step needs no mark: `flatten` follows the names in it to find the other steps that it calls.
# Machine code is cached beside the package, or in the user's cache folder if that is read-only.
# There is no `fastmath`: both forms give the same result to the last bit.


Step = TypeVar("Step", bound=Callable[..., Any])

_machine_code: dict[Callable[..., Any], Any] = {}
_compiler_lock = threading.Lock()
_flat = cache(flatten)


def fingerprint(function: Any) -> str:
    """A name for a step's machine code, which changes only if the code must be made again."""
    files = (Path(inspect.getfile(each)) for each in (compiled, flatten))
    text = "".join(file.read_text(encoding="utf-8") for file in files) + _flat(function).text
    return f"{function.__name__}_{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def _dispatcher(function: Any, **options: Any) -> Any:
    """numba's form of a flat step, which calls the same forms of any others."""
    from numba import njit

    flat = _flat(function)
    names = flat.function.__globals__ | {name: _callee(step) for name, step in flat.callees.items()}
    twin = FunctionType(flat.function.__code__, names, None, flat.function.__defaults__)
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}
    return njit(**options)(twin)


@cache
def _callee(function: Any) -> Any:
    return _dispatcher(function, no_cpython_wrapper=True, forceinline=not _flat(function).callees)


def _plain(function: Any) -> Any:
    return np.errstate(all="ignore")(function)  # as quiet as compiled code


def _disk_cache(twin: Any) -> Any:
    """numba's cache for a step, except that files which cannot be read or written are dropped."""
    from numba.core.caching import FunctionCache

    class ForgivingCache(FunctionCache):
        def load_overload(self, *arguments: Any) -> Any:
            if (found := self.attempt(super().load_overload, arguments)) is None and not _forced:
                say_compiling()
            return found

        def save_overload(self, *arguments: Any) -> None:
            self.attempt(super().save_overload, arguments)

        def attempt(self, action: Any, arguments: Any) -> Any:
            try:
                return action(*arguments)
            except Exception:  # a damaged pickle may raise anything
                # All must go, or a new index could name an old file, made for other types.
                with suppress(OSError):
                    for path in Path(self.cache_path).glob(f"*.{twin.__qualname__}-*.nb[ic]"):
                        path.unlink(missing_ok=True)
                return None

    return ForgivingCache(twin)


# Ctrl-C must never land inside numba. It is imported, and it compiles and loads, in another thread,
# which an interrupt does not reach; and while machine code runs, an interrupt is held back.


@contextmanager
def _uncollected() -> Iterator[None]:
    """Put off collecting garbage, which would take a fifth of the compiler's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _machine_form(function: Any) -> Any:
    from numba import config

    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        return _plain(function)
    dispatcher = _dispatcher(function, nogil=True)
    # This is called for each new type of argument.
    dispatcher.compile = partial(in_own_thread, _uncollected()(dispatcher.compile))
    if function.__module__.startswith("kbin."):  # not a notebook's, which may be edited
        # numba watches only the file of this step, but those it calls may change too.
        dispatcher.py_func.__qualname__ = fingerprint(function)
        with suppress(RuntimeError):  # no folder can be written: compile in each process
            dispatcher._cache = _disk_cache(dispatcher.py_func)

    def step(*arguments: Any, **named: Any) -> Any:
        with InterruptsHeld():
            return dispatcher(*arguments, **named)

    return step


def _add_machine_form(function: Any) -> None:
    with _compiler_lock:
        if function not in _machine_code:
            _machine_code[function] = _machine_form(function)


def compiled(function: Any) -> Any:
    """The step as numba compiles it, kept on disk for later runs."""
    if function not in _machine_code:
        in_own_thread(_add_machine_form, function)
    return _machine_code[function]


# Work is counted in iterations of a plain inner loop, so that the same calls always compile the
# same steps, however busy the machine is. Loading numba takes about as long as `LOADING` of them.
# It is put off until all the steps together have that many to do, which never wastes more than the
# loading itself would. From then on, a step whose machine code is on disk is loaded as soon as it
# has had `LARGE` to do, over all its calls.
#
# Making machine code takes about `COMPILING` for each character of source. That is done for a job
# that would itself take longer, or once the step has had twice as much to do, in this process and
# in earlier ones. They leave a note of their work where the machine code would be.
#
# With `NUMBA_DISABLE_JIT=1`, everything runs as plain Python.


LOADING = 1_500_000
LARGE = 100_000
COMPILING = 700
_work_asked: Counter[Callable[..., Any]] = Counter()
_work_lock = threading.Lock()
_forced: list[bool] = []


def bulk_work(n_loops: int, length: int) -> int:
    """The work of this many loops over `every(length)`."""
    return n_loops * (15 + length // 100)


def _leave_note(note: Path, function: Any) -> None:
    if function not in _machine_code:
        with suppress(OSError), note.open("a") as file:
            print(_work_asked[function], file=file)


@cache
def _price(function: Any) -> tuple[int, int]:
    """The work of making a step's machine code, and what earlier processes did without it."""
    name, beside = fingerprint(function), Path(inspect.getfile(function)).parent / "__pycache__"
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or beside)
    note = folder / f"{name}.work"
    try:
        if any(folder.rglob(f"*.{name}-*.nbi")):
            return 0, 0
        folder.mkdir(parents=True, exist_ok=True)
        note.touch()
        earlier = sum(map(int, note.read_bytes().split()))
    except (OSError, ValueError):  # with no notes to go by, waiting might never end
        return 0, 0
    atexit.register(_leave_note, note, function)
    return COMPILING * len(_flat(function).text), earlier


def _pays(function: Any, work: int) -> bool:
    if _forced or function in _machine_code:
        return not _forced or _forced[-1]
    with _work_lock:
        done, loading = _work_asked[function], 0 if _machine_code else LOADING
        if done + work < LARGE or _work_asked.total() + work < loading:
            return False
        price, earlier = _price(function) if function.__module__.startswith("kbin.") else (0, 0)
    price += loading if price else 0
    return work >= price or earlier + done + work >= 2 * price


def worth_compiling(function: Any, work: int) -> bool:
    """Note that a step has this much more to do, and say whether it should now run compiled."""
    pays = _pays(function, work)
    if not _forced and function not in _machine_code:
        with _work_lock:
            _work_asked[function] += work
    return pays


def expect(function: Any, work: int) -> bool:
    """Compile a step now if a job's many calls of it will make that worth it, and say whether."""
    if pays := _pays(function, work):
        compiled(function)
    return pays


def maybe_compiled(function: Step, work: int) -> Step:
    """The step in the form that suits the work: plain if there is little, compiled if much."""
    checkpoint()
    if worth_compiling(function, work):
        return cast(Step, compiled(function))
    return cast(Step, _plain(function))


@contextmanager
def forced(*, compile: bool) -> Iterator[None]:
    """Within the block run every step compiled, or every step as plain Python."""
    _forced.append(compile)
    try:
        yield
    finally:
        _forced.pop()


# Machine code does not notice Ctrl-C, and the inner steps alone are compiled sooner than the whole.
# So the outer loops may stay in Python.


@cache
def stepwise(outer: Step, *inner: Any) -> Step:
    """A step as plain Python, except that wherever it comes to one of `inner`, that is compiled."""

    def form_of(function: Any) -> Any:
        if function in inner:
            return lambda *arguments: maybe_compiled(function, sys.maxsize)(*arguments)
        names = dict(function.__globals__)
        for name in function.__code__.co_names:
            if isinstance(names.get(name), FunctionType):
                names[name] = form_of(names[name])
        return FunctionType(function.__code__, names, None, function.__defaults__)

    return cast(Step, _plain(form_of(outer)))

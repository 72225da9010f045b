"""A flat step does what the step does, whatever its callees do with their names."""

import numpy as np
import pytest

from kbin.binning.coarse_to_fine import coarse_to_fine
from kbin.clustering.lloyd import descend
from kbin.support.compiling import add_at, either, every, only
from kbin.support.inlining import flatten

SHIFT = 10


def count_down(x, total):
    """Changes one parameter, and has a variable that its caller has too."""
    y = 0
    while x > 0:
        x, y = x - 1, y + x
    return y + total + SHIFT


def keeps_its_names(x, y):
    z = count_down(x, y + 1)
    return x, y, z


def minus(a, b):
    return a - b


def nests_one_liners(a, b):
    return minus(b, minus(a, b)) * minus(b, a)


def first_above(limit, x):
    for i in range(100):
        if i * x > limit:
            return i
    return -1


def calls_one_that_returns_early(x, y):
    found = first_above(y, x)
    return found + 1


def calls_one_twice(x, y):
    a = count_down(x, 0)
    b = count_down(y, a)
    return a, b


def scaled(x, factor=3, shift=0):
    y = x * factor
    return y + shift


def leaves_out_arguments(x, y):
    z = scaled(x, shift=y)
    return z + 1


def is_given_a_step(x, y, step=count_down):
    z = step(x, y)
    return z + 1


def bump(x):
    x[0] += 1
    return x[0]


def square(x):
    return x * x


def passes_on_a_call(x, y):
    return square(bump([x])) + square(y)


def clear(x):
    x[0] = 0


def returns_nothing_early(x, y):
    if x > y:
        return clear([x])
    return 7


def uses_helpers(x, y):
    numbers, totals = np.arange(x + 1), np.zeros(2)
    for i in every(len(numbers)):
        for at in only(i, numbers[i] > y):
            add_at(totals, numbers[at] % 2, either(numbers[at] > 4, 0.5, 2.0))
    return totals.tolist()


@pytest.mark.parametrize(
    ("step", "still_called"),
    [
        (keeps_its_names, set()),
        (nests_one_liners, set()),
        (calls_one_that_returns_early, {first_above}),
        (calls_one_twice, {count_down}),
        (leaves_out_arguments, {scaled}),
        (is_given_a_step, set()),
        (passes_on_a_call, {square, bump}),
        (returns_nothing_early, {clear}),
        (uses_helpers, set()),
    ],
)
def test_a_flat_step_gives_the_same(step, still_called):
    flat = flatten(step)
    assert set(flat.callees.values()) == still_called
    for x, y in np.random.default_rng(0).integers(0, 9, (30, 2)).tolist():
        assert flat.function(x, y) == step(x, y)


@pytest.mark.parametrize(
    ("step", "still_called"),
    [
        (descend, {"tally", "tally_numbers", "fill_empty"}),
        (coarse_to_fine, {"programme", "subdivide", "moments"}),
    ],
)
def test_the_large_steps_stay_nearly_flat(step, still_called):
    assert {callee.__name__ for callee in flatten(step).callees.values()} == still_called


def test_a_file_that_changed_under_a_running_program_is_not_compiled(tmp_path):
    path, names = tmp_path / "steps.py", {}
    exec(compile("def step(x):\n    return x\n", str(path), "exec"), names)
    path.write_text("def another(x):\n    return -x\n")
    with pytest.raises(ValueError, match="restart Python"):
        flatten(names["step"])


def test_a_variable_of_an_outer_function_is_refused():
    SHIFT = 1

    def shifted(x):
        return x + SHIFT

    with pytest.raises(ValueError, match="outer function"):
        flatten(shifted)

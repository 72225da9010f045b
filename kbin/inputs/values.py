"""A user's column as distinct values with their weights, and its special values set aside."""

from typing import Any, NamedTuple

import numpy as np

from kbin.binning.counting import (
    check_table_size,
    class_counts,
    count_whole,
    merge_repeats,
    sorted_with,
)
from kbin.binning.edges import tolerant_widths
from kbin.binning.precision import are_whole, as_single, as_written
from kbin.binning.summaries import POOLED_ROWS, Pools, pool_bins, summarise
from kbin.inputs.checks import as_weights, finite_values, one_column, sorted_finite
from kbin.inputs.targets import Target, as_target, with_event
from kbin.inputs.times import TimeScale, read_values, values_on
from kbin.support.arrays import Array, Floats, Ints
from kbin.support.jobs import parallel_map


def as_special(special: Any, time: TimeScale | None) -> tuple[float, ...]:
    """The special values as sorted numbers."""
    if special is None:
        return ()
    listed = list(special) if isinstance(special, set | frozenset) else special
    numbers = values_on(time, listed, "special").reshape(-1)
    if not np.isfinite(numbers).all():
        raise ValueError("special values must be finite. Missing cells are kept apart in any case.")
    return tuple(sorted({float(as_written(number)[0]) + 0.0 for number in numbers[:, None]}))


def stored_forms(value: float) -> list[float]:
    """A special value, and what single precision makes of it if it is a short decimal."""
    single = as_single(np.array([value]))
    is_changed = single[0] != value and as_written(single)[0] == value
    return [value, float(single[0])] if is_changed else [value]


def special_codes(numbers: Floats, special: tuple[float, ...]) -> Ints:
    """Each number's place among the special values, or -1."""
    codes = np.full(numbers.shape, -1)
    for code, value in enumerate(special):
        for form in stored_forms(value):
            codes[numbers == form] = code
    return codes


class WeightedRows(NamedTuple):
    """The rows that were merged into distinct values, if they had weights."""

    cells: Floats
    weights: Floats
    are_counts: bool  # whether a row stands for as many rows as it weighs

    def per_value(self) -> Floats:
        """The number of rows at each distinct value."""
        return _merged(self.cells, None)[1]


class DistinctValues(NamedTuple):
    """A column as the methods see it."""

    values: Floats  # distinct, finite, sorted and not special
    totals: Floats  # the total weight of each
    repeats: Floats  # how many observations that weight stands for
    time: TimeScale | None
    special: tuple[float, ...]
    classes: tuple[Any, ...]
    by_class: Floats | None  # each value's weight in each class, if there is a target
    set_aside: Floats | None  # the same for each special value, and lastly for the missing cells
    infinite: Floats | None  # the same for -inf and inf
    unit: float = 1.0  # the weight of one observation, if there is a target
    weighted: WeightedRows | None = None
    hidden_error: float = 0.0  # if the values are only stand-ins, for equal widths


def as_repeats(totals: Floats, weights: Floats) -> Floats:
    """Whole weights are repeats. Others are relative, and worth their effective sample size."""
    if are_whole(weights):
        return totals
    heaviest = weights.max()
    if weights.min() == heaviest:
        return np.rint(totals / heaviest)
    relative = weights / heaviest
    repeats: Floats = totals / heaviest * (relative.sum() / (relative @ relative))
    return np.maximum(repeats, np.finfo(float).tiny)


def row_counts(weights: Floats | None, target: Target | None) -> Floats | None:
    """The weights if they count rows: they are whole, and are no weights of the classes."""
    if weights is None or not are_whole(weights):
        return None
    if target:
        of_class = np.zeros(len(target.classes))
        of_class[target.codes] = weights
        if np.ptp(of_class) and (of_class[target.codes] == weights).all():
            return None
    return weights


LARGE_WEIGHT = 10


def weights_advice(column: DistinctValues) -> str | None:
    """A message if large whole weights seem to be a survey's, and no table of counts."""
    rows = column.weighted
    if rows is None or column.by_class is None or not are_whole(rows.weights):
        return None
    is_table = 1.5 * len(column.values) < len(rows.cells) == np.count_nonzero(column.by_class)
    if is_table or np.median(rows.weights) < LARGE_WEIGHT:
        return None
    return (
        "The weights are large whole numbers, and each counts as that many observations, so chance "
        "passes for evidence. If they are survey or class weights, divide them by their sum."
    )


def read_target(
    target: Any, rows: Any, n: int, weights: Floats | None, event: Any, name: str = "target"
) -> Target:
    """A class for each of the n `rows`. Of two classes, the event comes last."""
    found = as_target(target, rows, n, name)
    return with_event(found, event, row_counts(weights, found))


MAX_POOLED_BINS = 100  # more are sorted as quickly


def _pooled(column: Floats, k: Any) -> Pools | None:
    """Stand-ins for k equal widths, unless the values are better sorted."""
    if (
        len(column) < 2 * POOLED_ROWS
        or not isinstance(k, int | np.integer)
        or not 0 < k <= MAX_POOLED_BINS
    ):
        return None
    ends = np.array([*parallel_map(lambda end: end.reduce(column), [np.fmin, np.fmax])])
    if not 1e-100 < np.abs(ends).max() < 1e100 or ends[0] == ends[1]:
        return None
    some = sorted_finite(np.append(ends, column[:: len(column) // 100]))
    may_be_decimals = as_written(some) is not some
    return None if may_be_decimals else pool_bins(column, tolerant_widths(ends, int(k)))


def _merged(column: Floats, weights: Floats | None, widths: Any = None) -> Pools:
    """The distinct values and their total weights. Without weights, some may be missing."""
    if not len(column):
        return Pools(column, column)
    if counted := count_whole(column, weights):
        return Pools(*counted)
    if weights is not None:
        return Pools(*merge_repeats(*sorted_with(column, weights)))
    if pools := _pooled(column, widths):
        return pools
    ordered = sorted_finite(column)
    return Pools(*merge_repeats(ordered, np.ones(len(ordered))))


def _set_aside(
    column: Floats, codes: Ints, n_special: int, weights: Floats | None, target: Target | None
) -> tuple[Floats, Floats]:
    """By class, the weight of each special value and of the missing cells; and of -inf and inf."""
    rows = np.flatnonzero((codes >= 0) | ~np.isfinite(column))
    cells, table = column[rows], np.zeros((n_special + 3, len(target.classes) if target else 1))
    kinds = np.select(
        [np.isnan(cells), cells == -np.inf, cells == np.inf], [-3, -2, -1], codes[rows]
    )
    places: Any = kinds, target.codes[rows] if target else 0
    np.add.at(table, places, 1 if weights is None else weights[rows])
    return table[:-2], table[-2:]


def _used_rows(column: Floats, weights: Floats | None) -> Array:
    used = np.isfinite(column) if weights is None else np.isfinite(column) & (weights > 0)
    if not used.any():
        finite_values(column)  # if x itself is at fault, this says how
        raise ValueError("weights are zero for all the finite values of x.")
    return used


def read_column(
    x: Any,
    weights: Any = None,
    special: Any = None,
    target: Any = None,
    as_stored: bool = False,
    event: Any = None,
    widths: Any = None,
) -> DistinctValues:
    """Check a column and what comes with it, and merge its repeats.

    Single precision is read as the decimals that it stands for, unless `as_stored`.
    If only so many equal `widths` are wanted, a few values may stand in for all.
    """
    numbers, time = read_values(x)
    column, special = one_column(numbers), as_special(special, time)
    by_class = aside = infinite = None
    hidden = 0.0
    if weights is not None:
        weights = as_weights(weights, len(column), rows=x)
    if target is not None and not isinstance(target, Target):
        target = read_target(target, x, len(column), weights, event)
    elif event is not None:
        raise ValueError("event names a class of the target, so give target too.")
    unit, are_counts = 1.0, row_counts(weights, target) is not None
    if target and weights is not None:
        positive = weights[weights > 0]
        unit = float(positive.sum() / as_repeats(positive, positive).sum())
    sets_aside = special or target or np.isinf(column).any()
    if weights is not None or sets_aside or not len(column):
        used = _used_rows(column, weights)
        if sets_aside:
            check_table_size(0, len(target.classes) if target else 1)
            codes = special_codes(column, special)
            aside, infinite = _set_aside(column, codes, len(special), weights, target)
            used &= codes < 0
        if not used.all():
            column, weights = column[used], None if weights is None else weights[used]
            target = target and target._replace(codes=target.codes[used])
    if target and len(column):
        values, by_class = class_counts(column, target.codes, weights)
        if absent := len(target.classes) - by_class.shape[1]:
            by_class = np.pad(by_class, ((0, 0), (0, absent)))
        totals = by_class.sum(axis=1)
    else:
        values, totals, hidden = _merged(column, weights, widths)
    repeats = totals if weights is None else as_repeats(totals, weights)
    values = as_written(values) if len(values) and not as_stored else values
    classes = target.classes if target else ()
    rows = None if weights is None else WeightedRows(column, weights, are_counts)
    fields = values, totals, repeats, time, special, classes, by_class, aside, infinite, unit, rows
    return DistinctValues(*fields, hidden)


def pooled_values(column: DistinctValues, cuts: Ints) -> DistinctValues:
    """The column with one value, their mean, for all those between each two cuts."""
    totals, means, _, _ = summarise(column.values, column.totals, cuts)
    repeats = np.add.reduceat(column.repeats, cuts[:-1])
    by_class = None if column.by_class is None else np.add.reduceat(column.by_class, cuts[:-1])
    return column._replace(values=means, totals=totals, repeats=repeats, by_class=by_class)


def with_infinite(table: Floats, column: DistinctValues) -> Floats:
    """A table with a row for each value or bin, and the infinite cells added to its end rows."""
    if column.infinite is None or not column.infinite.any():
        return table
    table = table.copy(order="K")
    np.add.at(table, [0, -1], column.infinite)
    return table


def bin_fields(column: DistinctValues, cuts: Ints) -> dict[str, Any]:
    """The fields of a `Bins` that follow from its cuts. A centre needs a finite value."""
    counts, centers, errors, _ = summarise(column.values, column.totals, cuts)
    filled = counts > 0
    centers[~filled] = np.nan
    fields = {
        "centers": centers,
        "counts": counts,
        "sse": sum(errors.tolist(), column.hidden_error),
    }
    if column.set_aside is not None and column.infinite is not None:
        np.add.at(counts, [0, -1], column.infinite.sum(axis=1))
        fields["centers"] = np.append(centers, column.special)
        fields["counts"] = np.append(counts, column.set_aside[:-1].sum(axis=1))
        if column.classes:
            table = np.zeros((len(counts), len(column.classes)))
            if column.by_class is not None:
                table[filled] = np.add.reduceat(column.by_class, cuts[:-1][filled])
            fields["class_counts"] = np.vstack([with_infinite(table, column), column.set_aside])
            fields["padding"] = (column.unit / 2,) * 2
    return fields | {"special": column.special, "time": column.time, "classes": column.classes}

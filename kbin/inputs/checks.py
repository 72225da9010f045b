"""Users' numbers and parameters, checked once at the boundary."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from kbin.support.arrays import Array, Floats
from kbin.support.jobs import parallel_map, spare_threads

MIN_ROWS = 5  # a category or a cluster of fewer observations could identify them

# Anything array-like becomes 64-bit floats with NaN for missing. What would change on the way, or
# is no number, is refused by name.


_NOT_NUMBERS = {"U": "text", "S": "text", "T": "text", "M": "dates", "m": "durations"}


def _from_integers(array: Array, name: str) -> Floats:
    """Whole numbers as floats, refusing those that a float would change."""
    if array.size and max(int(array.max()), -int(array.min())) > 2**53:
        for value in map(int, array[(array > 2**53) | (array < -(2**53))]):
            if value.bit_length() > 1023 or int(float(value)) != value:
                raise ValueError(
                    f"{name} holds the integer {value}, too large for a float to keep exactly "
                    "(over 2**53). Subtract an offset, or convert to float to accept rounding."
                )
    return array.astype(np.float64)


def _from_objects(array: Array, name: str) -> Floats:
    """Python objects as floats, with NaN for None, pd.NA and masked cells."""
    import pandas as pd

    if pd.api.types.infer_dtype(array.reshape(-1), skipna=False) == "floating":
        return array.astype(np.float64)
    present = ~pd.isna(array)
    cells = array[present]
    for kind in set(map(type, cells)):
        if not issubclass(kind, Real | Decimal | np.bool_) or kind is np.timedelta64:
            example = next(cell for cell in cells if type(cell) is kind)
            what = "text" if isinstance(example, str | bytes) else f"a {kind.__name__}"
            raise TypeError(f"{name} must hold numbers, but it holds {what}: {example!r}.")
    numbers = np.full(array.shape, np.nan)
    numbers[present] = cells
    large = array[np.abs(numbers) >= 2**53]
    _from_integers(np.array([int(v) for v in large if isinstance(v, Integral)], object), name)
    return numbers


def _cells(x: Any) -> Any:
    """The Python objects in a column of pandas, polars or pyarrow, or in a polars frame."""
    for method in ("to_list", "to_pylist", "rows"):
        if hasattr(type(x), method):
            return getattr(x, method)()
    return x


def check_collected(data: Any, name: str) -> None:
    """Refuse a query that has not been run, such as a LazyFrame or a DuckDB relation."""
    for sign, call in (("collect", "collect()"), ("fetchdf", "df()")):
        if hasattr(type(data), sign):
            call = "toPandas()" if hasattr(type(data), "toPandas") else call
            raise TypeError(
                f"{name} is a {type(data).__name__} whose rows have not been fetched. "
                f"Run .{call} to collect it first."
            )


def as_numbers(x: Any, name: str = "x") -> Floats:
    """Any array-like of numbers as a float array of the same shape, with NaN where missing."""
    check_collected(x, name)
    if isinstance(x, np.ma.MaskedArray):
        numbers = np.full(x.shape, np.nan)
        numbers[~np.ma.getmaskarray(x)] = as_numbers(x.compressed(), name)
        return numbers
    array = np.asarray(x)
    kind = array.dtype.kind
    if kind == "f":
        converted = "float" not in str(getattr(x, "dtype", "")).lower()
        if converted and (np.abs(array) >= 2.0**53).any():
            # NumPy may have rounded large integers that stood beside floats or missing cells.
            return _from_objects(np.array(_cells(x), dtype=object), name)
        return array.astype(np.float64, copy=False)
    if kind in "iub":
        return _from_integers(array, name)
    if kind == "O":
        return _from_objects(array, name)
    what = _NOT_NUMBERS.get(kind, f"values of type {array.dtype}")
    raise TypeError(f"{name} must hold numbers, but it holds {what}. Convert it to numbers first.")


def as_column(x: Any, name: str = "x") -> Floats:
    """One column of numbers as a flat float array, with NaN where missing."""
    return one_column(as_numbers(x, name), name)


def one_column(numbers: Floats, name: str = "x") -> Floats:
    """The numbers as a flat array, if they are one column."""
    if numbers.ndim != 1 and numbers.shape[1:] != (1,):
        raise ValueError(f"{name} must be one column of numbers, but has shape {numbers.shape}.")
    return numbers.reshape(-1)


def aligned(values: Any, rows: Any, name: str) -> Any:
    """One value a row, in the order of the rows: by index, if both come from pandas."""
    if not (hasattr(values, "iloc") and hasattr(rows, "iloc")):
        return values
    if values.index.equals(rows.index):
        return values
    if not values.index.is_unique or not rows.index.isin(values.index).all():
        raise ValueError(
            f"The index of {name} does not match that of the data. Give it the same index, "
            "or pass its .to_numpy() to match them by position."
        )
    return values.reindex(rows.index)


def as_weights(weights: Any, n: int, name: str = "weights", rows: Any = None) -> Floats:
    """n weights that are finite, not negative and not all zero, in the order of the `rows`."""
    numbers = as_column(aligned(weights, rows, name), name).copy()
    if len(numbers) != n:
        raise ValueError(f"{name} has length {len(numbers)}, but {n} are needed.")
    if not np.isfinite(numbers.sum()):
        raise ValueError(f"{name} must be finite, with no NaN or missing value.")
    if (numbers < 0).any():
        raise ValueError(f"{name} must not be negative, but one is {numbers.min():g}.")
    if not numbers.any():
        raise ValueError(f"{name} are all zero: at least one weight must be positive.")
    return numbers


def as_count(value: Any, name: str) -> int:
    """A whole number of at least 1."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1:
        raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)


def check_not_negative(value: Any, name: str) -> None:
    """Refuse all but one number that is zero or more."""
    number = as_numbers(value, name)
    if number.ndim or not number >= 0:
        raise ValueError(f"{name} must be zero or more, not {value!r}.")


def check_choice(value: Any, choices: Any, name: str) -> None:
    """Refuse a value that is not one of the choices."""
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def as_names(names: Any, k: int, each: str) -> list[Any]:
    """k different names, one for each bin or cluster."""
    if isinstance(names, set | frozenset | Mapping):
        kind = type(names).__name__
        raise ValueError(f"names must be in order, from {each} 0: a list, not a {kind}.")
    chosen = list(names)
    if isinstance(names, str) or not len(set(chosen)) == len(chosen) == k:
        raise ValueError(f"names must be {k} different names, one a {each}, not {names!r}.")
    return chosen


def finite_values(column: Floats, name: str = "x") -> Floats:
    """The column without its missing and infinite values. Something must be left."""
    if not len(column):
        raise ValueError(f"{name} is empty: there is nothing to bin.")
    finite = np.isfinite(column)
    if finite.all():
        return column
    if not finite.any():
        raise ValueError(f"{name} has no finite value: all are missing or infinite.")
    return column[finite]


LONG_SORT = 2_000_000  # values, whose lower and upper halves are worth a thread each


def sorted_finite(column: Floats, name: str = "x") -> Floats:
    """A sorted copy of the finite values."""
    if len(column) > LONG_SORT and spare_threads():
        ordered, middle = np.partition(column, len(column) // 2), len(column) // 2
        list(parallel_map(np.ndarray.sort, [ordered[:middle], ordered[middle:]]))
    else:
        ordered = np.sort(column)  # -inf goes first; inf and NaN go last
    if len(ordered) and -np.inf < ordered[0] <= ordered[-1] < np.inf:
        return ordered
    return finite_values(ordered, name)

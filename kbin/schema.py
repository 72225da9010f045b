"""What a fitted model knows of the columns: how to turn rows into arrays, and centres back into the
user's values.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from kbin.clustering.table import TIE, Centres, Table, table_distances
from kbin.inputs.coding import code_columns, codes_for
from kbin.inputs.columns import numeric_columns, positions_of
from kbin.inputs.tables import InputTable
from kbin.support.arrays import Array, Floats, Ints


def slot_offsets(categories: list[list[Any]]) -> Ints:
    """Where each attribute begins in a count table. Each has a spare slot, for the unseen."""
    return np.cumsum([0, *(len(found) + 1 for found in categories)])


def by_column(slots: Array, offsets: Array) -> list[Array]:
    """Count tables or chances, split into each column's own, without its spare slot."""
    return [part[..., :-1] for part in np.split(slots, offsets[1:], axis=-1)[:-1]]


@dataclass
class Schema:
    """What a fit learned of the columns: all that turns a table into arrays, and back."""

    names: list[Hashable]
    named: bool  # whether the names are the user's, and not just positions
    is_categorical: list[bool]
    feature_weights: list[float]
    left_out: list[int]  # the columns that take no part: never read, and in no list below
    categories: list[list[Any]]  # of each categorical column; None is "missing"
    n_forgotten: list[int] | None  # how many rare categories each has lost, once any may have
    shifts: list[Any]  # a number is held as (value - shift) / scale; None if none was ever seen
    scales: list[float]
    deviations: list[float]  # its standard deviation, in the user's unit
    limits: list[float | None]  # a scaled number is clipped to this, either side of 0
    gap_costs: list[float]  # the squared difference that stands in for a missing number
    gamma: float | None  # the cost of a mismatch; None in a model that measures no distance
    levels: list[list[Any]] | None = None  # of each numeric column, if any holds ordered categories
    skips_missing: bool = False  # whether a missing category is no evidence, or else a category

    @property
    def categorical(self) -> list[int]:
        """The positions of the categorical columns that take part."""
        return positions_of(self.is_categorical, True, self.left_out)

    @property
    def numeric(self) -> list[int]:
        """The positions of the numeric columns that take part."""
        return positions_of(self.is_categorical, False, self.left_out)

    def levels_of(self, j: int) -> list[Any]:
        """The levels whose ranks, from 1, are numeric column j. Plain numbers have none."""
        return self.levels[j] if self.levels else []

    def level_near(self, j: int, rank: float) -> Any:
        """The level nearest to a mean rank, or None for NaN."""
        levels = self.levels_of(j)
        return None if np.isnan(rank) else levels[int(np.clip(rank + 0.5, 1, len(levels))) - 1]

    def with_categories(self, wanted: list[list[Any]]) -> "Schema":
        """The schema with only these categories, and a count of those that it has lost."""
        kept = [list(dict.fromkeys(some)) for some in wanted]
        lost = [len(found) - len(few) for found, few in zip(self.categories, kept, strict=True)]
        return replace(self, categories=kept, n_forgotten=lost)

    def is_answer(self, categories: list[list[Any]]) -> Array:
        """For each slot of a count table of these categories, whether it is evidence."""
        slots = [value for found in categories for value in [*found, "spare"]]
        return np.array([value is not None or not self.skips_missing for value in slots], bool)

    def scaled(self, numbers: Floats) -> Floats:
        """Scale and clip numeric columns in place."""
        with np.errstate(over="ignore"):  # what overflows is clipped
            numbers -= np.array(self.shifts, float)[:, None]
            numbers /= np.array(self.scales)[:, None]
        return self.clipped(numbers)

    def clipped(self, numbers: Floats) -> Floats:
        """Clip scaled columns in place."""
        for column, limit in zip(numbers, self.limits, strict=True):
            if limit is not None:
                column.clip(-limit, limit, out=column)
        return numbers

    def table(self, codes: Array, offsets: Ints, numbers: Floats, weights: Floats) -> Table:
        """Coded and scaled columns as a Table."""
        importance = np.array(self.feature_weights, float)
        costs: Array = importance[self.categorical] * (1 if self.gamma is None else self.gamma)
        if not self.numeric and costs.sum() <= 255 and not (costs % 1).any():
            costs = costs.astype(np.uint8)  # distances fit in a byte: many compare at once
        return Table(codes, numbers, weights, offsets, costs, importance[self.numeric])

    def matched(self, given: InputTable, model: str) -> InputTable:
        """The columns of new rows that are needed, under their fitted names."""
        needed = self.names
        if self.named and given.named:
            needed = [name for at, name in enumerate(needed) if at not in self.left_out]
        return given.matched(needed, self.named, model)

    def code(self, given: InputTable, model: str) -> tuple[Table, list[list[Any]]]:
        """New rows as a Table, and the categories that its own codes stand for."""
        given = self.matched(given, model)
        position = {name: at for at, name in enumerate(given.names)}
        categorical = [position[self.names[at]] for at in self.categorical]
        numeric = [position[self.names[at]] for at in self.numeric]
        codes, categories = code_columns(given, categorical)
        numbers = self.scaled(numeric_columns(given.frame, numeric, self.levels))
        table = self.table(codes, slot_offsets(categories), numbers, np.ones(given.n_rows))
        return table, categories

    def missing_costs(self, table: Table) -> Floats:
        """What each row's missing numbers add to its distance from every centre alike."""
        total = np.zeros(table.n_rows)
        for column, cost in zip(table.numbers, table.square_costs * self.gap_costs, strict=True):
            total[np.isnan(column)] += cost
        return total

    def blank_rows(self, table: Table, categories: list[list[Any]]) -> Ints:
        """The rows in which nothing is known. Where missing matches, that takes a number."""
        telling = np.flatnonzero(self.gap_costs)
        if not len(telling) and not (self.skips_missing and len(table.codes)):
            return telling
        rows = np.arange(table.n_rows)
        for j in telling:
            rows = rows[np.isnan(table.numbers[j, rows])]
        for codes, found in zip(table.codes, categories, strict=True):
            rows = rows[codes[rows] == codes_for([None], found)[0]]
        return rows


def decode_modes(modes: Array, categories: list[list[Any]]) -> list[list[Any]]:
    """For each categorical column, the centres' categories in the user's values."""
    return [[found[code] for code in row] for row, found in zip(modes, categories, strict=True)]


def encode_centres(
    modes: list[list[Any]], means: Floats, table: Table, categories: list[list[Any]]
) -> Centres:
    """Centres in a table's own codes. A category that the table lacks matches no record."""
    codes = [codes_for(row, found) for row, found in zip(modes, categories, strict=True)]
    return Centres(np.array(codes, table.codes.dtype).reshape(-1, means.shape[1]), means)


def user_centres(schema: Schema, modes: list[list[Any]], means: Floats) -> pd.DataFrame | Array:
    """Centres in the user's column order, values and units: a frame if the input was one."""
    columns: dict[int, Any] = {
        at: row if len(set(map(type, row))) == 1 else pd.Series(row, dtype=object)
        for at, row in zip(schema.categorical, modes, strict=True)
    }
    for j, at in enumerate(schema.numeric):
        shift = np.float64(schema.shifts[j])
        values = shift + means[j] * schema.scales[j]
        columns[at] = pd.Series(np.where(abs(values) < 1e-11 * abs(shift), 0, values))  # no -0.0
        if levels := schema.levels_of(j):
            nearest = [schema.level_near(j, rank) for rank in columns[at]]
            columns[at] = pd.Series(nearest, dtype=pd.CategoricalDtype(levels, ordered=True))
    for at in schema.left_out:
        columns[at] = pd.Series([None if schema.is_categorical[at] else np.nan] * means.shape[1])
    centres = pd.DataFrame(dict(sorted(columns.items()))).set_axis(schema.names, axis=1)
    if schema.named:
        return centres
    return centres.to_numpy(dtype=None if centres.dtypes.nunique() == 1 else object, copy=True)


# Where nothing is clipped, z = 1e18 has the same squared difference from every mean m, to all the
# digits of a float. With e for the column's outermost mean on the side of z,
#     (z - m)² = (e - m)² + 2(z - e)(e - m) + (z - e)².
# The last term is the same for every centre. Without it the order stays, and no digits are lost.
FAR = 1000  # standard deviations beyond the means
MAX_SCALED = 1e150  # a scaled number counts as no more, so that no product overflows


def far_bounds(schema: Schema, means: Floats) -> dict[int, float]:
    """For each numeric column that is not clipped, the size past which a scaled number is far."""
    return {
        j: float(np.abs(means[j]).max() + FAR * schema.deviations[j] / schema.scales[j])
        for j, limit in enumerate(schema.limits)
        if limit is None
    }


def relabel_far_rows(labels: Array, schema: Schema, table: Table, centres: Centres) -> None:
    """Put right, in place, the labels of the rows that hold a far number."""
    bounds = far_bounds(schema, centres.means)
    found = [np.flatnonzero(np.abs(table.numbers[j]) > bound) for j, bound in bounds.items()]
    if not any(map(len, found)):
        return
    rows = np.unique(np.concatenate(found))
    table = table.take(rows)
    excess = np.zeros_like(table.numbers)
    for j, bound in bounds.items():
        column, means = table.numbers[j], centres.means[j]
        far = np.abs(column) > bound
        outermost = column[far].clip(means.min(), means.max())
        excess[j, far] = column[far].clip(-MAX_SCALED, MAX_SCALED) - outermost
        column[far] = outermost
    least = np.full(len(rows), np.inf)
    for c in range(centres.k):
        distances = table_distances(table, centres.modes[:, c], centres.means[:, c])
        differences = table.numbers - centres.means[:, [c]]
        distances += np.nansum(2 * table.square_costs[:, None] * excess * differences, axis=0)
        labels[rows[distances * TIE < least]] = c
        least = np.minimum(least, distances)

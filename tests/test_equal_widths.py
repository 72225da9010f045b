"""Equal widths of a long column, which is pooled, are those that sorting it would give."""

import numpy as np
import pandas as pd
import pytest

from kbin import Binner, find_bins
from kbin.inputs import values
from kbin.inputs.checks import LONG_SORT, sorted_finite
from kbin.support.jobs import job

N = 300_001  # enough to pool, and no whole number of pieces
rng = np.random.default_rng(0)
SKEWED = rng.lognormal(size=N)
COLUMNS = {
    "skewed": SKEWED,
    "in order": np.sort(SKEWED),
    "offset": 1e12 + SKEWED,
    "few digits to spare": 1e14 + 9 * rng.random(N),
    "far apart": rng.random(N) + rng.choice([0, 1e14], N),
    "on the edges": rng.integers(0, 71, N) / 10,
    "single precision": SKEWED.astype(np.float32),
    "large and whole": rng.integers(0, 10**9, N),
    "one far value": np.append(SKEWED, 1e15),
    "gaps": np.where(rng.random(N) < 0.1, rng.choice([np.nan, np.inf, -np.inf], N), SKEWED),
    "mostly missing": np.append(np.full(N, np.nan), [0.1, 0.25, 0.7]),
    "dates": pd.Timestamp("2020") + pd.to_timedelta(SKEWED, "D"),
}


@pytest.mark.parametrize("options", [{"k": 1}, {"k": 7}, {"k": 70, "min_size": 0.01}])
@pytest.mark.parametrize("name", COLUMNS)
def test_pooling_changes_no_bin(name, options, both_ways, monkeypatch):
    x = COLUMNS[name]
    assert len(values.read_column(x, widths=options["k"]).values) <= 3 * options["k"]
    pooled = find_bins(x, method="width", **options)
    monkeypatch.setattr(values, "MAX_POOLED_BINS", 0)
    exact = find_bins(x, method="width", **options)
    assert pooled.edges.tolist() == exact.edges.tolist()
    assert pooled.counts.tolist() == exact.counts.tolist()
    assert pooled.centers == pytest.approx(exact.centers, rel=1e-12)
    assert pooled.sse == pytest.approx(exact.sse, rel=1e-4 if "min_size" in options else 1e-9)


def test_decimals_in_single_precision_give_the_same_bins():
    x = rng.integers(0, 71, N) / 10
    found, wanted = (find_bins(each, 7, "width") for each in (x.astype(np.float32), x))
    assert found.edges.tolist() == wanted.edges.tolist() == [1, 2, 3, 4, 5, 6]
    assert found.centers == pytest.approx(wanted.centers, rel=1e-12)


def test_the_binner_pools_without_special_values():
    x = np.append(SKEWED, [-99] * 5)
    bins = Binner(k=4, method="width", special=[-99]).fit(pd.DataFrame({"x": x})).bins_["x"]
    assert bins.counts.tolist() == [*np.histogram(SKEWED, 4)[0], 5]


def test_two_threads_sort_as_one_does():
    x = rng.normal(size=LONG_SORT + 1)
    x[rng.random(len(x)) < 0.6] = np.nan
    x[:2] = np.inf, -np.inf
    with job("sorting", n_jobs=2):
        assert np.array_equal(sorted_finite(x), np.sort(x[np.isfinite(x)]))

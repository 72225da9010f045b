"""Optimal bins against the exact optimum, in rational arithmetic."""

from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
import pytest

from kbin import datasets, find_bins
from kbin.binning.any_scale import optimal_cuts
from kbin.binning.programme import anywhere, programme
from kbin.binning.summaries import summarise
from kbin.finding import weighted_values
from kbin.support.compiling import compiled, forced


def exact_errors(values, weights):
    """error(a, b): the squared error of values[a:b], as a Fraction."""
    pairs = [(Fraction(v), Fraction(w)) for v, w in zip(values, weights, strict=True)]
    count, total, squares = ([0, *accumulate(w * v**p for v, w in pairs)] for p in range(3))
    return lambda a, b: squares[b] - squares[a] - (total[b] - total[a]) ** 2 / (count[b] - count[a])


def exact_optimum(error, n, k):
    errors = {(a, b): error(a, b) for b in range(1, n + 1) for a in range(b)}
    best = {b: errors[0, b] for b in range(1, n + 1)}
    for c in range(2, k + 1):
        best = {b: min(best[a] + errors[a, b] for a in range(c - 1, b)) for b in range(c, n + 1)}
    return best[n]


def awkward(rng, n):
    """Groups at mixed offsets and scales, with ties, sentinels and sometimes weights."""
    groups = []
    for _ in range(rng.integers(1, 4)):
        size = rng.integers(2, n)
        shapes = [rng.random(size), rng.lognormal(0, 3, size), rng.integers(0, size, size)]
        shape = [*shapes, np.arange(size), rng.normal(size=size)][rng.integers(5)]
        offset = rng.choice([0, 0, 0, 1e5, -1.7e9, 1e10, 1e15])
        groups.append(offset + shape * rng.choice([1, 1, 1, 1e-9, 1e-3, 1e6]))
    x = np.concatenate(groups) * rng.choice([1, 1, 1e-200, 1e250])
    sentinels = rng.choice([-9999, -1e12, 9.97e36, 1e300, -1.797e308], rng.integers(0, 3))
    x = np.concatenate([x, np.repeat(sentinels, rng.integers(1, 4))])
    weights = [None, None, rng.integers(1, 1000, len(x)), 10 ** rng.uniform(-6, 6, len(x))]
    return x, weights[rng.integers(4)]


@pytest.mark.parametrize("seed", range(150))
def test_the_exact_optimum_is_reached(seed):
    rng = np.random.default_rng(seed)
    x, weights = awkward(rng, 45)
    values, totals = weighted_values(x, weights)
    k = min(int(rng.integers(2, 8)), len(values))
    with forced(compile=True):
        bins = find_bins(x, k, weights=weights)
    with forced(compile=False):
        assert find_bins(x, k, weights=weights) == bins
    cuts = np.searchsorted(bins.assign(values), np.arange(k + 1))
    error = exact_errors(values, totals)
    ours, best = sum(error(a, b) for a, b in pairwise(cuts)), exact_optimum(error, len(values), k)
    assert ours <= best * (1 + Fraction(1, 10**9))
    if 1e-290 < best < 1e300:
        assert bins.sse == pytest.approx(float(best), rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(60))
def test_many_rounds_of_refinement_match_the_whole_programme(seed):
    rng = np.random.default_rng(seed)
    x, weights = awkward(rng, 8000)
    values, totals = weighted_values(x, weights)
    with np.errstate(over="ignore"):  # the whole programme needs values that can be squared
        values = np.clip(values / np.abs(values[len(values) // 2] or 1), -1e100, 1e100)
    keep = (np.abs(values) < 1e100) & (np.diff(values, prepend=-np.inf) > 1e-100)
    values, totals = values[keep], totals[keep]
    k = min(int(rng.choice([2, 3, 5, 8, 20, 64])), len(values))
    whole = compiled(programme)(values, totals, *anywhere(len(values), k))[1]
    with forced(compile=True):
        cuts = optimal_cuts(values, totals, k)
    assert (np.diff(cuts) > 0).all()
    ours, best = (summarise(values, totals, found).errors.sum() for found in (cuts, whole))
    assert ours == pytest.approx(best, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("table", "column", "counts", "sse"),
    [
        ("galton_heights", "height", [257, 374, 303], 1880.9726),
        ("old_faithful", "eruption_minutes", [98, 174], 35.7481),
    ],
)
def test_reference_values(table, column, counts, sse):
    bins = find_bins(datasets.load(table)[column], len(counts))
    assert bins.counts.tolist() == counts
    assert bins.sse == pytest.approx(sse, abs=1e-4)


@pytest.mark.parametrize("groups", [1, 2, 3, 6, 12])
@pytest.mark.parametrize("unit", [1, 1e-200, 1e250])
def test_bic_counts_separate_groups(groups, unit):
    rng = np.random.default_rng(groups)
    x = rng.normal(size=900) + 10 * rng.integers(groups, size=900)
    assert find_bins(x * unit, "bic").k == find_bins(x.round() * unit, "bic").k == groups


def test_too_many_bins_are_refused():
    with pytest.raises(ValueError, match="limited to k = 5,000"):
        find_bins(np.arange(20_000), 6000)


def test_vanishing_weights_leave_no_bin_empty():
    for seed in range(1000, 1300):
        rng = np.random.default_rng(seed)
        x = np.unique(awkward(rng, 35)[0])
        with forced(compile=True):
            bins = find_bins(x, min(8, len(x)), weights=10 ** rng.uniform(-300, 0, len(x)))
        assert set(bins.assign(x)) == set(range(bins.k))


@pytest.mark.parametrize(("share", "step"), [(0.9, 50), (0.9, 200), (0.5, 100), (0.99, 50)])
@pytest.mark.parametrize("groups", [1, 2])
def test_bic_is_not_swayed_by_heaps_on_round_numbers(groups, share, step):
    rng = np.random.default_rng(0)
    x = rng.normal(1000, 300, 5000) + 3000 * rng.integers(groups, size=5000)
    heaped = np.where(rng.random(5000) < share, step * np.round(x / step), x.round())
    with forced(compile=True):
        assert find_bins(heaped, "bic").k == groups


@pytest.mark.parametrize(("means", "sd"), [([0, 10, 1000], 1), ([0, 10, 20, 30, 40], 0.4)])
def test_bic_does_not_take_groups_for_heaps(means, sd):
    rng = np.random.default_rng(0)
    assert find_bins(rng.normal(rng.choice(means, 900), sd).round(), "bic").k == len(means)


def test_bic_with_shares_for_weights():
    x = datasets.load("old_faithful")["eruption_minutes"]
    assert find_bins(x, "bic", weights=np.full(len(x), 1 / len(x))).k == 2
    shares = x.value_counts(normalize=True)
    assert find_bins(shares.index, "bic", weights=shares).k == 2


def test_bic_says_when_it_stops_at_its_limit():
    x = np.random.default_rng(0).normal(np.repeat(np.arange(20) * 100, 20))
    with pytest.warns(UserWarning, match="limit of 20"), forced(compile=True):
        assert find_bins(x, "bic").k == 20

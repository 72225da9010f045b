"""Targets, least sizes, special values, given edges and times, through every way out."""

import pickle
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from pathlib import Path

import duckdb
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from matplotlib.text import Text

from kbin import Binner, Bins, datasets, find_bins
from kbin.binning import least_size

METHODS = ["optimal", "kmeans", "width", "frequency", "entropy"]
CREDIT = datasets.load("german_credit")
BAD = CREDIT["class"] == "bad"
DAYS = pd.Series(pd.to_datetime(["2024-01-01", "2024-01-03", "2024-06-01", "2024-06-05", None]))
SAVED = Path(__file__).parent / "saved"


def selected(columns, table, dialect):
    query = f"SELECT {columns} FROM t"
    if dialect == "duckdb":
        with duckdb.connect() as db:
            return db.register("t", pa.Table.from_pandas(table)).sql(query).df()
    with closing(sqlite3.connect(":memory:")) as db:
        table.to_sql("t", db)
        return pd.read_sql(query, db)


def check_ways_out(bins, x, dialects=("sqlite", "duckdb")):
    codes = bins.assign(x)
    assert np.bincount(codes[codes >= 0], minlength=bins.k).tolist() == bins.counts.tolist()
    assert pd.Categorical(bins.cut(x)).codes.tolist() == codes.tolist()
    assert bins.to_frame()["label"].tolist()[: bins.k] == list(bins.labels)
    for again in (Bins.from_json(bins.to_json()), pickle.loads(pickle.dumps(bins))):
        assert repr(again) == repr(bins)
        assert again.assign(x).tolist() == codes.tolist()
    for dialect in dialects:
        found = selected(bins.to_sql("x", dialect=dialect), pd.DataFrame({"x": x}), dialect)
        assert found.iloc[:, 0].astype(float).fillna(-1).tolist() == codes.tolist()


@pytest.mark.parametrize("method", METHODS)
def test_special_values_and_gaps_leave_the_other_bins_as_they_were(method):
    x = CREDIT["age"].astype(float) - 30
    x[:40], x[40:70] = -999, np.nan
    ordinary = x.notna() & ~x.isin([-999, 0])
    bins = find_bins(x, 5, method, target=BAD, min_size=0.1, special=[0, -999, 7777])
    plain = find_bins(x[ordinary], 5, method, target=BAD, min_size=0.1)
    assert bins.labels == (*plain.labels, "-999", "0", "7777")
    assert plain.counts.min() >= 0.1 * ordinary.sum()
    check_ways_out(bins, x, ("sqlite", "duckdb", None))
    classes = pd.crosstab(bins.assign(x), BAD)
    table = bins.to_frame().loc[classes.index]
    np.testing.assert_allclose(table["rate"], classes[True] / classes.sum(axis=1))
    np.testing.assert_allclose(table["woe"], np.log(classes[False] / 700 / (classes[True] / 300)))


def test_a_special_decimal_is_found_in_single_precision():
    x = np.array([-999.9, 1.1, 2.2, 8.8], np.float32)
    bins = find_bins(x, 2, special=[-999.9])
    assert bins.counts.tolist() == [2, 1, 1]
    check_ways_out(bins, x)
    check_ways_out(Bins.from_edges([1.1], x), x)


def test_a_column_of_special_values_alone():
    with pytest.warns(UserWarning, match="Every value is special"):
        bins = find_bins([0, 0], 2, "entropy", target=[0, 1], special=0)
    check_ways_out(bins, [0, 0])


def test_optimal_bins_of_a_least_size_against_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(100):
        x, weights = np.sort(rng.lognormal(0, 2, 9)), rng.integers(1, 6, 9)
        least, k = int(rng.integers(2, 9)), int(rng.integers(2, 5))
        best = {}
        for n_edges in range(k):
            for cuts in combinations(range(1, 9), n_edges):
                parts = np.split(np.repeat(x, weights), np.cumsum(weights)[np.array(cuts, int) - 1])
                if min(map(len, parts)) >= least:
                    error = sum(len(part) * part.var() for part in parts)
                    best[len(parts)] = min(error, best.get(len(parts), np.inf))
        bins = find_bins(x, k, weights=weights, min_size=least)
        assert (bins.k, bins.exact) == (max(best), True)
        assert bins.sse == pytest.approx(best[bins.k])


def test_a_choice_among_candidates_is_declared(monkeypatch):
    x = CREDIT["credit_amount"]
    assert "candidate cuts" in repr(find_bins(x, 3, "entropy", target=BAD))
    assert find_bins(CREDIT["age"], 3, "entropy", target=BAD).exact
    exact = find_bins(x, 4, min_size=0.1)
    monkeypatch.setattr(least_size, "MAX_VALUES", 600)
    pooled = find_bins(x, 4, min_size=0.1)
    assert (exact.exact, pooled.exact) == (True, False)
    assert exact.sse <= pooled.sse < 1.05 * exact.sse
    assert pooled.counts.min() >= 100


@pytest.mark.parametrize("k", [4, "mdl"])
def test_a_target_goes_by_index_and_weights_are_repeats(k):
    x, weights = CREDIT["duration"], CREDIT["existing_credits"]
    options = {"k": k, "method": "entropy", "monotone": True, "min_size": 0.05}
    bins = find_bins(x, weights=weights, target=BAD[::-1], **options)
    assert bins == find_bins(
        np.repeat(x.values, weights), target=np.repeat(BAD.values, weights), **options
    )
    assert bins.k > 1 and (np.diff(bins.rates[:-1]) >= 0).all()
    scaled = find_bins(x, weights=np.full(1000, 0.001), target=BAD, **options)
    assert scaled.labels == find_bins(x, target=BAD, **options).labels


def test_three_classes():
    bins = find_bins(np.arange(60), method="entropy", target=np.repeat(list("bca"), 20))
    assert bins.to_frame()["class a"].tolist() == [0, 0, 20]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "entropy"}, "target="),
        ({"target": [0.5, 1, 2]}, "continuous"),
        ({"target": ["a", None, "b"]}, "missing in 1"),
        ({"target": [1, 1, 1]}, "two classes"),
        ({"target": [0, 1]}, "3 classes"),
        ({"k": "mdl"}, "entropy"),
        ({"monotone": True}, "entropy"),
        ({"method": "entropy", "target": [0, 1, 2], "monotone": True}, "two classes"),
        ({"method": "entropy", "target": [0, 1, 1], "k": "bic"}, "mdl"),
        ({"min_size": 1.5}, "share"),
        ({"min_size": 4}, "only 3"),
        ({"special": [np.nan]}, "finite"),
        ({"special": ["-999"]}, "text"),
        ({"special": [date(2024, 1, 1)]}, "dates"),
    ],
)
def test_errors_name_the_cause(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        find_bins([1, 2, 3], **options)


def test_given_edges():
    bins = Bins.from_edges([18, 65], [10, 18, 70, None])
    np.testing.assert_array_equal(bins.centers, [14, np.nan, 70])
    check_ways_out(bins, [10, 18, 70, None])
    check_ways_out(Bins.from_edges([18, 65], special=[-1]), [np.nan])
    for edges in ([65, 18], [0, np.inf], 5):
        with pytest.raises(ValueError, match="inner"):
            Bins.from_edges(edges)


def test_dates_of_every_kind_give_the_same_bins():
    bins = find_bins(DAYS, 2)
    assert bins.labels == ("(-inf, 2024-03-18]", "(2024-03-18, inf)")
    check_ways_out(bins, DAYS)
    objects = [*DAYS[:4].dt.date, None]
    arrays = [DAYS.to_numpy().astype(f"M8[{unit}]") for unit in ("D", "s", "ns")]
    for x in (*arrays, objects, list(DAYS), pl.Series(objects), pa.array(objects)):
        assert find_bins(x, 2) == bins
    assert bins.assign(np.datetime64("2024-03-18T00:00:00.000000001")) == 1
    assert (bins.assign(date(2024, 3, 18)), bins.assign(None)) == (0, -1)
    with pytest.raises(TypeError, match="holds numbers"):
        bins.assign([5])
    with pytest.raises(TypeError, match="with a time zone"):
        bins.assign(datetime(2024, 1, 1, tzinfo=UTC))
    with pytest.raises(ValueError, match="dialect"):
        bins.to_sql("x")


def test_time_zones_durations_and_a_special_date():
    zoned = DAYS.dt.tz_localize("Asia/Tokyo")
    bins = find_bins(zoned, 2)
    assert bins.labels[0] == "(-inf, 2024-03-18 +09:00]"
    assert bins == find_bins(pl.from_pandas(zoned), 2) == find_bins(list(zoned), 2)
    check_ways_out(bins, zoned.dt.tz_convert("America/New_York"))
    assert bins == find_bins(pl.DataFrame({"x": zoned}), 2)
    spans = DAYS - DAYS[0]
    assert find_bins(spans, 2).labels[0] == "(-inf, 78d]"
    assert find_bins(spans, 2) == find_bins([timedelta(d) for d in (0, 2, 152, 156)], 2)
    check_ways_out(find_bins(spans, 2), spans, ["duckdb"])
    never = [date(2024, 1, 1), date(2024, 1, 9), date(9999, 12, 31)]
    bins = find_bins(never, 2, special=never[2:])
    assert bins.labels[2] == "9999-12-31"
    check_ways_out(bins, never)


@pytest.mark.parametrize("method", METHODS)
def test_times_a_few_microseconds_apart(method):
    x = np.datetime64("2024-01-01T23:59:59.999") + np.arange(0, 2000, 5).astype("m8[us]")
    check_ways_out(find_bins(x, 4, method, target=np.arange(400) % 150 < 70), x)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("weighted", [False, True])
def test_the_table_describes_the_rows_that_are_assigned(method, weighted):
    rng = np.random.default_rng(0)
    x = rng.choice([-np.inf, np.inf, np.nan, -1, *range(9)], 300)
    y, weights = rng.random(300) < 0.4, rng.integers(0, 4, 300) if weighted else None
    bins = find_bins(x, 3, method, weights, target=y, special=[-1])
    expected = np.zeros((bins.k + 1, 2))
    np.add.at(expected, (bins.assign(x), y.astype(int)), weights if weighted else 1)
    assert bins.class_counts.tolist() == expected.tolist()
    assert bins.counts.tolist() == expected[:-1].sum(axis=1).tolist()


def test_an_end_bin_may_hold_infinity_alone():
    x = [1, 2, np.inf, np.inf]
    bins = Bins.from_edges([5], x, target=[0, 1, 1, 1])
    assert bins.rates[:2].tolist() == [0.5, 1] and np.isnan(bins.centers[1])
    check_ways_out(bins, x)
    assert bins.plot(x).get_title("left") == "inf: count 2, in the highest bin"


def test_monotone_rates_count_the_infinite_rows():
    x = np.repeat([1, 2, 3, np.inf], [10, 10, 10, 50])
    y = np.concatenate([np.arange(10) < 1, np.arange(10) < 5, np.arange(10) < 9, [False] * 50])
    steps = np.diff(find_bins(x, 3, "entropy", target=y, monotone=True).rates[:-1])
    assert len(steps) and abs(np.sign(steps).sum()) == len(steps)


def test_a_series_of_special_values_goes_by_name():
    X = pd.DataFrame({"score": [-1, 5, 99, 7], "age": [99, -1, 30, 40]})
    binner = Binner(2, special=pd.Series({"age": 99, "score": -1})).fit(X)
    for fitted in (binner, Binner.from_json(binner.to_json()).fit(X)):
        assert [bins.special for bins in fitted.bins_.values()] == [(-1,), (99,)]
    with pytest.raises(ValueError, match="special is a Series, so its index must name columns"):
        Binner(2, special=pd.Series([99, -1])).fit(X)


@pytest.mark.parametrize(("lowest", "scale"), [(1, "log"), (0, "symlog"), (-500, "symlog")])
def test_a_long_tail_is_drawn_legibly(lowest, scale):
    rng = np.random.default_rng(0)
    x = np.append(rng.lognormal(10, 1.5, 2000).round(), lowest)
    bins = find_bins(x, 6, "frequency", target=rng.random(len(x)) < 0.3)
    ax = bins.plot(x)
    ax.figure.canvas.draw()
    assert ax.get_xscale() == scale and bins.plot(x, log=False).get_xscale() == "linear"
    heights = [bar.get_height() for bar in ax.patches]
    assert sum(heights) == len(x) and max(heights) < len(x) / 5
    notes = [Text.get_window_extent(note) for note in ax.texts]
    assert len(notes) == 1 + bins.k and min(note.y0 for note in notes) > ax.bbox.y1
    boxes = [*notes, ax.get_legend().get_window_extent()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    plt.close("all")


def test_the_axis_is_logarithmic_only_where_that_helps_or_is_asked_for():
    rng = np.random.default_rng(0)
    for x in (rng.normal(size=100_000), rng.geometric(0.3, 5000), CREDIT["age"], [7, 7], DAYS):
        assert find_bins(x, 1).plot(x).get_xscale() == "linear"
    amounts, ax = CREDIT["credit_amount"], plt.subplots()[1]
    ax.set_xscale("log")
    for drawn in (
        find_bins(amounts, 3).plot(amounts, **how) for how in ({"ax": ax}, {"log": True})
    ):
        ratios = [1 + bar.get_width() / bar.get_x() for bar in drawn.patches]
        assert np.allclose(ratios, ratios[0], rtol=0.01)
    with pytest.raises(ValueError, match="Dates have no logarithm"):
        find_bins(DAYS, 2).plot(DAYS, log=True)
    plt.close("all")


def test_polars_takes_what_cut_gives():
    table = pl.DataFrame({"x": [1, None, 9]})
    bins = Bins.from_edges([5])
    assert table.with_columns(bins.cut(table["x"], ["b", "a"]))["x"].to_list() == ["b", None, "a"]
    assert bins.cut(table["x"]).dtype == pl.Enum(bins.labels)
    assert bins.cut(table["x"], [10, 20]).to_list() == [10, None, 20]


def test_the_plot_has_ordered_shades_and_edges_between_bars():
    bins = find_bins(CREDIT["age"], 4, "entropy", target=BAD, special=[30])
    ax = bins.plot(CREDIT["age"])
    assert [line[0, 0] for line in ax.collections[0].get_segments()] == list(bins.edges + 0.5)
    lightness = [np.dot(bar.get_facecolor()[:3], [0.2, 0.7, 0.1]) for bar in ax.patches]
    assert lightness == sorted(lightness) and len(set(lightness)) == 4
    assert ax.get_title("left").startswith(f"30: count {bins.counts[-1]}, rate")
    assert ax.figure.axes[1].lines[0].get_ydata().tolist() == bins.rates[:4].tolist()
    assert find_bins(DAYS - DAYS[0], 2).plot(DAYS - DAYS[0]).get_xlabel() == "duration (d)"
    plt.close("all")


@pytest.mark.parametrize("encode", ["ordinal", "labels", "centers", "woe", "indices"])
def test_a_binner_gives_the_same_from_json_and_in_sql(encode):
    X = CREDIT[["age", "duration"]].assign(age=CREDIT["age"].mask(CREDIT.index < 50))
    binner = Binner(3, "entropy", encode, min_size=0.05, special={"duration": [12]})
    expected = binner.fit_transform(X, BAD[::-1])
    assert binner.bins_["age"] == find_bins(X["age"], 3, "entropy", target=BAD, min_size=0.05)
    again = Binner.from_json(binner.to_json())
    assert again.get_params() == binner.get_params()
    assert again.transform(X).equals(expected)
    for dialect in ("sqlite", "duckdb"):
        found = selected(again.to_sql(dialect), X, dialect).astype(expected.dtypes)
        pd.testing.assert_frame_equal(found, expected)


def test_a_binner_bins_the_dates_that_it_is_told_to():
    X = pd.DataFrame({"day": DAYS.dt.tz_localize("Asia/Tokyo")})
    assert not Binner().fit(X).bins_
    binner = Binner({"day": 2}, encode="centers", special={"day": [X["day"][0]]})
    binner = Binner.from_json(binner.fit(pl.from_pandas(X)).to_json())
    assert binner.special == {"day": [X["day"][0]]}
    centers = [*X["day"][:2], *[pd.Timestamp("2024-06-03", tz="Asia/Tokyo")] * 2]
    assert binner.transform(X)["day"].tolist()[:4] == centers
    assert binner.transform(pl.from_pandas(X))["day"].to_list() == [*centers, None]


def test_a_binner_says_what_it_cannot_do():
    X = CREDIT[["age", "job"]]
    with pytest.raises(ValueError, match=r"fit\(X, y\)"):
        Binner(method="entropy").fit(X)
    with pytest.raises(ValueError, match="not binned"):
        Binner(special={"job": [0]}).fit(X)
    with pytest.raises(ValueError, match="categories of"):
        Binner(encode="indices").fit(X).to_sql()
    with pytest.raises(ValueError, match="damaged"):
        Binner.from_json(Binner().fit(X).to_json().replace('"names": ["age"', '"names": ["x"'))


def test_the_saved_formats_open():
    bins = Bins.from_json((SAVED / "bins_2.json").read_text())
    assert bins.labels == ("(-inf, 2024-03-01]", "(2024-03-01, inf)", "2024-01-01")
    assert bins.rates.tolist() == [1, 0.5, 0, 1]
    binner = Binner.from_json((SAVED / "binner_1.json").read_text())
    encoded = binner.transform({"x": [1, 9, -1, None], "c": ["b", "a", "a", None]})
    assert encoded.to_numpy().tolist() == [[1, 2], [2, 1], [3, 1], [0, 0]]


def test_a_plot_on_axes_with_logarithmic_counts():
    x, ax = np.random.default_rng(0).normal(size=1000), plt.subplots()[1]
    ax.set_yscale("log")
    find_bins(x, 3).plot(x, ax)
    assert sum(bar.get_height() for bar in ax.patches) == 1000 and ax.get_ylim()[0] > 0

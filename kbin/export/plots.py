"""The pictures behind `Bins.plot` and the estimators' `plot`.

Users' text is drawn with `parse_math=False`, so a dollar sign stays a dollar sign.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.scale import LogScale, ScaleBase, SymmetricalLogScale
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import ScaledTranslation
from scipy.optimize import isotonic_regression

from kbin.binning.precision import are_whole
from kbin.binning.simple_bins import cuts_at
from kbin.inputs.checks import one_column, sorted_finite
from kbin.inputs.times import values_on
from kbin.support.arrays import Floats
from kbin.support.jobs import job
from kbin.support.palette import PALETTE, colour

if TYPE_CHECKING:
    from kbin.bins import Bins


def new_axes(width: float = 7, height: float = 3) -> Axes:
    """Axes on a new figure, without the box."""
    ax = plt.subplots(figsize=(width, height), layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


MAX_BARS = 120  # up to this many whole numbers get a bar each
N_BARS = 50  # for other values


def _grain(values: Floats) -> tuple[float, bool]:
    """The step between sorted values, and whether they are whole and can have a bar each."""
    low, high = values[0], values[-1]
    some = np.unique(values[:: 1 + len(values) // 100_000])
    some = some[:: 1 + len(some) // 5000]  # these, and what follows each, show the step
    gaps = np.diff(np.union1d(some, values.take(values.searchsorted(some, "right"), mode="clip")))
    if 0 < high - low < 2**53 and are_whole(values):
        grain = float(np.gcd.reduce(gaps.astype(np.int64)))
        return grain, (high - low) / grain < MAX_BARS
    return gaps.min(initial=high - low) or max(1.0, abs(low) / 100), False


def _bar_borders(values: Floats, grain: float, one_each: bool, ax: Axes) -> Floats:
    """Where bars of one width on this axis meet. Each is of whole grains: no false gaps."""
    low, high = values[0], values[-1]
    if ax.get_xscale() != "linear" and not one_each:
        scale = ax.xaxis.get_transform()
        start, stop = scale.transform([low, high])
        even = scale.inverted().transform(np.linspace(start, stop, N_BARS + 1))
        inner = even[1:-1] - (even[1:-1] - low) % grain + grain / 2
        first = low - min(grain, abs(low) or grain) / 2  # on the same side of zero
        return np.unique([first, *inner, high + grain / 2])
    grains = 1 if one_each else np.ceil((high - low + grain) / N_BARS / grain)
    n_bars = np.ceil((high - low + grain) / (grain * grains))
    return low - grain / 2 + grain * grains * np.arange(n_bars + 1)


def _add_legend(ax: Axes, raised: float = 0) -> None:
    """A legend above the axes, raised by so many points."""
    above = ax.transAxes + ScaledTranslation(0, raised / 72, ax.figure.dpi_scale_trans)
    ax.legend(
        frameon=False, ncols=2, loc="lower right", bbox_to_anchor=(1, 0.97), bbox_transform=above
    )


def plot_bins(x: Floats, edges: Floats, centers: Floats, name: Any, ax: Axes | None) -> Axes:
    """A histogram shaded from dark to light by bin, with dashed edges and a triangle a centre."""
    return _plot_sorted(sorted_finite(x), edges, centers, name, ax or new_axes())


def _plot_sorted(values: Floats, edges: Floats, centers: Floats, name: Any, ax: Axes) -> Axes:
    grain, one_each = _grain(values)
    borders, cuts = _bar_borders(values, grain, one_each, ax), cuts_at(values, edges)
    bars = np.concatenate(([0], values.searchsorted(borders[1:-1]), [len(values)]))
    pieces = np.union1d(bars, cuts)  # each stretch of the values is in one bar and one bin
    bar, bin_ = (ends.searchsorted(pieces[:-1], "right") - 1 for ends in (bars, cuts))
    shades = plt.get_cmap("viridis")(0.15 + 0.75 * bin_ / max(len(edges), 1))
    bottoms, heights, widths = pieces[:-1] - bars[bar], np.diff(bars), np.diff(borders)[bar]
    ax.bar(
        borders[bar], np.diff(pieces), widths, bottoms, align="edge", color=shades, ec="w", lw=0.5
    )
    if one_each:  # an edge inside a bar is drawn at that bar's side
        steps = (edges - values[0]) / grain
        in_a_bar = np.isin(values[0] + np.rint(steps) * grain, values)
        edges = np.where(in_a_bar, values[0] + (np.floor(steps) + 0.5) * grain, edges)
    across = ax.get_xaxis_transform()
    ax.vlines(edges, 0, 1, transform=across, color="black", linestyle="--", lw=1, label="edge")
    ax.plot(centers, np.zeros(len(centers)), "k^", clip_on=False, label="centre")
    ax.set_xlabel("value" if name is None else str(name), parse_math=False)
    ax.set_ylabel("count")
    if ax.get_yscale() == "linear":
        ax.set_ylim(0, heights.max() * 1.08)
        ax.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    _add_legend(ax)
    return ax


MAX_PLOTTED_CLUSTERS = 20


def plot_traits(sizes: Sequence[float], traits: Sequence[Sequence[Any]], ax: Axes | None) -> Axes:
    """For each of the 20 largest clusters, a heading and a bar for each trait: left if low."""
    shown = sorted(np.argsort(-np.array(sizes), kind="stable")[:MAX_PLOTTED_CLUSTERS])
    ax = ax or new_axes(8, 0.8 + 0.24 * sum(1 + len(traits[c]) for c in shown))
    lines: list[str] = []
    headings = []
    for c in shown:
        headings.append(len(lines))
        lines.append(f"cluster {c}: size {sizes[c]:,.10g} ({sizes[c] / sum(sizes):.0%})")
        for text, strength, *_ in traits[c]:
            ax.barh(len(lines), strength, color=colour(c))
            lines.append(text if len(text) <= 70 else f"{text[:44]}…{text[-25:]}")
    ax.set_yticks(range(len(lines)), lines, parse_math=False, fontsize="small")
    for line in headings:
        ax.get_yticklabels()[line].set_fontweight("bold")
    ax.axvline(0, color="black", linewidth=0.8)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.set_ylim(len(lines) - 0.4, -0.6)
    ax.set_xlabel("difference from the whole table (standard deviations)")
    if len(shown) < len(sizes):
        ax.set_title(f"the {len(shown)} largest of {len(sizes)} clusters")
    return ax


def _log_scale(values: Floats) -> ScaleBase:
    """A logarithmic scale. If the sorted values reach zero, it is linear near there."""
    if values[0] > 0:
        return LogScale(None)
    usual = np.median(np.abs(values[values != 0])) if values.any() else 1
    # Just over a power of ten: at one, rounding can put a tick for the power before on top of 0.
    reach = 1.001 * 10 ** np.rint(np.log10(usual))
    return SymmetricalLogScale(None, linthresh=reach, linscale=0.9 / np.log(10))  # with no kink


def _is_crammed(values: Floats) -> bool:
    """Whether the middle half gets under a tenth of the axis, and logarithms would double that."""
    if _grain(values)[1] or values[0] == values[-1]:
        return False
    values = np.append(values[:: 1 + len(values) // 100_000], values[-1])
    marks = np.array([values[0], *np.quantile(values[values != 0], [0.25, 0.75]), values[-1]])
    linear, logarithmic = (
        (at[2] - at[1]) / (at[3] - at[0])
        for at in (marks, _log_scale(values).get_transform().transform(marks))
    )
    return bool(linear < 0.1 and logarithmic > 2 * linear)


NOTE_WIDTH, NOTE_HEIGHT = 32, 22  # in points, with the space round it


def _note_evidence(woe: Floats, centers: Floats, ax: Axes) -> float:
    """Write the weights of evidence in a row above the axes, if they fit. Returns its height."""
    gap = NOTE_WIDTH / 72 * ax.figure.dpi / ax.bbox.width
    if not 0 < gap * len(centers) <= 1:
        return 0
    scale, offsets = ax.xaxis.get_transform(), gap * (np.arange(len(centers)) + 0.5)
    left, right = scale.transform(ax.get_xlim())
    wanted = (scale.transform(centers) - left) / (right - left)
    places = offsets + isotonic_regression(wanted - offsets).x.clip(0, 1 - gap * len(centers))
    style: dict[str, Any] = {"size": "small", "textcoords": ("axes fraction", "offset points")}
    ax.annotate("WoE ", (0, 1), (0, 10), "axes fraction", ha="right", **style)
    line = {"arrowstyle": "-", "color": "grey", "lw": 0.8, "relpos": (0.5, 0), "shrinkB": 0}
    across = ax.get_xaxis_transform()
    for weight, center, place in zip(woe, centers, places, strict=True):
        text = f"{weight:+z.2f}"
        ax.annotate(text, (center, 1), (place, 10), across, ha="center", arrowprops=line, **style)
    return NOTE_HEIGHT


def _draw_rates(bins: "Bins", centers: Floats, ax: Axes) -> None:
    right, rates = ax.twinx(), bins.rates[: len(centers)]
    right.plot(centers, rates, "o-", color=PALETTE[5], mec="w")
    right.set_ylabel(f"rate of {bins.event} (line)", parse_math=False)
    right.set_ylim(0, 1.2 * np.nanmax(rates) or 1)
    right.set_yticks([tick for tick in right.get_yticks() if tick <= min(right.get_ylim()[1], 1)])
    right.yaxis.set_major_formatter(PercentFormatter(1))
    right.spines["top"].set_visible(False)


def _set_aside(bins: "Bins", numbers: Floats, codes: Any) -> str:
    """A line for each special value and infinity, and for the missing cells if they have a rate."""
    labels, has_rates, lines = [*bins.labels, "missing"], len(bins.classes) == 2, []
    for end, which in [(-np.inf, "lowest"), (np.inf, "highest")]:
        if count := np.count_nonzero(numbers == end):
            lines.append(f"{end}: count {count:,}, in the {which} bin")
    for code in [*range(len(bins.edges) + 1, bins.k), *[-1] * has_rates]:
        if count := np.count_nonzero(codes == code):
            lines.append(f"{labels[code]}: count {count:,}")
            if has_rates and not np.isnan(bins.rates[code]):
                lines[-1] += f", rate {bins.rates[code]:.0%}, WoE {bins.woe[code]:+.2f}"
    return "\n".join(lines)


@job("plot")
def draw_bins(bins: "Bins", x: Any, ax: Axes | None, log: bool | None = None) -> Axes:
    """The histogram of the ordinary values of x, with all that the bins know."""
    numbers, name, length = one_column(values_on(bins.time, x)), getattr(x, "name", None), 1.0
    codes = bins.assign(x) if bins.special or bins.classes else None
    ordinary = numbers if codes is None else numbers[codes <= len(bins.edges)]
    if len(numbers) and not len(ordinary):
        raise ValueError("x has only special values, so there is no histogram to draw.")
    values, are_dates = sorted_finite(ordinary), bins.time and bins.time.kind == "date"
    if log and are_dates:
        raise ValueError("Dates have no logarithm. Leave out log=True.")
    if bins.time:
        unit, length = bins.time.axis_unit(np.abs(values).max())
        name = name or bins.time.kind
        name = name if are_dates else f"{name} ({unit})"
        values = values / length
    ax = ax or new_axes()
    if log is None:
        log = ax.get_xscale() == "log" or (
            bins.method != "width" and not are_dates and _is_crammed(values)
        )
    if log:
        ax.set_xscale(_log_scale(values))
        name = f"{'value' if name is None else name}, on a logarithmic scale"
    centers = bins.centers[: len(bins.edges) + 1] / length
    _plot_sorted(values, bins.edges / length, centers, name, ax)
    if bins.time and are_dates:
        zone = bins.as_values(np.zeros(1)).tz if bins.time.zone else None
        locator = AutoDateLocator(tz=zone)
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator, tz=zone))
    raised, shown = 0.0, np.flatnonzero(bins.counts[: len(centers)] * np.isfinite(centers))
    if len(bins.classes) == 2 and len(shown):
        _draw_rates(bins, centers, ax)
        raised = _note_evidence(bins.woe[shown], centers[shown], ax)
        _add_legend(ax, raised)
    has_others = len(values) < len(numbers)
    if has_others and (note := _set_aside(bins, numbers, codes)):
        ax.set_title(note, loc="left", size="small", parse_math=False, pad=6 + raised)
    return ax

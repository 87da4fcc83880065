"""Ways to draw loot. Each model keeps its colour and its dashes throughout."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from gamemath.notebook.plots import label
from gamemath.notebook.plots.palette import BLUE, GOLD, GREEN, INK, MUTED, PURPLE, RED
from gamemath.notebook.plots.style import figure, short
from lib.loot import Fit

LOOKS: dict[str, dict[str, Any]] = {
    "empirical": {"color": GOLD, "linestyle": "-"},
    "normal": {"color": BLUE, "linestyle": "--"},
    "truncated normal": {"color": MUTED, "linestyle": (0, (5, 1, 1, 1, 1, 1))},
    "gamma": {"color": GREEN, "linestyle": "-."},
    "lognormal": {"color": PURPLE, "linestyle": ":"},
    "weibull": {"color": RED, "linestyle": (0, (7, 2))},
    "mixture": {"color": INK, "linestyle": (0, (1, 2.5))},
}


def spelled(model: str) -> str:
    """A model's name as the text spells it."""
    return "Weibull" if model == "weibull" else model


def _in_gold(ax: Any) -> None:
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(short())
    ax.locator_params(axis="x", nbins=5)


def gold_axes(x: str, y: str, height: float = 3.0) -> tuple[Figure, Any]:
    """A figure with gold along its x axis."""
    fig, ax = figure(height)
    ax.set(xlabel=x, ylabel=y)
    _in_gold(ax)
    return fig, ax


def histogram(gold: Sequence[int], bins: int) -> Figure:
    """The bases in equal bins, with the richest named."""
    fig, ax = gold_axes("gold in the base", "bases", 2.6)
    ax.hist(gold, bins=bins, color=GOLD, rwidth=0.92)
    ax.grid(False)
    label(ax, max(gold), 1, "the richest base", xytext=(0, 10), ha="right")
    return fig


def density(amounts: Any, heights: Sequence[float], gold: Sequence[int]) -> Figure:
    """A shaded curve, above a tick for each base."""
    fig, ax = gold_axes("gold in the base", "chance per 100,000 gold", 2.6)
    ax.plot(amounts, heights, color=BLUE)
    ax.fill_between(amounts, heights, color=BLUE, alpha=0.15)
    ax.plot(gold, [0.005] * len(gold), "|", color=GOLD, markersize=10)
    return fig


def advised_profit(
    line: Mapping[int, float], dots: Mapping[int, float], advised: Sequence[int]
) -> Figure:
    """The profit at each threshold, with the advised range shaded."""
    low, high = advised
    fig, ax = gold_axes("threshold (gold)", "the article's profit (gold)")
    ax.axvspan(low, high, color=MUTED, alpha=0.2, linewidth=0)
    ax.plot(list(line), list(line.values()), color=BLUE, linewidth=1)
    ax.plot(list(dots), list(dots.values()), "o", color=BLUE)
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.grid(False)
    label(ax, low, 0, "advised", xytext=(-4, 12), ha="right")
    return fig


def two_profits(
    amounts: Sequence[int],
    floor: Callable[[float], float],
    average: Callable[[float], float],
    peak: int,
    best: int,
) -> Figure:
    """The floor with a dot at `peak`, and the average with one at `best`."""
    fig, ax = gold_axes("threshold (gold)", "profit a raid (gold)")
    for profit, top, colour, dashes in (
        (floor, peak, BLUE, "-"),
        (average, best, INK, "--"),
    ):
        ax.plot(amounts, [profit(g) for g in amounts], dashes, color=colour)
        ax.plot(top, profit(top), "o", color=colour)
    label(ax, 5e5, average(5e5), "the average", INK, xytext=(-6, 8), ha="right")
    label(ax, 3e5, floor(3e5), "the article's floor", BLUE, xytext=(6, -8))
    ax.set(ylim=(0, 1.1 * average(best)))
    ax.grid(False)
    return fig


def _expected(fitted: Fit, below: Any, richest: float) -> Any:
    """The gold that each share `below` of the bases falls short of."""
    steps = np.geomspace(1e-4, 100, 600)
    gold = richest * np.concatenate([-steps[::-1], steps])
    return np.interp(below, 1 - fitted.tail(gold)[0], gold)


def quantiles(values: Any, fits: Mapping[str, Fit]) -> Figure:
    """A Q-Q plot for each fit, of at most 200 evenly spread ranks."""
    seen = np.sort(values)
    ranks = np.unique(np.linspace(0, len(seen) - 1, 200).round().astype(int))
    rows = (len(fits) + 1) // 2
    fig, axes = figure(
        0.6 + 1.45 * rows, rows, 2, sharex=True, sharey=True, squeeze=False
    )
    for ax, (name, fitted) in zip(axes.flat, fits.items(), strict=False):
        expected = _expected(fitted, (ranks + 0.5) / len(seen), seen[-1]).round(-2)
        ax.plot([0, seen[-1]], [0, seen[-1]], color=MUTED, linewidth=0.8)
        ax.plot(expected, seen[ranks], ".", color=LOOKS[name]["color"], markersize=5)
        ax.set_title(spelled(name), fontsize=10)
        _in_gold(ax)
        ax.locator_params(nbins=3)
    if len(fits) % 2:
        axes[-1, -1].set_visible(False)
        axes[max(rows - 2, 0), -1].tick_params(labelbottom=True)
    fig.supxlabel("gold that the curve expects", fontsize=10)
    fig.supylabel("gold seen", fontsize=10)
    return fig


def peaks(
    best: Mapping[str, float], curve: Callable[[str, Any], Any], y: str, upto: float
) -> Figure:
    """`curve(model, thresholds)` for each model, with a dot at `best[model]`."""
    fig, ax = gold_axes("threshold (gold on show)", y, 3.3)
    grid, top = np.linspace(0, upto, 161), 0.0
    for model, threshold in best.items():
        heights, peak = curve(model, grid), float(curve(model, threshold))
        ax.plot(
            grid,
            np.where(heights > -peak, heights, np.nan),
            label=spelled(model),
            **LOOKS[model],
        )
        ax.plot(threshold, peak, "o", color=LOOKS[model]["color"])
        top = max(top, peak)
    if len(best) > 1:
        fig.legend(loc="outside lower center", ncols=2)
    ax.set(xlim=(0, upto), ylim=(0, 1.12 * top))
    return fig


def lines(
    curves: Mapping[str, Mapping[Any, Any]], x: str, y: str
) -> tuple[Figure, Any]:
    """One line a model, with a legend, because the lines cross."""
    fig, ax = gold_axes(x, y, 3.7)
    for model, curve in curves.items():
        ax.plot(list(curve), list(curve.values()), label=spelled(model), **LOOKS[model])
    fig.legend(loc="outside lower center", ncols=2)
    return fig, ax


def hourly(
    grid: Any, rates: Mapping[str, Any], low: float, threshold: float, high: float
) -> Figure:
    """Each model's gold per hour, with a threshold marked inside its interval."""
    fig, ax = lines(
        {model: dict(zip(grid, rate, strict=True)) for model, rate in rates.items()},
        "threshold (gold on show)",
        "gold an hour",
    )
    ax.axvspan(low, high, color=MUTED, alpha=0.2, linewidth=0)
    ax.axvline(threshold, color=INK, linewidth=1)
    ax.set(xlim=(0, grid[-1]), ylim=(0, None))
    return fig


def by_minutes(minutes: Sequence[int], found: Mapping[str, Sequence[float]]) -> Figure:
    """Each model's threshold against the length of a raid."""
    fig, ax = gold_axes("minutes a raid, with any wait", "best threshold (gold)", 3.2)
    for model, thresholds in found.items():
        ax.plot(minutes, thresholds, **LOOKS[model])
        label(ax, minutes[-1], thresholds[-1], spelled(model), LOOKS[model]["color"])
    ax.set_xscale("log")
    ax.set_xticks(minutes, map(str, minutes))
    ax.minorticks_off()
    ax.grid(False)
    return fig


def spans(found: Mapping[str, Sequence[float]]) -> Figure:
    """Each name's threshold as a dot on its interval, from (low, threshold, high)."""
    fig, ax = gold_axes("best threshold (gold)", "", 2.8)
    for row, (name, (low, threshold, high)) in enumerate(found.items()):
        colour, width = (LOOKS[name]["color"], 1.5) if name in LOOKS else (INK, 3)
        ax.plot([low, high], [row, row], color=colour, linewidth=width)
        ax.plot(threshold, row, "o", color=colour, markersize=4 + 1.5 * width)
    ax.set_yticks(
        range(len(found)), [spelled(name).replace(" ", "\n") for name in found]
    )
    ax.set(ylim=(len(found) - 0.5, -0.5))
    ax.grid(False)
    return fig


def intervals(table: Any) -> Figure:
    """`spans`, from a table with the columns low, threshold and high."""
    return spans(table[["low", "threshold", "high"]].T.to_dict("list"))


def regret_map(lost: Mapping[tuple[int, int], float]) -> Figure:
    """A shaded grid of shares, by (minutes a raid, seconds a search)."""
    minutes, seconds = (sorted(set(each)) for each in zip(*lost, strict=True))
    fig, ax = figure(3.0)
    for (raid, search), share in lost.items():
        x, y = minutes.index(raid), seconds.index(search)
        shade = round(min(0.7, 1.3 * share), 2)
        ax.add_patch(
            Rectangle((x - 0.48, y - 0.47), 0.96, 0.94, color=GOLD, alpha=shade, lw=0)
        )
        ax.text(x, y, f"{share:.0%}", ha="center", va="center")
    ax.set_xticks(range(len(minutes)), map(str, minutes))
    ax.set_yticks(range(len(seconds)), map(str, seconds))
    ax.set(xlim=(-0.5, len(minutes) - 0.5), xlabel="minutes a raid, with any wait")
    ax.set(ylim=(-0.5, len(seconds) - 0.5), ylabel="seconds a search")
    ax.grid(False)
    return fig

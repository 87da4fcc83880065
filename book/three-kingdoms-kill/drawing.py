"""The figures' drawings. Purple circles have 3 health, and green squares have 4."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gamemath.notebook.plots.palette import BLUE, GREEN, INK, MUTED, PURPLE
from gamemath.notebook.plots.style import figure, label, percent, short

LOOKS: dict[int, dict[str, Any]] = {
    3: {"color": PURPLE, "marker": "o"},
    4: {"color": GREEN, "marker": "s"},
}
OTHER = {"color": MUTED, "marker": "D"}  # a reader's character, with any other health


def benefits(
    rows: Mapping[str, tuple[int, Any]], benchmarks: Mapping[int, Any]
) -> Figure:
    """Each (health, benefit) as a bar, with the benchmark for that health marked."""
    fig, ax = figure(0.7 + 0.85 * len(rows))
    for row, (health, value) in enumerate(rows.values()):
        colour, benchmark = LOOKS[health]["color"], float(benchmarks[health])
        ax.barh(row, float(value), 0.36, color=colour)
        ax.plot([benchmark] * 2, [row - 0.3, row + 0.24], color=INK)
        words = f"benchmark {benchmark:g}"
        label(ax, benchmark, row - 0.3, words, xytext=(0, 2), ha="center", va="bottom")
        label(ax, max(value, benchmark), row, f"{float(value):.2f}", colour)
    widest = max(
        float(x) for health, value in rows.values() for x in (value, benchmarks[health])
    )
    ax.set_yticks(
        range(len(rows)), [f"{name}\n{row[0]} health" for name, row in rows.items()]
    )
    ax.set(xlabel="benefit (units a round)", ylim=(len(rows) - 0.6, -0.6))
    ax.set_xlim(right=1.3 * widest)
    ax.locator_params(axis="x", nbins=4)
    ax.tick_params(axis="y", length=0, labelcolor=INK)
    ax.grid(False)
    return fig


def dots(
    rows: Mapping[str, tuple[int, Any, Any, Any]], xlabel: str, *keys: Line2D
) -> Figure:
    """Each character's (health, low, value, high) as a dot on a range, from the top."""
    fig, ax = figure(0.9 + 0.19 * len(rows))
    for row, (health, low, value, high) in enumerate(rows.values()):
        look = LOOKS.get(health, OTHER)
        ends = [float(low), float(high)]
        ax.plot(ends, [row, row], color=look["color"], linewidth=1.2)
        ax.plot(float(value), row, markersize=4, **look)
    health_key(fig, *keys)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set(xlabel=xlabel, ylim=(len(rows) - 0.4, -0.6))
    ax.tick_params(axis="y", length=0, labelcolor=INK)
    ax.grid(False)
    ax.grid(axis="x")
    return fig


def health_key(fig: Figure, *more: Line2D) -> None:
    """Say which mark stands for which health, and what any `more` marks stand for."""
    keys = [
        Line2D([], [], label=f"{health} health", linestyle="", **look)
        for health, look in LOOKS.items()
    ]
    keys += more
    fig.legend(
        handles=keys,
        loc="outside upper right",
        ncols=len(keys),
        handletextpad=0.1,
        columnspacing=0.8,
    )


def ranking(table: Any) -> Figure:
    """`lib.cards.ranges` as a dot and a range for each character."""
    rows = {
        name: (row["health"], row["low"], row["benefit"], row["high"])
        for name, row in table.iterrows()
    }
    return dots(rows, "benefit (units a round)")


def dead_card(dead: float, sun_quan: float, benchmark: float) -> Figure:
    """Sun Quan's benefit, which falls by as much as the price of a dead card rises."""
    limit = dead + sun_quan - benchmark
    prices = [min(0, dead, limit), max(1, dead, limit)]
    fig, ax = figure(2.6)
    ax.plot(prices, [sun_quan + dead - price for price in prices], color=GREEN)
    ax.plot(dead, sun_quan, "s", color=GREEN)
    ax.axhline(benchmark, color=INK, linewidth=1)
    ax.grid(False)
    label(ax, dead, sun_quan, "assumed", GREEN, xytext=(6, 8))
    label(ax, prices[0], benchmark, "his benchmark", xytext=(0, -9))
    ax.set(xlabel="price of a dead card (units)", ylabel="benefit (units a round)")
    return fig


def _wins_upward(ax: Any) -> None:
    """Make the y axis a share of duels, with a line at one half."""
    ax.axhline(0.5, color=INK, linewidth=0.8)
    ax.set(ylabel="share of duels won")
    ax.yaxis.set_major_formatter(percent())
    ax.grid(False)


def standings(
    rows: Mapping[str, tuple[int, float, float, float]], beginners: Mapping[str, float]
) -> Figure:
    """`dots` of the win rates, each joined to a cross at the beginners' win rate."""
    cross: dict[str, Any] = {"color": MUTED, "marker": "x", "linestyle": "", "ms": 4}
    fig = dots(rows, "share of duels won", Line2D([], [], label="beginners", **cross))
    [ax] = fig.axes
    for row, (name, (_, _, share, _)) in enumerate(rows.items()):
        ends = [beginners[name], share]
        ax.plot(ends, [row, row], ":", color=MUTED, linewidth=0.8, zorder=1)
        ax.plot(beginners[name], row, zorder=1, **cross)
    ax.axvline(0.5, color=INK, linewidth=0.8, zorder=1)
    ax.xaxis.set_major_formatter(percent())
    return fig


def learning(curves: Sequence[Mapping[int, float]]) -> Figure:
    """Each training's share of wins, by the games that it had played."""
    fig, ax = figure(2.8)
    for curve in curves:
        ax.plot(list(curve), list(curve.values()), ".-", color=BLUE, linewidth=1)
    _wins_upward(ax)
    ax.set(xscale="log", xlabel="games of training (each step is tenfold)")
    ax.xaxis.set_major_formatter(short())
    ax.minorticks_off()
    label(ax, min(curves[0]), 0.5, "level with the beginners", xytext=(0, 7))
    return fig


def prices(
    rows: Mapping[str, Sequence[float]], mark: float, meaning: str, xlabel: str
) -> Figure:
    """Each (value, low, high) as a dot on its interval, beside a line at `mark`."""
    fig, ax = figure(1.0 + 0.36 * len(rows))
    for row, (value, low, high) in enumerate(rows.values()):
        ax.plot([low, high], [row, row], color=BLUE, linewidth=1.2)
        ax.plot(value, row, "D", color=BLUE, markersize=4)
        label(ax, high, row, f"{value:.1f}", BLUE)
    ax.axvline(mark, color=INK, linewidth=0.8, zorder=1)
    label(ax, mark, -0.75, meaning, xytext=(4, 0))
    ax.set_yticks(range(len(rows)), list(rows))
    widest = max(high for _, _, high in rows.values())
    ax.set(xlabel=xlabel, xlim=(0, 1.15 * widest), ylim=(len(rows) - 0.5, -1))
    ax.tick_params(axis="y", length=0, labelcolor=INK)
    ax.grid(False)
    return fig


def handicaps(
    panels: Mapping[str, tuple[int, Mapping[float, float], float]],
) -> Figure:
    """A panel for each kind of help: (health, wins by amount, the amount for half)."""
    fig, axes = figure(2.3 * len(panels), len(panels), gridspec_kw={"hspace": 0.12})
    for ax, (words, (health, shares, fair)) in zip(axes, panels.items(), strict=True):
        ax.plot(list(shares), list(shares.values()), markersize=4, **LOOKS[health])
        ax.plot(fair, 0.5, "|", color=INK, markersize=12)
        label(ax, fair, 0.5, f"even at {fair:.2f}", xytext=(4, -11))
        ax.set(xlabel=words, xticks=list(shares))
        _wins_upward(ax)
    return fig


def predicted(
    points: Mapping[str, tuple[int, float, float]],
    weights: Sequence[float],
    named: Sequence[str],
) -> Figure:
    """Each character's (health, benefit, win rate), and a fitted line for each health.

    The names stand in a row above the dots or below them, each with a line to its own.
    """
    constant, per_unit, per_health = weights

    def fitted(health: int, benefit: float) -> float:
        return constant + per_unit * benefit + per_health * health

    fig, ax = figure(3.8)
    for health, look in LOOKS.items():
        peers = [(x, y) for its, x, y in points.values() if its == health]
        ax.plot(*zip(*peers, strict=True), linestyle="", ms=5, **look)
        ends = [min(peers)[0], max(peers)[0]]
        line = [fitted(health, end) for end in ends]
        ax.plot(ends, line, color=look["color"], linewidth=0.8)

    above = [name for name in named if points[name][2] > fitted(*points[name][:2])]
    below = [name for name in named if name not in above]
    for names, height in ((above, 0.97), (below, 0.04)):
        for place, name in enumerate(sorted(names, key=lambda name: points[name][1])):
            ax.annotate(
                name,
                points[name][1:],
                ((place + 0.5) / len(names), height),
                textcoords="axes fraction",
                color=MUTED,
                ha="center",
                va="center",
                arrowprops={"arrowstyle": "-", "color": MUTED, "linewidth": 0.6},
            )
    health_key(fig)
    _wins_upward(ax)
    ax.margins(y=0.22)
    ax.set(xlabel="benefit (units a round)")
    return fig

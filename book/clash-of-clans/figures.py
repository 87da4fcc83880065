"""The chapters' figures. Each states the condition that makes its words true."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import drawing
import numpy as np
from drawing import spelled

from gamemath.notebook.plots import show
from lib import loot
from lib.loot.advice import LEVEL
from lib.loot.models import with_gold
from lib.loot.stopping import solve
from lib.loot.uncertainty import aic

Profit = Callable[[float], float]
Pace = Mapping[str, float]
DRAWN = ("lognormal", "gamma", "weibull", "normal")  # from the highest threshold down


def histogram(gold: Sequence[int]) -> None:
    """The article's histogram."""
    second, richest = sorted(gold)[-2:]
    counts, _ = np.histogram(gold, bins=18)
    show(
        drawing.histogram(gold, len(counts)),
        "loot-histogram",
        title="One base holds {times:.1f} times as much gold as the next richest",
        caption="The article's histogram, rebuilt with {bins} equal bins. Its own "
        "picture is lost, so its bin edges may have differed.",
        alt="Histogram of gold. The bases lie in a broad lump at the left, apart from "
        "a single one far to the right.",
        holds=counts[-1] == 1 and not counts[-6:-1].any(),
        values={"times": richest / second, "bins": len(counts)},
    )


def bell_curve(bell: statistics.NormalDist, gold: Sequence[int]) -> None:
    """The article's normal density, above the bases."""
    amounts = np.linspace(0, 1_600_000, 161)
    density = [100_000 * bell.pdf(amount) for amount in amounts]
    show(
        drawing.density(amounts, density, gold),
        "loot-density",
        title="The bell curve has no room for the richest base",
        caption="The article's bell curve. The ticks along the bottom are the recorded "
        "bases.",
        alt="A bell curve that is cut off at zero gold on the left, and has flattened "
        "to nothing well before the richest base on the right.",
        holds=len(gold) * (1 - bell.cdf(max(gold))) < 0.001,
    )


def article_profit(
    profit: Profit, rows: Sequence[int], peak: int, advised: Sequence[int]
) -> None:
    """The article's table, the line between its rows, and its advice."""
    low, high = advised
    between = range(rows[0], rows[-1] + 1, 5000)
    line, dots = ({g: profit(g) for g in each} for each in (between, rows))
    show(
        drawing.advised_profit(line, dots, advised),
        "loot-article-profit",
        title="The article's profit peaks inside the range that it advises",
        caption="The dots are the article's table. The line between them is ours, from "
        "the same formula.",
        alt="Profit climbs in an almost straight line, peaks inside a shaded band, and "
        "then plunges below zero.",
        holds=low <= peak <= high and profit(rows[-1]) < 0,
    )


def floor_and_average(floor: Profit, average: Profit, peak: int, best: int) -> None:
    """The article's cautious profit, which peaks at `peak`, under the average one."""
    amounts = range(0, 1_200_001, 5000)
    show(
        drawing.two_profits(amounts, floor, average, peak, best),
        "loot-steps",
        title="The average profit peaks a little later than the article's floor",
        caption="Two kinds of profit on the article's own bell curve, with a dot at "
        "each peak.",
        alt="Two profit curves, one above the other, that rise to a peak and fall "
        "steeply. The article's peaks first and lower.",
        holds=peak < best < 1.2 * peak and all(floor(g) < average(g) for g in amounts),
    )


def fits(gold: Any, curves: Mapping[str, loot.Fit]) -> None:
    """The article's bases against what each curve expects."""
    ordinary, richest = np.array(
        [curve.tail([np.median(gold), max(gold)])[0] for curve in curves.values()]
    ).T
    show(
        drawing.quantiles(gold, curves),
        "loot-quantiles",
        title="The curves agree on ordinary bases and differ on the richest",
        caption="Each dot is a base, and a perfect curve would put the dots on the "
        "line.",
        alt="A scatter plot for each curve. Most dots hug the diagonal, and the top "
        "dot lies far above it for the normal.",
        holds=np.ptp(ordinary) < 0.2
        and list(curves)[richest.argmin()] == "normal"
        and richest.max() > 1000 * richest.min(),
    )


def profits(curves: Mapping[str, loot.Fit], cost: float) -> None:
    """Mean profit a raid against the threshold, under four curves."""
    best = {model: solve(curves[model], cost) for model in DRAWN}

    def profit(model: str, threshold: Any) -> Any:
        return loot.expected_profit(curves[model], threshold, cost)

    upto = 1.55 * best["lognormal"]
    fig = drawing.peaks(best, profit, "mean profit a raid (gold)", upto)
    falls = [profit(model, 1.2 * peak) < peak for model, peak in best.items()]
    show(
        fig,
        "loot-profit",
        title="Wait too long and fees eat the gain, but the curves disagree on when",
        caption="Mean profit against the threshold, under four curves fitted to the "
        "same bases, with no cap on loot. A dot marks each best threshold.",
        alt="Four curves that start together and peak in turn: normal, Weibull, gamma, "
        "and far to the right, lognormal. Each falls away after its peak.",
        holds=sorted(DRAWN, key=lambda model: -best[model]) == list(DRAWN)
        and all(falls),
    )


def paces(
    models: Mapping[str, loot.Fit], minutes: Sequence[int], cost: float, pace: Pace
) -> None:
    """The hourly threshold under four curves, against the length of a raid."""
    timed = [{**pace, "raid_seconds": 60 * each} for each in minutes]
    found = [[solve(models[model], cost, **each) for each in timed] for model in DRAWN]
    show(
        drawing.by_minutes(minutes, dict(zip(DRAWN, found, strict=True))),
        "loot-pace",
        title="The faster you raid, the lower your threshold, and the less the curve "
        "matters",
        caption="The threshold for the most gold per hour under four curves, with the "
        "cap on loot.",
        alt="Four rising lines. They start closer together for quick raids and spread "
        "out for slow ones, with the lognormal on top.",
        holds=(np.diff(found) > 0).all()
        and (np.diff(np.ptp(found, axis=0)) > 0).all()
        and not np.argmax(found, axis=0).any(),
    )


def regret(
    lost: Mapping[tuple[int, int], float], rule: int, hurried: float, patient: float
) -> None:
    """The map of regret. `hurried` and `patient` are the thresholds at two corners."""
    shares = list(lost.values())
    show(
        drawing.regret_map(lost),
        "loot-regret",
        title="Attacking at {rule:,} loses almost nothing at the right pace, and up to "
        "{most:.0%} of the best gold per hour at the others that we tried",
        caption="Each cell is the part of the best gold per hour that this threshold "
        "gives up, under the curves that fit the author's bases. At the top left it is "
        "too fussy, and at the bottom right too hasty.",
        alt="A grid of percentages. They are lowest along a diagonal band, and highest "
        "where raids are quick and searches slow.",
        holds=max(lost, key=lambda pace: lost[pace]) == (3, 20)
        and min(shares) < 0.01
        and hurried < rule < patient,
        values={"most": max(shares), "rule": rule},
    )


def intervals(
    own: Mapping[str, tuple[float, float]],
    models: Mapping[str, loot.Fit],
    advice: loot.Advice,
    cost: float,
    pace: Pace,
) -> None:
    """Each curve's own interval, above the joined one."""
    found = {
        model: (low, solve(models[model], cost, **pace), high)
        for model, (low, high) in own.items()
    }
    joined = {"our advice": (advice.low, advice.threshold, advice.high)}
    show(
        drawing.spans(found | joined),
        "loot-intervals",
        title="The choice of curve matters more than any one interval admits",
        caption="Each curve's threshold for gold per hour, on its own interval. Our "
        "advice joins the intervals of the curves that fit.",
        alt="A horizontal interval for each curve. The normal's is short and low, and "
        "the lognormal's is long and high. Ours spans the gamma's and the Weibull's.",
        holds=own["normal"][1] < own["lognormal"][0]
        and {curve.model for curve in advice.curves} == {"gamma", "weibull"},
    )


def your_hour(advice: loot.Advice, cost: float, pace: Pace, source: str) -> None:
    """Gold per hour under each curve that fits a player's notes."""
    grid = np.linspace(0, 2 * advice.threshold, 161)
    rates = {
        curve.model: loot.gold_per_hour(curve, grid, cost, **pace).clip(0)
        for curve in advice.curves
    }
    show(
        drawing.hourly(grid, rates, advice.low, advice.threshold, advice.high),
        "notes-hourly",
        title="For the most gold per hour, attack at about {threshold:,.0f}",
        caption="{source}, under each curve that fits. The upright line is the advice, "
        "and the band is its {level:.0%} interval.",
        alt="Gold per hour against the threshold. An upright line marks the advice, "
        "inside a shaded band.",
        holds=advice.low <= advice.threshold <= advice.high,
        values={
            "threshold": round(advice.threshold, -3),
            "source": source,
            "level": LEVEL,
        },
    )


def your_fits(gold: Any, advice: loot.Advice, source: str) -> None:
    """A player's bases against what each curve that fits expects."""
    curves = {curve.model: curve for curve in advice.curves}
    best = min(advice.curves, key=lambda curve: aic(with_gold(gold), curve))
    show(
        drawing.quantiles(gold, curves),
        "notes-quantiles",
        title="The {model} curve fits best",
        caption="{source}. Each dot is a base, and a perfect curve would put the dots "
        "on the line.",
        alt="One scatter plot for each curve that fits, of the gold seen against the "
        "gold that the curve expects.",
        holds=advice.fitted is best,
        values={"model": spelled(advice.fitted.model), "source": source},
    )

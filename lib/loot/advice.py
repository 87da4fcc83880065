"""From a player's notes to one threshold, and what a habit gives up against the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib.loot._numerics import Array
from lib.loot.families import FAMILIES
from lib.loot.models import Fit, checked, fit, fit_apart, obstacle, with_gold
from lib.loot.stopping import FEE, generator, gold_per_hour, solve
from lib.loot.uncertainty import REJECTED, Bootstrap, aic

# The mixture is left out, because its interval misses far too often.
CANDIDATES = tuple(model for model in FAMILIES if model != "mixture")
CLOSE = 4  # a curve whose AIC is this near to the best one's is kept
LEVEL = 0.9  # what we claim for the joined interval, which the book tests by simulation
EACH_LEVEL = 0.95  # each curve's own interval aims higher, since the true curve may not be kept
RESAMPLES = 399
FEW = 30  # with fewer bases than this, the advice carries a warning
MANY = 500  # the most bases in a resample
COSTLY = 0.1  # a regret above this carries a warning
DEAR = 0.05  # so does a fee above this part of a typical base


@dataclass(frozen=True)
class Advice:
    """A threshold for gold per hour, its 90% interval, and any reasons to doubt it."""

    fitted: Fit  #: the curve that fits best
    threshold: float
    low: float
    high: float
    gold_per_hour: float  #: the most that any threshold earns under `fitted`
    searches: float  #: the mean number a raid at `threshold`, under `fitted`
    warnings: tuple[str, ...]
    curves: tuple[Fit, ...] = ()  #: the curves whose AIC is close to the best, in order


def plausible(values: ArrayLike, *, cap: float | None = None) -> tuple[Fit, ...]:
    """The curves that fit: the one with the best AIC, and then those within `CLOSE` of it.

    >>> [curve.model for curve in plausible([1000 * 2**k for k in range(12)])]
    ['lognormal', 'weibull', 'gamma']
    """
    x = checked(values)
    rest = with_gold(x)
    fits = [fit_apart(x, model, cap=cap) for model in CANDIDATES if not obstacle(rest, model)]
    scores = {curve: aic(rest, curve) for curve in fits}
    fits.sort(key=lambda curve: scores[curve])
    return tuple(curve for curve in fits if scores[curve] <= scores[fits[0]] + CLOSE)


def compromise(curves: Sequence[Fit], cost: float, **pace: float) -> float:
    """The threshold whose regret, averaged over these curves, is least."""
    peaks = [solve(curve, cost, **pace) for curve in curves]
    between = np.linspace(min(peaks), max(peaks), 1001)
    kept = [
        gold_per_hour(curve, between, cost, **pace) / gold_per_hour(curve, peak, cost, **pace)
        for curve, peak in zip(curves, peaks, strict=True)
    ]
    return float(between[np.mean(kept, axis=0).argmax()])


def _dear_fee(x: Array, cost: float) -> Iterator[str]:
    """A search costs gold, which is a trifle beside a base's gold, but not beside dark elixir."""
    typical = np.median(x[x > 0])
    if cost > DEAR * typical:
        yield (
            f"The fee of {cost:,.0f} is {cost / typical:.0%} of a typical base. It must be in the "
            "same resource as the bases: if they are dark elixir, give what the gold for one "
            "search is worth to you in dark elixir."
        )


def _doubts(x: Array, curves: Sequence[Fit], threshold: float, worst: float) -> Iterator[str]:
    """Reasons to doubt a threshold, whose greatest regret under these curves is `worst`."""
    if len(x) < FEW:
        yield f"Only {len(x)} bases: note {FEW} or more before you rely on this."
    if empty := int((x == 0).sum()):
        yield (
            f"{empty:,} of the {len(x):,} bases had no gold, and each counts as a wasted search. "
            "If a 0 stands for a base that you did not note, remove it."
        )
    if x.max() > curves[0].cap:
        yield f"A base holds {x.max():,.0f}, so the cap of {curves[0].cap:,.0f} is too low."
    if threshold > x.max():
        yield "The threshold is above every base that you noted, so it rests on the curves alone."
    if worst > COSTLY:
        yield (
            f"The curves that fit disagree about rich bases. Under one of them, this threshold "
            f"gives up {worst:.0%} of the gold per hour. Note more bases."
        )
    if len(x) > MANY:
        yield f"To save time, the interval is as wide as for {MANY} bases."


def advise(
    values: ArrayLike,
    cost: float = FEE,
    *,
    search_seconds: float,
    raid_seconds: float,
    share: float = 1.0,
    cap: float | None = None,
) -> Advice:
    """One threshold for gold per hour, which does well under every curve that fits these bases.

    Its interval joins those curves' own intervals. In simulated lists of 60 bases from gamma,
    Weibull and lognormal curves, it held the best threshold at least 90% of the time. Every value
    counts, so give it a player's `Notes.trusted`. `cap` is the most gold that a base can offer.

    >>> advice = advise(range(100_000, 900_000, 20_000), search_seconds=5, raid_seconds=180)
    >>> advice.low < advice.threshold < advice.high
    True
    """
    x = checked(values)
    pace = {"search_seconds": search_seconds, "raid_seconds": raid_seconds, "share": share}
    with_no_curve = solve(fit(x, cap=cap), cost, **pace)
    curves = plausible(x, cap=cap)
    threshold = compromise(curves, cost, **pace)

    some = with_gold(x)
    if len(some) > MANY:
        some = generator(0).choice(some, MANY, replace=False)
    redrawn = [Bootstrap.of(curve, len(some), RESAMPLES) for curve in curves]
    ends = [end for each in redrawn for end in each.interval(cost, EACH_LEVEL, **pace)]

    worst = max(regret(curve, threshold, cost, **pace) for curve in curves)
    warnings = [*_dear_fee(x, cost), *_doubts(x, curves, threshold, worst)]
    best = curves[0]
    if np.ptp(some) == 0 or all(each.p_value(some) < REJECTED for each in redrawn):
        warnings.append(
            f"Even the best curve, the {best.model}, fits these bases badly, so do not trust the "
            f"interval. The bases themselves, with no curve, give {with_no_curve:,.0f}."
        )
    return Advice(
        best,
        threshold,
        low=min(ends),
        high=max(ends),
        gold_per_hour=float(gold_per_hour(best, solve(best, cost, **pace), cost, **pace)),
        searches=1 / float(best.tail(threshold)[0]),
        warnings=tuple(warnings),
        curves=curves,
    )


def regret(
    fitted: Fit,
    threshold: float,
    cost: float = FEE,
    *,
    search_seconds: float,
    raid_seconds: float,
    share: float = 1.0,
) -> float:
    """The part of the best gold per hour that a player gives up by attacking at `threshold`.

    >>> bases = fit([1e5, 2e5, 3e5, 4e5, 5e5])
    >>> round(regret(bases, 0, cost=1000, search_seconds=0, raid_seconds=180), 3)
    0.396
    """
    pace = {"search_seconds": search_seconds, "raid_seconds": raid_seconds, "share": share}
    yours, best = gold_per_hour(fitted, [threshold, solve(fitted, cost, **pace)], cost, **pace)
    return max(0.0, float(1 - yours / best))

"""Try the advice on simulated notes, for which the best threshold is known.

`advice` makes `trial.csv`, and `slips` makes `slips.csv`. Each takes minutes, so
`gamemath refresh` stores what they return, and `trial.py` reads it back.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.loot.advice import advise, compromise, plausible, regret
from lib.loot.article import COST, GOLD
from lib.loot.models import Fit, fit
from lib.loot.screening import screen
from lib.loot.stopping import solve

Array = NDArray[np.float64]
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

LISTS = 500  # for each truth and pace
SLICE = 1  # of those, in the chapter's replay
BASES, SLIP_BASES = 60, 50  # in a list
MINUTES = (3, 30)
SEARCH_SECONDS, SHARE = 5, 0.8
SEED, SLIP_SEED = 2000, 3000  # the methods were chosen on other seeds
COSTLY = 0.25  # advice that gives up more than this has failed
HARMFUL = 0.25  # a slip is harmful if it moves the threshold by more than this

# Each narrow truth has a mean of about 440,000 gold, and a deviation of half that.
NARROW = {
    "gamma": (4, 0, 110_000),
    "weibull": (2.1, 0, 497_000),
    "lognormal": (0.472, 0, 394_000),
}
# Two kinds of player: for each, its share of the bases, its mean and its deviation.
POOR, RICH = (0.8, 300_000, 150_000), (0.2, 900_000, 225_000)
RICH_ACCOUNT = (3, 0, 500_000)  # a gamma curve, with a quarter of it past the cap


class Score(NamedTuple):
    """How the advice from the trusted rows did on `lists` lists from one truth."""

    spread: str
    model: str
    minutes: int
    lists: int
    held: float  # the share of lists whose interval held the best threshold
    held_whole: float  # the same, with any rows that were set aside put back
    width: float  # the median ratio of the interval's high end to its low end
    lost: float  # the mean share of the best gold per hour that was given up
    bad: float  # one list in ten gave up more than this
    worst: float
    costly: int  # the lists that gave up more than COSTLY
    warned: int  # those of them whose advice came with a warning


class Slips(NamedTuple):
    """How one truth's lists were screened, both clean and with one extra zero."""

    spread: str
    model: str
    lists: int
    cut: int  # the clean lists that lost a row
    harmful: int  # the lists whose extra zero was harmful
    caught: int  # those of them in which it was set aside
    lost_whole: float  # the mean regret of those harmful lists, with every row
    lost_trusted: float  # and with the trusted rows


def _curve(model: str, args: Sequence[float]) -> Fit:
    return Fit(model, tuple(np.array(args, dtype=float)))


def _two_kinds() -> Fit:
    """A large population of bases, with a gamma curve for each kind of player."""
    rng = np.random.default_rng(SEED)
    kinds = [
        rng.gamma((mean / sd) ** 2, sd**2 / mean, round(share * 100_000))
        for share, mean, sd in (POOR, RICH)
    ]
    return fit(np.concatenate(kinds))


@cache
def truths() -> dict[tuple[str, str], Fit]:
    """Three narrow curves, three wide ones fitted to the article, and two kinds."""
    narrow = {("narrow", model): _curve(model, args) for model, args in NARROW.items()}
    wide = {("wide", model): fit(GOLD, model) for model in NARROW}
    return narrow | wide | {("two", "kinds"): _two_kinds()}


def _pace(minutes: int) -> dict[str, float]:
    seconds = {"search_seconds": SEARCH_SECONDS, "raid_seconds": 60 * minutes}
    return seconds | {"share": SHARE}


def _aside(notes: Array) -> NDArray[np.bool_]:
    repeats, too_rich = screen(notes)
    return repeats | too_rich


def judge(truth: Fit, notes: Array, minutes: int) -> list[float]:
    """For one list: `held`, `held_whole`, `width`, `lost` and `warned`."""
    pace, aside = _pace(minutes), _aside(notes)
    best = solve(truth, COST, **pace)
    found = advise(notes[~aside], COST, **pace)
    whole = advise(notes, COST, **pace) if aside.any() else found
    return [
        found.low <= best <= found.high,
        whole.low <= best <= whole.high,
        found.high / found.low,
        regret(truth, found.threshold, COST, **pace),
        bool(found.warnings),
    ]


def score(job: tuple[int, int, int]) -> Score:
    """Score the first lists of a truth: (its number, minutes a raid, how many)."""
    number, minutes, lists = job
    name, truth = list(truths().items())[number]
    rng = np.random.default_rng([SEED, number, minutes])
    judged = [judge(truth, truth.draw(rng, BASES), minutes) for _ in range(lists)]
    held, held_whole, width, lost, warned = np.transpose(judged)
    return Score(
        *name,
        minutes,
        lists,
        held=held.mean(),
        held_whole=held_whole.mean(),
        width=np.median(width),
        lost=lost.mean(),
        bad=np.quantile(lost, 0.9),
        worst=lost.max(),
        costly=int(np.sum(lost > COSTLY)),
        warned=int(np.sum(warned[lost > COSTLY])),
    )


def scores(lists: int, each: Map = map) -> list[Score]:
    """Score the first `lists` lists of each truth, at each pace."""
    numbers = range(len(truths()))
    return list(each(score, [(n, m, lists) for n in numbers for m in MINUTES]))


def screened(job: tuple[int, tuple[str, str], Fit], lists: int = LISTS) -> Slips:
    """Screen lists from a truth: (its number, its name, the truth)."""
    number, name, truth = job
    rng, pace = np.random.default_rng([SLIP_SEED, number]), _pace(MINUTES[0])

    def threshold(notes: Array) -> float:
        return compromise(plausible(notes), COST, **pace)

    cut, caught, lost = 0, [], []
    for _ in range(lists):
        clean = np.ceil(truth.draw(rng, SLIP_BASES) / 1000) * 1000  # as players note it
        cut += bool(_aside(clean).any())
        slipped, row = clean.copy(), rng.integers(SLIP_BASES)
        slipped[row] *= 10
        misled = threshold(slipped)
        if abs(misled / threshold(clean) - 1) > HARMFUL:
            aside = _aside(slipped)
            caught.append(bool(aside[row]))
            both = misled, threshold(slipped[~aside])
            lost.append([regret(truth, each, COST, **pace) for each in both])
    return Slips(*name, lists, cut, len(caught), sum(caught), *np.mean(lost, axis=0))


def _csv(rows: Sequence[Score | Slips]) -> str:
    def cell(value: object) -> str:
        return f"{value:.5f}" if isinstance(value, float) else str(value)

    return "".join(",".join(map(cell, row)) + "\n" for row in [rows[0]._fields, *rows])


def advice(each: Map) -> str:
    """The text of `trial.csv`: the whole trial, and then its slice."""
    return _csv([*scores(LISTS, each), *scores(SLICE, each)])


def slips(each: Map) -> str:
    """The text of `slips.csv`."""
    tried = truths() | {("rich", "account"): _curve("gamma", RICH_ACCOUNT)}
    jobs = [(number, *item) for number, item in enumerate(tried.items())]
    return _csv(list(each(screened, jobs)))

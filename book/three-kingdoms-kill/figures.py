"""The chapters' figures, each with its words and the condition that makes them true."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

import drawing
from duel import results
from duel.learned import TRAININGS
from duel.results import Rate
from duel_claims import health_price

from gamemath.notebook.plots import show
from lib.cards import HEALTH
from lib.cards.article import GIVEN

Benefits = Mapping[str, Fraction]


def verdicts(
    zhen_ji: Fraction, sun_quan: Fraction, benchmark: Mapping[int, Fraction]
) -> None:
    """The article's two sums against its benchmarks."""
    rows = {"Zhen Ji": (3, zhen_ji), "Sun Quan": (4, sun_quan)}
    show(
        drawing.benefits(rows, benchmark),
        "cards-verdicts",
        title="Zhen Ji meets her benchmark, and Sun Quan beats his",
        caption="The article's two sums, and the benchmark that it quotes for each "
        "health.",
        alt="Two bars. Zhen Ji's is the longer, and ends exactly at her benchmark. "
        "Sun Quan's runs past his.",
        holds=zhen_ji == benchmark[3] and zhen_ji > sun_quan > benchmark[4],
    )


def dead_card(dead: Fraction, sun_quan: Fraction, benchmark: Fraction) -> None:
    """Sun Quan's benefit as the price of a dead card moves."""
    limit = dead + sun_quan - benchmark
    show(
        drawing.dead_card(float(dead), float(sun_quan), float(benchmark)),
        "cards-dead",
        title="Sun Quan is strong while a dead card is worth under {limit:.2f}",
        caption="His benefit by the article's sum, as that one guess changes.",
        alt="A falling line, which crosses his benchmark beyond the assumed price.",
        holds=dead < limit < 1,
        values={"limit": float(limit)},
    )


def ranking(earned: Benefits, tried: Sequence[Benefits], frail_ahead: bool) -> None:
    """Each character's benefit, with its range over the scenarios."""
    rows = {}
    for name, benefit in earned.items():
        values = [float(benefits[name]) for benefits in tried]
        rows[name] = HEALTH[name], min(values), benefit, max(values)
    overlaps = [above[1] <= below[3] for above, below in pairwise(rows.values())]
    show(
        drawing.dots(rows, "benefit (units a round)"),
        "cards-ranking",
        title="Characters with less health tend to earn more, but the ranges overlap",
        caption="Each benefit on our central guesses, and its range over the "
        "scenarios.",
        alt="A ranked list of characters, each with a dot and a range. Those with "
        "three health gather near the top, and most ranges overlap their neighbours.",
        holds=frail_ahead and sum(overlaps) > len(overlaps) / 2,
    )


def learning() -> None:
    """Each training's wins against the beginners, as it goes on."""
    curves = [
        {games: rate.share for games, rate in results.curve(training).items()}
        for training in TRAININGS
    ]
    show(
        drawing.learning(curves),
        "cards-learning",
        title="Each training overtakes the beginners",
        caption="The learner's wins against our rules of thumb, with a line for each "
        "training.",
        alt="Three lines that run close together. They start far below one half, "
        "and climb past it.",
        holds=all(
            curve[min(curve)] < 0.4 < 0.55 < curve[max(curve)] for curve in curves
        ),
    )


def standings(rates: Mapping[str, Rate]) -> None:
    """Each character's win rate with learned players, and with beginners."""
    trainings = [results.ranked(each) for each in results.trainings()]
    rows = {}
    for name, rate in rates.items():
        shares = [training[name].share for training in trainings]
        rows[name] = HEALTH[name], min(shares), rate.share, max(shares)
    before = {n: rate.share for n, rate in results.ranked(results.beginners()).items()}
    first, *_, last = rates
    show(
        drawing.standings(rows, before),
        "cards-standings",
        title="Sun Quan wins the most duels, once the players have learned the game",
        caption="Each character's wins against all the others. A solid line spans the "
        "three trainings, and a cross marks the result when beginners play.",
        alt="A ranked list of the characters, whose win rates fall from {best:.0%} "
        "to {worst:.0%}. Sun Quan is at the top, far to the right of his cross.",
        holds=first == "Sun Quan" and rates[first].share > before[first] + 0.05,
        values={"best": rates[first].share, "worst": rates[last].share},
    )


def predicted(
    benefit: Benefits,
    rate: Mapping[str, float],
    weights: Sequence[float],
    named: Sequence[str],
) -> None:
    """Win rates against benefit, with the fitted line for each health."""
    points = {name: (HEALTH[name], float(benefit[name]), rate[name]) for name in rate}
    _, per_unit, _ = weights
    show(
        drawing.predicted(points, weights, named),
        "cards-predicted",
        title="Characters who earn more tend to win more",
        caption="Each win rate against the benefit for two players, with the best "
        "straight line for each health. Those furthest from their line are named.",
        alt="A rising cloud of dots, with two rising lines through it.",
        holds=per_unit > 0,
    )


def health_prices() -> None:
    """What each point of health costs in random cards, beside the designer's rule."""
    points = {"fourth point": 4, "third point": 3, "second point": 2, "last point": 1}
    rows = {name: health_price("midgame", health) for name, health in points.items()}
    costs = [cost for cost, _, _ in rows.values()]
    show(
        drawing.prices(
            rows, float(GIVEN["health"]), "two cards", "cost (random cards)"
        ),
        "cards-points",
        title="The less health you have, the more a point of it is worth",
        caption="What losing each point of health costs in play, with its {level:.0%} "
        "interval.",
        alt="Four dots, which step to the right from the fourth point to the last.",
        holds=costs == sorted(costs),
        values={"level": 0.95},
    )


def health(wound: float, frail: float) -> None:
    """Beginners' two experiments with blank characters. Version 1.2.0 showed this."""
    wounded, frailer = (
        {amount: rate.share for amount, rate in results.blanks(name).items()}
        for name in ("wound", "frail")
    )
    panels = {
        "extra opening cards, for a wound": (4, wounded, wound),
        "extra cards a turn, for having three health": (3, frailer, frail),
    }
    lines = [list(wounded.values()), list(frailer.values())]
    show(
        drawing.handicaps(panels),
        "cards-health",
        title="Between beginners a wound costs {wound:.1f} cards, and frailty "
        "{frail:.2f} cards a turn",
        caption="The wins of a handicapped blank character against a whole one, as "
        "the handicap is paid for in cards.",
        alt="Two panels. In each, the share of wins climbs from under half to over.",
        holds=all(line == sorted(line) and line[0] < 0.5 < line[-1] for line in lines),
        values={"wound": wound, "frail": frail},
    )

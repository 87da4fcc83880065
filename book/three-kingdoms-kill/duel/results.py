"""The stored results of the experiments, added up. Nothing here plays a game."""

import json
from collections.abc import Iterable, Mapping
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from gamemath.notebook import stored
from lib._checks import known

from . import files
from .cards import NAMED
from .characters import CAST
from .files import FOLDER as FOLDER
from .learned import TRAININGS as TRAININGS
from .learned import weights_file
from .scores import Score
from .tuned import styles as styles

Z = 1.96  # standard errors on each side of a 95% interval
T = 2.045  # the same, when the error is itself estimated from 30 batches (Student's t)

Tournament = Mapping[tuple[str, str], Score]  # by who moved first, and who second


class Rate(NamedTuple):
    """Games won, out of games played. A draw is not a win."""

    wins: int
    games: int

    def __str__(self) -> str:
        return f"{self.share:.1%} ± {self.margin:.1%}"

    @property
    def share(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def margin(self) -> float:
        """Half the width of the share's 95% interval."""
        return Z * sqrt(self.share * (1 - self.share) / self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """The share's 95% interval, by the normal approximation."""
        return max(0, self.share - self.margin), min(1, self.share + self.margin)


def total(rates: Mapping[str, Rate]) -> Rate:
    """Several characters' games together."""
    return Rate(*map(sum, zip(*rates.values(), strict=True)))


def _rate(row: Mapping[str, str]) -> Rate:
    return Rate(int(row["wins"]), int(row["games"]))


@stored.cache
def _scores(file: str, suffix: str = "") -> Tournament:
    return {
        (row["first"], row["second"]): Score(*(int(row[f + suffix]) for f in Score._fields))
        for row in files.rows(file)
    }


def tournament(tuned: bool = True) -> Tournament:
    """The book's tournament, of the learned players. `tuned=False` gives the plain policy's."""
    return _scores("duels.csv" if tuned else "duels-plain.csv")


def trainings() -> list[Tournament]:
    """Each training's part of the book's tournament."""
    return [_scores("duels.csv", f"_{training}") for training in TRAININGS]


def beginners() -> Tournament:
    """The tournament of the tuned rules of thumb."""
    return _scores("duels-tuned.csv")


def record(scores: Tournament, name: str, foes: Iterable[str]) -> Rate:
    """A character's games against these foes, in both orders of play."""
    pairs = [(scores[name, foe], scores[foe, name]) for foe in foes if foe != name]
    wins = sum(out.first_wins + back.second_wins for out, back in pairs)
    return Rate(wins, sum(out.games + back.games for out, back in pairs))


def ranked(scores: Tournament) -> dict[str, Rate]:
    """Each character's games against all the others, the most successful first."""
    rates = {name: record(scores, name, CAST) for name in CAST}
    return dict(sorted(rates.items(), key=lambda item: -item[1].share))


def against(name: str, foes: Iterable[str], tuned: bool = True) -> Rate:
    """A character's `record` in the `tournament`."""
    return record(tournament(tuned), name, foes)


def standings(tuned: bool = True) -> dict[str, Rate]:
    """The `tournament`, `ranked`."""
    return ranked(tournament(tuned))


def blanks(experiment: str) -> dict[float, Rate]:
    """The wins of a blank character in an experiment, by the amount of help."""
    rows = files.rows("blanks.csv")
    return {float(row["amount"]): _rate(row) for row in rows if row["experiment"] == experiment}


def skill(training: int) -> dict[str, Rate]:
    """A training's games against the tuned players, by the character that it played."""
    rows = files.rows("skill.csv")
    return {row["character"]: _rate(row) for row in rows if int(row["training"]) == training}


def curve(training: int) -> dict[int, Rate]:
    """Its wins against the tuned players while it learned, by the games that it had trained on."""
    log = json.loads(files.read(weights_file(training)))["curve"]
    return {int(played): Rate(*score) for played, score in log.items()}


def practice() -> dict[str, tuple[Rate, Rate]]:
    """Some characters' wins before their foes practised against them, and after."""
    rates = {(row["character"], row["practice"]): _rate(row) for row in files.rows("practice.csv")}
    return {name: (rates[name, "before"], rates[name, "after"]) for name, _ in rates}


class Swaps(NamedTuple):
    """Sun Quan's use of Balance of Power."""

    turns: int
    used: int  # the turns in which he swapped
    held: dict[str, int]  # the cards that he owned at those moments, by name
    swapped: dict[str, int]  # those of them that he swapped


def swaps(players: str) -> Swaps:
    """What he does when he and his foes are "learned", or "tuned"."""
    known("players", players, ("learned", "tuned"))
    count = {row["count"]: int(row[players]) for row in files.rows("swaps.csv")}
    held, swapped = ({n: count[f"{what} {n}"] for n in NAMED} for what in ("held", "swapped"))
    return Swaps(count["turns"], count["used"], held, swapped)


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


class PriceRow(NamedTuple):
    """The positions of one batch in which the player had so much health, and each gift's wins."""

    moment: str
    batch: int
    health: int
    positions: int
    wins: dict[str, int]


@stored.cache
def price_rows() -> list[PriceRow]:
    """The stored experiment on prices."""
    return [
        PriceRow(
            row.pop("moment"),
            int(row.pop("batch")),
            int(row.pop("health")),
            int(row.pop("positions")),
            {gift: int(wins) for gift, wins in row.items()},
        )
        for row in files.rows("prices.csv")
    ]


def _batches(moment: str, health: int | None) -> list[list[PriceRow]]:
    known("moment", moment, ("deal", "midgame"))
    batches: dict[int, list[PriceRow]] = {}
    for row in price_rows():
        if row.moment == moment and health in (None, row.health):
            batches.setdefault(row.batch, []).append(row)
    if not batches:
        raise ValueError(f"nobody had a health of {health} at the moment {moment!r}")
    return list(batches.values())


def _extra_wins(gift: str, batch: list[PriceRow]) -> int:
    known("gift", gift, batch[0].wins)
    return sum(row.wins[gift] - row.wins["nothing"] for row in batch)


def _ratio(above: list[int], below: list[int]) -> Estimate:
    """One total over another, when each batch adds to both.

    If there were no luck, each batch would have exactly that ratio. How far the batches miss it
    measures the luck, and so gives the interval.
    """
    ratio = sum(above) / sum(below)
    misses = [top - ratio * bottom for top, bottom in zip(above, below, strict=True)]
    margin = T * stdev(misses) * sqrt(len(misses)) / abs(sum(below))
    return Estimate(ratio, ratio - margin, ratio + margin)


def gain(gift: str, moment: str, health: int | None = None) -> Estimate:
    """What a gift adds to the chance of winning. With `health`, for players who had that much."""
    batches = _batches(moment, health)
    positions = [sum(row.positions for row in batch) for batch in batches]
    return _ratio([_extra_wins(gift, batch) for batch in batches], positions)


def price(gift: str, moment: str, health: int | None = None) -> Estimate:
    """The same in random cards: its gain over that of a random card, in the same positions."""
    batches = _batches(moment, health)
    unit = [_extra_wins("random card", batch) for batch in batches]
    return _ratio([_extra_wins(gift, batch) for batch in batches], unit)

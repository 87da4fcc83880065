"""How good the learned players are: against the tuned ones, and against foes who practised."""

from collections.abc import Callable, Mapping
from itertools import product

from .. import tuned
from ..characters import CAST
from ..files import Map, as_csv
from ..game import Entrant
from ..learned import TRAININGS, entrant, played_by, stored_network
from ..scores import Score, added, both_ways

SKILL_GAMES = 10  # for each character, against each foe in each order
PRACTICE_GAMES = 150  # against each foe in each order, before the practice and after it


def against_all(me: Entrant, foes: Callable[[str], Entrant], games: int, purpose: str) -> Score:
    """So many games in each order against each other character, scored for `me`."""
    others = [name for name in CAST if name != me[0].name]
    return added(both_ways(me, foes(name), games, purpose) for name in others)


def _against_tuned(case: tuple[int, str]) -> Score:
    training, name = case
    return against_all(entrant(name, training), tuned.entrant, SKILL_GAMES, f"skill {training}")


def skill(each: Map = map) -> str:
    """Each training, as each character, against the tuned players."""
    cases = list(product(TRAININGS, CAST))
    rows = [(*case, *score) for case, score in zip(cases, each(_against_tuned, cases), strict=True)]
    return as_csv(["training", "character", "games", "wins", "draws"], rows)


def _against_foes(case: tuple[str, str | None]) -> Score:
    """The first training's player, against itself or against the foes in a file of weights."""
    name, file = case

    def foe(other: str) -> Entrant:
        return played_by(stored_network(file), other) if file else entrant(other)

    return against_all(entrant(name), foe, PRACTICE_GAMES, "practice")


def practice(each: Map, foes: Mapping[str, str]) -> str:
    """Some characters' wins before and after their `foes` practised. Both get the same deals."""
    cases = [(name, weights) for name, file in foes.items() for weights in (None, file)]
    rows = [
        (name, "after" if file else "before", *score)
        for (name, file), score in zip(cases, each(_against_foes, cases), strict=True)
    ]
    return as_csv(["character", "practice", "games", "wins", "draws"], rows)

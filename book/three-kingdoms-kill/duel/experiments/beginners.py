"""The beginners' tournament, in which everyone plays by rules of thumb."""

from functools import partial

from ..files import Map, as_csv
from ..matches import entrant
from ..scores import PAIRINGS, Score, match
from ..tuned import entrant as tuned_entrant

TUNED_GAMES = 400  # for each ordered pairing
PLAIN_GAMES = 200  # the same, when nobody is tuned


def pairing(names: tuple[str, str], tuned: bool = True) -> Score:
    """One row of the tournament, or of its repeat with the plain policy."""
    first, second = map(tuned_entrant if tuned else entrant, names)
    return match(first, second, TUNED_GAMES if tuned else PLAIN_GAMES, "tournament")


def tournament(each: Map = map, tuned: bool = True) -> str:
    """Every ordered pairing."""
    scores = each(partial(pairing, tuned=tuned), PAIRINGS)
    rows = [(*names, *score) for names, score in zip(PAIRINGS, scores, strict=True)]
    return as_csv(["first", "second", *Score._fields], rows)

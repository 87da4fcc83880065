"""Games between characters who have no abilities, played by the plain rules of thumb."""

from dataclasses import replace

from ..characters import Character
from ..files import Map, as_csv
from ..matches import entrant
from ..scores import Score, both_ways, match

BLANK_GAMES = 4000  # in each order

BLANK = Character("Blank", 4)
# Each handicapped blank character meets BLANK. By experiment, and then by the amount of help.
HANDICAPS: dict[str, dict[float, Character]] = {
    "wound": {n: replace(BLANK, wounds=1, extra_cards=n) for n in range(5)},
    "frail": {n / 4: replace(BLANK, health=3, income=n / 4) for n in range(5)},
}


def blank_match(case: tuple[str, float]) -> Score:
    """A handicapped blank character against a whole one. Or two whole ones, for the opening.

    There the amount is the cards that the first player draws in the first turn.
    """
    experiment, amount = case
    purpose = f"{experiment} {amount:g}"
    if experiment == "opening":
        first = replace(BLANK, extra_cards=int(amount) - 1)
        return match(entrant(first), entrant(BLANK), 2 * BLANK_GAMES, purpose)
    handicapped = replace(HANDICAPS[experiment][amount], name="Handicapped")
    return both_ways(entrant(handicapped), entrant(BLANK), BLANK_GAMES, purpose)


def blanks(each: Map = map) -> str:
    """The experiments with characters who have no abilities."""
    cases = [(name, amount) for name, amounts in HANDICAPS.items() for amount in amounts]
    cases += [("opening", 1), ("opening", 2)]
    scores = each(blank_match, cases)
    rows = [(*case, *score) for case, score in zip(cases, scores, strict=True)]
    return as_csv(["experiment", "amount", "games", "wins", "draws"], rows)

"""What cards are worth, and what we assume about a round."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import comb, lcm
from typing import Any, cast

from lib._checks import bad_argument, positive, whole
from lib.cards.deck import DRAW, Card, labelled, standard_deck

CLASSES = ("attack", "dodge", "peach", "trick", "equipment")
MAX_HAND = 12
MAX_PLAYERS = 10
HALFWAY = cast(Fraction, None)  # a trick's price, until it is worked out from the others


@dataclass(frozen=True)
class Assumptions:
    """The price of each class of card, and what we assume about a round.

    The defaults are model-labelled: a language model's guesses, and not fitted values.

    The first five fields are the prices, and a point of health is worth a Peach. Unless you price
    it, a trick is halfway between an Attack and a Peach. `dead` is a card that cannot be used yet.
    `attacked` is the Attacks aimed at you in a round. `use` is the share of rounds in which an
    ability has what it needs. `hand` is your cards after drawing, and `ex` adds the four EX cards.

    >>> Assumptions(dodge=2.5).dodge, Assumptions().trick
    (Fraction(5, 2), Fraction(3, 2))
    """

    attack: Fraction = Fraction(1)
    dodge: Fraction = Fraction(2)
    peach: Fraction = Fraction(2)
    trick: Fraction = HALFWAY
    equipment: Fraction = Fraction(1)
    dead: Fraction = Fraction(1, 2)
    attacked: Fraction = Fraction(1)
    use: Fraction = Fraction(1, 2)
    hand: int = 4
    players: int = 5
    ex: bool = False

    def __post_init__(self) -> None:
        # Store Python's own numbers: NumPy's would overflow in the exact sums.
        store = vars(self)
        for name in (*CLASSES, "dead", "attacked", "use"):
            if name == "trick" and self.trick is HALFWAY:
                store[name] = (self.attack + self.peach) / 2
            positive(name, store[name], or_zero=True)
            if type(store[name]) is not Fraction or type(store[name].numerator) is not int:
                store[name] = Fraction(str(store[name]))
        if self.use > 1:
            raise bad_argument("use", f"is a share, so it must be at most 1, not {float(self.use)}")
        store["hand"] = whole("hand", self.hand, DRAW, MAX_HAND)
        store["players"] = whole("players", self.players, 2, MAX_PLAYERS)
        if self.ex not in (True, False):
            raise ValueError(f"ex must be True or False, not {self.ex!r}")
        store["ex"] = bool(self.ex)

    def varied(self, **changes: Any) -> "Assumptions":
        """These assumptions with some changed. A trick that is priced halfway stays halfway."""
        if 2 * self.trick == self.attack + self.peach:
            changes.setdefault("trick", HALFWAY)
        return replace(self, **changes)

    @cached_property
    def table(self) -> tuple[Fraction, ...]:
        """The price of each of `CLASSES`."""
        return tuple(getattr(self, name) for name in CLASSES)


def card_class(card: Card) -> str:
    """Which of `CLASSES` a card of the standard deck belongs to."""
    if card.kind == "basic":
        return card.name.lower()
    return "trick" if "trick" in card.kind else "equipment"


def by_class(cards: Iterable[Card]) -> tuple[int, ...]:
    """How many of these cards are in each of `CLASSES`."""
    sizes = Counter(map(card_class, cards))
    return tuple(sizes[name] for name in CLASSES)


@cache
def class_sizes(label: str | None = None, ex: bool = False) -> tuple[int, ...]:
    """The cards in each of `CLASSES`, in the whole deck or among those with a label."""
    return by_class(standard_deck(ex) if label is None else labelled(label, ex=ex))


def mean_value(assumed: Assumptions, label: str | None = None) -> Fraction:
    """The mean price of a card, or of a card with a label such as "black".

    >>> mean_value(Assumptions(), "Dodge")
    Fraction(2, 1)
    """
    sizes = class_sizes(label, assumed.ex)
    if not any(sizes):
        raise ValueError(f"{label} is an EX card, so it needs Assumptions(ex=True)")
    return sum((v * n for n, v in zip(sizes, assumed.table, strict=True)), Fraction()) / sum(sizes)


def scaled(*values: Fraction) -> tuple[int, list[int]]:
    """A common denominator, and the values as whole numbers over it."""
    unit = lcm(*(value.denominator for value in values))
    return unit, [value.numerator * (unit // value.denominator) for value in values]


def best_of(cards: int, keep: int, table: tuple[Fraction, ...], ex: bool) -> Fraction:
    """The mean total price of the best `keep` among `cards` random cards."""
    unit, prices = scaled(*table)
    sizes = class_sizes(ex=ex)
    deck, hands = sum(sizes), comb(sum(sizes), cards)
    total = above = counted = 0
    for price, size in sorted(zip(prices, sizes, strict=True), reverse=True):
        above += size  # the cards at this price or more, of which we keep as many as we may
        kept = sum(
            min(k, keep) * comb(above, k) * comb(deck - above, cards - k) for k in range(cards + 1)
        )
        total, counted = total + price * (kept - counted), kept
    return Fraction(total, unit * hands)

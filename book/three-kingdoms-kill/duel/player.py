"""The questions that the rules put to a player, and a player who answers them at random."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

from .cards import SUITS, Card
from .legal import Cards, Move, allowed, stand_for
from .seat import Seat

T = TypeVar("T")


class Player(ABC):
    """A player sees their own hand and the two seats, and must change none of them."""

    def __init__(self, seat: Seat, hand: list[Card]) -> None:
        self.seat, self.foe, self.hand = seat, seat.foe, hand

    def owned(self) -> list[Card]:
        """The hand, and then the equipment being worn."""
        return [*self.hand, *self.seat.equipment.values()]

    @abstractmethod
    def move(self) -> Move | None:
        """The next move of your turn, or None to stop."""

    @abstractmethod
    def answer(self, name: str, against: str, needed: int) -> Cards:
        """The cards to play as one Attack, Dodge or Peach, of `needed` in all. Or none."""

    @abstractmethod
    def negates(self, trick: str, target: Seat, stopped: bool) -> bool:
        """Whether to play a Negate, which stops a trick, or revives one that is `stopped`."""

    @abstractmethod
    def discard(self, count: int) -> Cards:
        """The cards to discard from a hand that is too large."""

    @abstractmethod
    def pay(self, reason: str, count: int, offered: Cards) -> Cards:
        """So many cards to discard, for the Axe or against Twin Swords or Unyielding. Or none."""

    @abstractmethod
    def choose(self, reason: str, offered: list[Card | None]) -> Card | None:
        """A card of the Harvest or of the foe's. None stands for a card from the foe's hand."""

    @abstractmethod
    def agrees(self, effect: str) -> bool:
        """Whether to use Raid, Bare Chest, the Frost Sword or the Kirin Bow."""

    @abstractmethod
    def arrange(self, seen: Cards) -> tuple[Cards, Cards]:
        """For Stargazing: the cards to put on the pile, topmost first, and those to bury."""

    @abstractmethod
    def replace(self, flipper: Seat, reason: str, card: Card) -> Card | None:
        """For Dark Arts: a card of your hand to replace a judgement's, or None."""

    @abstractmethod
    def guess_suit(self) -> str:
        """For Sow Discord: the suit of the card that you are about to take."""


class RandomPlayer(Player):
    """Answers each question with a legal answer at random. Doing nothing is one of them."""

    def __init__(self, seat: Seat, hand: list[Card]) -> None:
        super().__init__(seat, hand)
        self.chance: Random | None = None

    def _one(self, options: Sequence[T]) -> T:
        # The hand at the first question is the seed, so each game goes its own way.
        self.chance = self.chance or Random(f"{self.seat} {self.hand}")
        return options[int(self.chance.random() * len(options))]

    def _some(self, cards: Cards, count: int) -> list[Card]:
        left = list(cards)
        return [left.pop(self._one(range(len(left)))) for _ in range(count)]

    def _handfuls(self) -> list[Cards]:
        """Each card that the player owns, alone, and one random pair from the hand."""
        pair = pairwise(self._some(self.hand, min(2, len(self.hand))))
        return [*([card] for card in self.owned()), *pair]

    def move(self) -> Move | None:
        seat, handfuls = self.seat, self._handfuls()
        moves: list[Move] = [(card.name, [card]) for card in self.hand]
        for name in ("Attack", "Dismantle", "Contentment", *seat.character.abilities):
            moves += [(name, cards) for cards in [[], *handfuls] if (name, cards) not in moves]
        return self._one([None, *(move for move in moves if allowed(seat, self.hand, *move))])

    def answer(self, name: str, against: str, needed: int) -> Cards:
        ways = [cards for cards in self._handfuls() if stand_for(self.seat, self.hand, name, cards)]
        return self._one([[], *ways])

    def negates(self, trick: str, target: Seat, stopped: bool) -> bool:
        return self._one([False, True])

    def discard(self, count: int) -> Cards:
        return self._some(self.hand, count)

    def pay(self, reason: str, count: int, offered: Cards) -> Cards:
        return self._some(offered, self._one([0, count]))

    def choose(self, reason: str, offered: list[Card | None]) -> Card | None:
        return self._one(offered)

    def agrees(self, effect: str) -> bool:
        return self._one([False, True])

    def arrange(self, seen: Cards) -> tuple[Cards, Cards]:
        cards, cut = self._some(seen, len(seen)), self._one(range(len(seen) + 1))
        return cards[:cut], cards[cut:]

    def replace(self, flipper: Seat, reason: str, card: Card) -> Card | None:
        return self._one([None, *self.hand])

    def guess_suit(self) -> str:
        return self._one(list(SUITS))

"""Characters, and a short formula for the units that each of their abilities earns in a round.

The formulas are model-labelled, and follow three rules.

- Each card has one price, that of its class. Turning one card into another earns the difference.
  A foe's loss, or an ally's gain, counts as your own gain.
- A spent card costs its price (`lib.cards.hands`).
- An ability that `needs` something which its formula does not count is multiplied by `use`, once.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import isfinite
from numbers import Real
from types import CodeType

from lib._checks import known, whole
from lib.cards.deck import standard_deck
from lib.cards.words import WORDS, Round
from lib.data import facts

BUILT_IN = {"min": min, "max": max}


@cache
def _compiled(formula: str) -> CodeType:
    try:
        code = compile(formula.strip(), "a formula", "eval")
    except SyntaxError as error:
        raise ValueError(f"cannot read the formula {formula!r}: {error.msg}") from None
    for word in code.co_names:
        if word not in WORDS and any(word in card.labels for card in standard_deck(ex=True)):
            raise ValueError(f"in the formula {formula!r}, put {word} in quotes")
        known("word", word, [*WORDS, *BUILT_IN])
    return code


@dataclass(frozen=True)
class Ability:
    """What an ability does, its formula, and anything else that it needs in order to work.

    The formula is Python arithmetic in the words of `WORDS`, or a function of a `Round`. Abilities
    are optional, so none earns less than 0.

    >>> Ability("draws when dodging", "attacked * kept('Dodge') * card", needs="luck").text
    'use × attacked × kept(Dodge) × card'
    """

    effect: str
    formula: str | Callable[[Round], Fraction]
    needs: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.formula, str):
            _compiled(self.formula)
        elif not callable(self.formula):
            raise ValueError(f"a formula is text such as '2 * card', not {self.formula!r}")

    def __str__(self) -> str:
        return f"{self.effect} (needs {self.needs})" if self.needs else self.effect

    @property
    def text(self) -> str:
        """The formula that is evaluated, with its discount, as the book prints it."""
        if not isinstance(self.formula, str):
            return f"{'use × ' if self.needs else ''}a Python function"
        body = ast.parse(self.formula.strip(), mode="eval").body
        is_sum = isinstance(body, ast.BinOp) and isinstance(body.op, ast.Add | ast.Sub)
        text = ast.unparse(body).replace("'", "").replace(" * ", " × ").replace(" - ", " − ")
        return text if not self.needs else f"use × ({text})" if is_sum else f"use × {text}"

    @property
    def words(self) -> list[str]:
        """The words of `WORDS` that `text` uses."""
        named = _compiled(self.formula).co_names if isinstance(self.formula, str) else ()
        return ["use"] * bool(self.needs) + [word for word in named if word in WORDS]

    def value(self, r: Round) -> Fraction:
        """The units that it earns in a round."""
        if isinstance(self.formula, str):
            code = _compiled(self.formula)
            words = {word: getattr(r, word) for word in code.co_names if word in WORDS}
            try:
                units = eval(code, {"__builtins__": BUILT_IN}, words)
            except (TypeError, ZeroDivisionError) as error:
                raise ValueError(f"cannot work out {self.formula!r}: {error}") from None
        else:
            units = self.formula(r)
        if type(units) is not Fraction:
            if isinstance(units, bool) or not isinstance(units, Real) or not isfinite(units):
                raise ValueError(f"the formula of {self.effect!r} gives {units!r}, not a number")
            units = Fraction(str(units))
        return Fraction() if units.numerator < 0 else units * r.use if self.needs else units


@dataclass(frozen=True)
class Character:
    """A character to rank beside the standard ones.

    >>> Character("Scribe", 3, [Ability("draws an extra card", "card")]).health
    3
    """

    name: str
    health: int
    abilities: Sequence[Ability]

    def __post_init__(self) -> None:
        whole("health", self.health, 1)
        if not isinstance(self.abilities, Sequence) or not all(
            isinstance(ability, Ability) for ability in self.abilities
        ):
            raise ValueError(f"{self.name}'s abilities must be a list of Ability")


_STANDARD = facts("three-kingdoms-characters")
ABILITIES: dict[str, list[Ability]] = {
    name: [Ability(**ability) for ability in row["abilities"]] for name, row in _STANDARD.items()
}

"""Every garrison of a chain of territories, against every size of attack at once."""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from lib import risk
from lib._checks import whole
from lib.risk import STANDARD, Rules
from lib.risk.dice import loss_chances

MOST_ARMIES = 100  # on each side
MOST_GARRISONS = 50_000
ROUNDING = 1e-12  # chances that differ by less are equal, as far as floats can tell

Garrisons = NDArray[np.int64]
Chances = NDArray[np.float64]


def require(territories: int, defenders: int, attackers: int) -> None:
    """Refuse a chain that cannot be garrisoned, or has too many garrisons to try."""
    whole("the number of territories", territories, 1)
    whole("the number of defenders (one a territory)", defenders, territories)
    whole("the number of defenders", defenders, most=MOST_ARMIES)
    whole("the number of attackers", attackers, 1, MOST_ARMIES)
    ways = comb(defenders - 1, territories - 1)
    whole("the number of ways to place the defenders", ways, most=MOST_GARRISONS)


def searchable(territories: int, defenders: int, attackers: int) -> bool:
    """Whether a chain is within the limits that `require` sets."""
    if max(defenders, attackers) > MOST_ARMIES:
        return False
    return comb(defenders - 1, territories - 1) <= MOST_GARRISONS


@lru_cache(maxsize=2 * MOST_ARMIES)
def _survivors(defenders: int, attackers: int, rules: Rules) -> Chances:
    """Item [a, s]: the chance that a attackers beat these defenders and have s left."""
    if defenders == 0:
        return np.eye(attackers + 1)
    chances = np.zeros((attackers + 1, attackers + 1))
    for a in range(1, attackers + 1):
        odds = loss_chances(*rules.dice(a, defenders), rules)
        for lost, chance in enumerate(odds):
            beaten = len(odds) - 1 - lost
            if beaten:
                later = _survivors(defenders - beaten, attackers, rules)
            else:
                later = chances
            chances[a] += chance * later[a - lost]
    return chances


def _conquests(
    territories: int, defenders: int, attackers: int, rules: Rules
) -> tuple[Garrisons, Chances]:
    """A row for each garrison, and attack's chance against it by size of attack.

    A garrison is its first territory and a shorter chain. So we start with the last
    territory alone, and put one more in front of it at a time. Chains are kept by their
    `spare` armies, which are those beyond the one that each territory must have.
    """

    def alone(spare: int) -> tuple[Garrisons, Chances]:
        taken = risk.campaign_table(attackers, [1 + spare], rules=rules)
        return np.array([[1 + spare]]), taken[None, :]

    def longer(spare: int) -> tuple[Garrisons, Chances]:
        garrisons, rows = [], []
        for first in range(1, spare + 2):
            rest, onward = shorter[spare - (first - 1)]
            garrisons.append(np.insert(rest, 0, first, axis=1))
            # Of s survivors one stays behind, and s - 1 march on.
            rows.append(onward[:, :-1] @ _survivors(first, attackers, rules)[:, 1:].T)
        return np.vstack(garrisons), np.vstack(rows)

    most = defenders - territories
    shorter = [alone(spare) for spare in range(most + 1)]
    for _ in range(territories - 2):
        shorter = [longer(spare) for spare in range(most + 1)]
    return longer(most) if territories > 1 else shorter[most]


def best_garrisons(
    territories: int, defenders: int, attackers: int, rules: Rules = STANDARD
) -> Garrisons:
    """Row a: the garrison that best survives a attackers. Of equals, the first."""
    require(territories, defenders, attackers)
    garrisons, chances = _conquests(territories, defenders, attackers, rules)
    return garrisons[(chances <= chances.min(axis=0) + ROUNDING).argmax(axis=0)]


def best_garrison(
    territories: int, defenders: int, attackers: int, rules: Rules = STANDARD
) -> list[int]:
    """The armies on each territory, in the order of attack, that survive most often."""
    best = best_garrisons(territories, defenders, attackers, rules)[attackers]
    return [int(armies) for armies in best]


def best_survival(
    territories: int, defenders: int, attackers: int, rules: Rules = STANDARD
) -> Chances:
    """Item a: the chance of survival with the garrison that is best against a."""
    require(territories, defenders, attackers)
    _, chances = _conquests(territories, defenders, attackers, rules)
    return np.asarray(1 - chances.min(axis=0))


def by_the_rule(territories: int, defenders: int) -> list[int]:
    """A second army on each territory from the back, and all the rest on the last."""
    seconds = min(defenders - territories, territories)
    garrison = [1] * (territories - seconds) + [2] * seconds
    garrison[-1] += defenders - sum(garrison)
    return garrison

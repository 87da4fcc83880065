"""Which rows of a player's notes the advice should not rest on.

Two kinds of dirt do the harm: a row that was written down several times, and a slip, such as a zero
too many, that makes one base look very rich. A slip cannot be told from a lucky find by its size,
since accounts differ. So a rich base is judged by what it does to the answer.
"""

import numpy as np
from numpy.typing import NDArray

from lib.loot._numerics import Array, gamma_above
from lib.loot.advice import compromise, plausible
from lib.loot.models import MIN_VALUES

Mask = NDArray[np.bool_]

UNLIKELY = 0.005  # chance does not explain what it brings about less often than this
GAP = 1.5  # rich bases stand apart if they hold this many times as much as the next one down
MOVE = 0.22  # they carry the threshold if they raise it by more than this,
PULL = 11  # and by more than this many times their share of the rows, as a short list is jumpy
# Every list is judged at one pace, so that the same rows are trusted whatever the player's own is.
PACE = {"search_seconds": 5, "raid_seconds": 180}


def _varied(gold: Array) -> bool:
    """Whether a curve can be fitted to these amounts."""
    return len(gold) >= MIN_VALUES and gold.min() < gold.max()


def _pairs(sizes: NDArray[np.intp]) -> float:
    """How many pairs can be made within groups of these sizes."""
    return float(np.sum(sizes * (sizes - 1.0) / 2))


def _chance_of_a_tie(gold: Array, is_repeat: Mask) -> float:
    """The chance that two different bases are noted with the same amount.

    We count how often that happens among rows that are not in one run of repeats. A short list may
    show no such tie by luck, so the chance is at least what its rounding would give.
    """
    _, with_each_amount = np.unique(gold, return_counts=True)
    in_each_run = np.bincount(np.cumsum(~is_repeat))
    all_pairs = len(gold) * (len(gold) - 1) / 2
    counted = (_pairs(with_each_amount) - _pairs(in_each_run)) / all_pairs

    step = np.gcd.reduce(gold.astype(np.int64))  # 1000, if every amount is in whole thousands
    low, high = np.quantile(gold[~is_repeat], [0.1, 0.9])
    return max(counted, float(step / (high - low + step or 1)))


def _repeats(gold: Array) -> Mask:
    """The rows that equal the one before, if there are more of them than chance can explain."""
    changes = np.diff(gold)
    is_repeat = np.concatenate([[False], changes == 0])
    is_sorted = changes.min() >= 0 or changes.max() <= 0  # which brings equal amounts together
    if is_repeat.any() and not is_sorted and _varied(gold[~is_repeat]):
        expected = len(changes) * _chance_of_a_tie(gold, is_repeat)
        # Chance repeats follow a Poisson law, which gives fewer than we found with this chance.
        fewer = gamma_above(np.array(float(is_repeat.sum())), np.array(expected))
        if 1 - fewer < UNLIKELY:
            return is_repeat
    return np.zeros_like(is_repeat)


def _threshold(gold: Array) -> float:
    """What `advise` would say. The fee is a token one, so that the unit of gold does not matter."""
    return compromise(plausible(gold), float(gold.min()) / 1000, **PACE)


def _too_rich(gold: Array) -> Mask:
    """The few richest bases, if they stand apart from the rest and carry the threshold."""
    ranked = np.sort(gold)
    few = max(2, len(ranked) // 10)
    # Each of these counts the bases that lie beneath a gap.
    beneath_gaps = np.flatnonzero(ranked[1:] >= GAP * ranked[:-1]) + 1
    kept = ranked
    # From the top down, so that one huge slip does not take an honest base with it.
    for count in beneath_gaps[beneath_gaps >= len(ranked) - few][::-1]:
        rest = ranked[:count]
        share = 1 - len(rest) / len(kept)
        if _varied(rest) and _threshold(kept) / _threshold(rest) - 1 > max(MOVE, PULL * share):
            kept = rest
    return gold > kept[-1]


def screen(gold: Array) -> tuple[Mask, Mask]:
    """Which bases to set aside as repeats, and which as too rich. A base with no gold is neither.

    >>> gold = np.array([412_310, 655_020, 655_020, 238_740, 9_010_000, 377_150, 520_860, 98_400])
    >>> [gold[aside].tolist() for aside in screen(gold)]
    [[655020], [9010000]]
    """
    repeats, too_rich = np.zeros((2, len(gold)), dtype=bool)
    judged = gold > 0
    if _varied(gold[judged]):
        repeats[judged] = _repeats(gold[judged])
        judged &= ~repeats
        too_rich[judged] = _too_rich(gold[judged])
    return repeats, too_rich

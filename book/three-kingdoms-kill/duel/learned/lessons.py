"""How the network learns from a batch of finished games.

Beside its options, the network scores one more fact, `WINNING`: its own estimate of how the
game will end. A choice after which that estimate rose was better than expected, and is made
more likely. One after which it fell is made less likely. The last estimate is replaced by
the real result, which is the only thing that the network is ever told.

The method is known as actor-critic learning, with the clipped steps of PPO.
"""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from .network import Array, Network

WINNING = "I am winning"  # scored from -1, a sure loss, to 1, a sure win
TRACE = 0.6  # the share of a surprise that is passed back to the choice before
CLIP = 0.2  # a batch stops pushing an option once its chance has changed by this share


class Choice(NamedTuple):
    """One decision, as rows of the network's two tables."""

    seen: list[int]
    offered: list[int]  # three for each option
    taken: int


class Experience(NamedTuple):
    """All that one player decided in one game."""

    choices: list[Choice]
    won: bool


@dataclass
class Lesson:
    """Some games' choices as arrays, with how each choice turned out."""

    seen: Array  # a row for each choice, with a 1 under each fact of its position
    owner: Array  # for each option of every choice: the choice that it belongs to
    offered: Array  # for each option: the rows of its three facts
    taken: Array  # for each choice: the option that was taken
    chance: Array  # for each choice: the chance that it had when it was made
    surprise: Array  # for each choice: how much better than expected the game then went
    target: Array  # for each choice: what the estimate should have been


def lesson(network: Network, games: list[Experience]) -> Lesson:
    """Lay out the games' choices, and judge each by what followed it."""
    choices = [choice for game in games for choice in game.choices]
    each = np.arange(len(choices))
    seen = np.zeros((len(choices), len(network.position.rows) + 1), dtype=np.float32)
    facts = list(chain.from_iterable(choice.seen for choice in choices))
    seen[each.repeat([len(choice.seen) for choice in choices]), facts] = 1
    offered = np.array(list(chain.from_iterable(c.offered for c in choices))).reshape(-1, 3)
    counts = np.array([len(choice.offered) // 3 for choice in choices])
    owner = each.repeat(counts)
    taken = counts.cumsum() - counts + [choice.taken for choice in choices]

    _, chances, estimates = _think(network, seen, owner, offered)
    surprise = _surprises(games, estimates.tolist())
    return Lesson(seen, owner, offered, taken, chances[taken], surprise, estimates + surprise)


def _surprises(games: list[Experience], estimates: list[float]) -> Array:
    """A choice's surprise is the next change in the estimate, plus a share of the next surprise."""
    surprises = []
    for game in reversed(games):
        later, surprise = 1.0 if game.won else -1.0, 0.0
        for _ in game.choices:
            now = estimates.pop()
            surprise = (later - now) + TRACE * surprise
            surprises.append(surprise)
            later = now
    return np.array(surprises[::-1])


def _think(
    network: Network, seen: Array, owner: Array, offered: Array
) -> tuple[Array, Array, Array]:
    """`Network.scores` for many choices at once: the views, the options' chances, the estimates."""
    views = np.maximum(seen @ network.position.weights[: seen.shape[1]], 0)
    parts = views @ network.options.weights[: len(network.options.rows) + 1].T
    odds = np.exp(parts[owner[:, None], offered].sum(axis=1, dtype=np.float64))
    chances = odds / np.bincount(owner, odds)[owner]
    return views, chances, parts[:, network.options.rows[WINNING]]


def slopes(network: Network, batch: Lesson, curiosity: float) -> tuple[Array, Array]:
    """For each weight of the two tables, how much raising it would improve the lesson's play.

    `curiosity` rewards keeping the chances spread, so that rare options are still tried.
    """
    owner = batch.owner
    views, chances, estimates = _think(network, batch.seen, owner, batch.offered)

    # Push each choice by its surprise, unless it has already moved far enough that way.
    moved = chances[batch.taken] / batch.chance
    far_enough = np.where(batch.surprise > 0, moved > 1 + CLIP, moved < 1 - CLIP)
    push = np.where(far_enough, 0, moved * batch.surprise)

    # The slope for each option's score. Raising one option's chance lowers its rivals'.
    by_score = -push[owner] * chances
    by_score[batch.taken] += push
    rarity = -np.log(chances + 1e-12)
    spread = np.bincount(owner, chances * rarity)  # the entropy of each choice
    by_score += curiosity * chances * (rarity - spread[owner])

    # Carry it back through the sum, one step at a time: to the facts, the views, the weights.
    options = network.options.weights[: len(network.options.rows) + 1]
    by_part = np.zeros((len(views), len(options)), dtype=np.float32)
    np.add.at(by_part, (owner[:, None], batch.offered), by_score[:, None].astype(np.float32))
    by_part[:, network.options.rows[WINNING]] = batch.target - estimates
    by_view = (by_part @ options) * (views > 0)
    return batch.seen.T @ by_view / len(views), by_part.T @ views / len(views)

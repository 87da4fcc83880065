"""Six families of curves for loot, each with its fit, upper tail, density and random draws.

A family's arguments are those of its SciPy twin, so some carry an unused location or bound.
Every fit is by maximum likelihood and works on the last axis, so thousands of resamples are
fitted in one call.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from lib.loot._numerics import (
    Array,
    gamma_above,
    log_gamma,
    log_less_digamma,
    normal_above,
    normal_density,
    normal_quantile,
    root,
)

Args = tuple[Array, ...]
Tail = tuple[Array, Array]
Size = int | tuple[int, ...]

FLOOR = 0.25  # no group of the mixture is narrower than this share of the sample's deviation


class Family(ABC):
    """A kind of curve."""

    parameters = 2
    takes_zero = True

    @abstractmethod
    def estimate(self, x: Array) -> Args:
        """The arguments that make each row of `x` likeliest."""

    @abstractmethod
    def tail(self, r: Array, args: Args) -> Tail:
        """P(X > r) and E[X; X > r]."""

    def chance(self, r: Array, args: Args) -> Array:
        """P(X > r) alone, which for some families is much less work."""
        return self.tail(r, args)[0]

    @abstractmethod
    def log_density(self, x: Array, args: Args) -> Array:
        """The logarithm of the density."""

    @abstractmethod
    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        """Random bases."""


class Normal(Family):
    """The bell curve: (mean, deviation)."""

    def estimate(self, x: Array) -> Args:
        return x.mean(-1), x.std(-1)

    def tail(self, r: Array, args: Args) -> Tail:
        mean, sd = args
        z = (r - mean) / sd
        chance = normal_above(z)
        return chance, mean * chance + sd * normal_density(z)

    def log_density(self, x: Array, args: Args) -> Array:
        mean, sd = args
        return -(((x - mean) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        mean, sd = args
        return mean + sd * rng.standard_normal(size)


NORMAL = Normal()


class TruncatedNormal(Family):
    """A bell curve cut off at 0: (the cut in deviations, infinity, mean, deviation)."""

    def estimate(self, x: Array) -> Args:
        """The likelihood peaks where the curve has the sample's mean and deviation."""

        def moments(cut: Array) -> tuple[Array, Array]:
            hazard = normal_density(cut) / normal_above(cut)
            return hazard - cut, np.sqrt(1 + cut * hazard - hazard**2)

        def steadiness(cut: Array) -> Array:
            mean, deviation = moments(cut)
            return mean / deviation

        # Data more spread than an exponential have no best cut: stop at one that is nearly that.
        ratio = np.maximum(x.mean(-1) / x.std(-1), steadiness(np.array(10.0)))
        cut = root(lambda c: steadiness(c) - ratio, -2 * ratio, np.full_like(ratio, 11))
        scale = x.mean(-1) / moments(cut)[0]
        return cut, np.full_like(cut, np.inf), -cut * scale, scale

    def tail(self, r: Array, args: Args) -> Tail:
        chance, loot = NORMAL.tail(np.maximum(r, 0), args[2:])
        kept = normal_above(args[0])
        return chance / kept, loot / kept

    def log_density(self, x: Array, args: Args) -> Array:
        return NORMAL.log_density(x, args[2:]) - np.log(normal_above(args[0]))

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        cut, _, mean, sd = args
        return mean - sd * normal_quantile((1 - rng.random(size)) * normal_above(cut))


class Gamma(Family):
    """(shape, 0, scale)."""

    takes_zero = False

    def estimate(self, x: Array) -> Args:
        excess = x / x.mean(-1, keepdims=True)
        gap = np.maximum((excess - 1 - np.log(excess)).mean(-1), 1e-14)
        shape = root(lambda k: 1 / log_less_digamma(k) - 1 / gap, 0.25 / gap, 1 / gap)
        return shape, np.zeros_like(shape), x.mean(-1) / shape

    def tail(self, r: Array, args: Args) -> Tail:
        shape, _, scale = args
        return self.chance(r, args), shape * scale * gamma_above(shape + 1, r / scale)

    def chance(self, r: Array, args: Args) -> Array:
        shape, _, scale = args
        return gamma_above(shape, r / scale)

    def log_density(self, x: Array, args: Args) -> Array:
        shape, _, scale = args
        return shape * np.log(x / scale) - x / scale - log_gamma(shape) - np.log(x)

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        shape, _, scale = args
        return scale * rng.standard_gamma(shape, size)


class Lognormal(Family):
    """(deviation of the logarithm, 0, median)."""

    takes_zero = False

    def estimate(self, x: Array) -> Args:
        mean, sd = NORMAL.estimate(np.log(x))
        return sd, np.zeros_like(mean), np.exp(mean)

    def tail(self, r: Array, args: Args) -> Tail:
        sd, _, median = args
        z = np.log(np.maximum(r, 1e-200) / median) / sd
        return normal_above(z), median * np.exp(sd**2 / 2) * normal_above(z - sd)

    def log_density(self, x: Array, args: Args) -> Array:
        sd, _, median = args
        return NORMAL.log_density(np.log(x), (np.log(median), sd)) - np.log(x)

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        sd, _, median = args
        return median * np.exp(sd * rng.standard_normal(size))


class Weibull(Family):
    """(shape, 0, scale)."""

    takes_zero = False

    def estimate(self, x: Array) -> Args:
        logs = np.log(x / x.max(-1, keepdims=True))
        depth = -logs.mean(-1)

        def score(shape: Array) -> Array:
            weights = np.exp(shape[..., None] * logs)
            return shape * (np.vecdot(weights, logs) / weights.sum(-1) + depth) - 1

        shape = root(score, 0.9 / depth, (2 + np.log(x.shape[-1])) / depth)
        scale = np.exp(shape[..., None] * logs).mean(-1) ** (1 / shape)
        return shape, np.zeros_like(shape), scale * x.max(-1)

    def tail(self, r: Array, args: Args) -> Tail:
        shape, _, scale = args
        with np.errstate(over="ignore"):
            y, order = (np.maximum(r, 0) / scale) ** shape, 1 + 1 / shape
        return np.exp(-y), scale * np.exp(log_gamma(order)) * gamma_above(order, y)

    def chance(self, r: Array, args: Args) -> Array:
        shape, _, scale = args
        with np.errstate(over="ignore"):
            return np.exp(-((np.maximum(r, 0) / scale) ** shape))

    def log_density(self, x: Array, args: Args) -> Array:
        shape, _, scale = args
        return np.log(shape / x) + shape * np.log(x / scale) - (x / scale) ** shape

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        shape, _, scale = args
        return scale * (-np.log1p(-rng.random(size))) ** (1 / shape)


class Group(NamedTuple):
    """One of the mixture's two bell curves, and the share of the bases that it holds."""

    share: Array
    mean: Array
    deviation: Array

    @classmethod
    def fitted(cls, z: Array, belonging: Array) -> "Group":
        """The group to which each base in `z` belongs by this much, from 0 to 1."""
        members = np.maximum(belonging.sum(-1), 1e-12)
        mean = np.vecdot(belonging, z) / members
        variance = np.vecdot(belonging, z * z) / members - mean**2
        return cls(members / z.shape[-1], mean, np.sqrt(np.maximum(variance, FLOOR**2)))

    def log_chance(self, z: Array) -> Array:
        """How likely it is that a base is from this group and holds `z`, as a logarithm."""
        share, mean, deviation = (np.expand_dims(each, -1) for each in self)
        return np.log(share) + NORMAL.log_density(z, (mean, deviation))


def _two_groups(z: Array, poorest: int) -> tuple[Array, Group, Group]:
    """How well a poor and a rich group explain the sorted bases `z`, and those two groups.

    The method is expectation-maximisation. If we knew each base's group, we could fit the groups,
    and if we knew the groups, we could say how likely each base is to be rich. So start by calling
    all but the `poorest` bases rich, and take those two steps in turn until nothing moves.
    """
    is_rich = np.ones_like(z)
    is_rich[..., :poorest] = 0
    for _ in range(200):
        poor, rich = Group.fitted(z, 1 - is_rich), Group.fitted(z, is_rich)
        if_poor, if_rich = poor.log_chance(z), rich.log_chance(z)
        odds_of_poor = np.exp(np.minimum(if_poor - if_rich, 700))  # more would overflow
        before, is_rich = is_rich, 1 / (1 + odds_of_poor)
        if np.abs(is_rich - before).max() < 1e-10:
            break
    return np.logaddexp(if_poor, if_rich).sum(-1), poor, rich


class Mixture(Family):
    """Two bell curves: (the rich share, each group's mean and deviation, centre, scale).

    The groups are measured from the centre, in units of the scale. `groups` gives them in gold.
    """

    parameters = 5

    def estimate(self, x: Array) -> Args:
        """The likeliest of three fits, since where a fit ends depends on where it starts."""
        centre, scale = NORMAL.estimate(x)
        z = np.sort((x - centre[..., None]) / scale[..., None])
        size = z.shape[-1]
        likelihoods, fits = [], []
        for poorest in (size // 4, size // 2, size - max(1, size // 20)):
            likelihood, poor, rich = _two_groups(z, poorest)
            likelihoods.append(likelihood)
            fits.append([rich.share, poor.mean, poor.deviation, rich.mean, rich.deviation])
        best = np.argmax(likelihoods, axis=0)  # for each row of x
        return *np.choose(best, fits), centre, scale

    @staticmethod
    def groups(args: Args) -> tuple[Group, Group]:
        """The poor group and the rich one, in gold."""
        share, low, low_sd, high, high_sd, centre, scale = args
        return (
            Group(1 - share, centre + scale * low, scale * low_sd),
            Group(share, centre + scale * high, scale * high_sd),
        )

    def tail(self, r: Array, args: Args) -> Tail:
        poor, rich = (
            group.share * np.array(NORMAL.tail(r, (group.mean, group.deviation)))
            for group in self.groups(args)
        )
        chance, loot = poor + rich
        return chance, loot

    def log_density(self, x: Array, args: Args) -> Array:
        poor, rich = (
            np.log(group.share) + NORMAL.log_density(x, (group.mean, group.deviation))
            for group in self.groups(args)
        )
        return np.logaddexp(poor, rich)

    def draw(self, rng: Generator, size: Size, args: Args) -> Array:
        poor, rich = self.groups(args)
        is_rich, noise = rng.random(size) < rich.share, rng.standard_normal(size)
        if_rich, if_poor = (group.mean + group.deviation * noise for group in (rich, poor))
        return np.where(is_rich, if_rich, if_poor)


FAMILIES: dict[str, Family] = {
    "normal": NORMAL,
    "truncated normal": TruncatedNormal(),
    "gamma": Gamma(),
    "lognormal": Lognormal(),
    "weibull": Weibull(),
    "mixture": Mixture(),
}

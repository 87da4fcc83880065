"""Count decks with generating functions.

A card that allows `least` to `most` copies is the polynomial x**least + ... + x**most, and a
set of cards is the product of theirs. The coefficient of x**k then counts the ways to take k cards.

Each constraint bounds a sum: the number of cards from some groups. The deck's size is one more
such sum. Groups that add to the very same sums need not be told apart, and form one *pile*.

We build all decks at once, a pile at a time. All that matters about a part-built deck is its
running sums, which we call its *state*. So we keep a tally of the ways to reach each state. One
step tries each number of cards from the next pile, and makes the next tally.

Two things keep the tallies small. A step skips any number of cards that takes a sum too high, or
leaves it too low for the later piles to make up. And once no later pile adds to a sum, it has
passed its test, and is set to 0. States that differed only in that sum then become one.

`breakdown` adds sums that are never set to 0, and reads them from the last tally. `sample` walks
back through the tallies, and picks each step in proportion to the decks that pass through it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb
from typing import cast

from lib._checks import known, whole
from lib.decks.spec import MAX_CONSTRAINTS, Constraint, Spec, checked

MAX_STEPS = 2_000_000
MAX_PILES = 200

# The running sums. None passes MAX_SIZE, so each fits a byte, in far less room than a tuple takes.
State = bytes


def polynomial(copies: Iterable[tuple[int, int]], degree: int) -> list[int]:
    """Item k is the number of ways to take k cards, given each card's (least, most) copies.

    Take each card's least copies first. What is left of a card is 1 + x + ... + x**spare, which
    equals (1 - x**(spare + 1)) / (1 - x). So we start from 1 / (1 - x)**cards, whose coefficients
    are binomial. Then we multiply by the numerators, those of equal cards together.
    """
    alike = Counter(copies)
    cards, forced = alike.total(), sum(least * n for (least, _), n in alike.items())
    free = degree - forced
    if free < 0 or not cards:
        return [int(k == forced) for k in range(degree + 1)]
    ways = [comb(k + cards - 1, k) for k in range(free + 1)]
    for (least, most), n in alike.items():
        step, before = most - least + 1, ways.copy()
        for j in range(1, min(n, free // step) + 1):
            factor = (-1) ** j * comb(n, j)
            for k in range(j * step, free + 1):
                ways[k] += factor * before[k - j * step]
    return [0] * forced + ways


@dataclass(frozen=True)
class _Step:
    """One pile, and what taking cards from it does to the running sums."""

    groups: list[str]
    ways: list[int]  # to take each number of cards from the pile
    bounds: list[tuple[int, int, int]]  # each sum that it adds to: its place, least and most
    growing: list[int]  # the places of those that are still needed afterwards
    finished: list[int]  # and of those that are not

    def span(self, state: State) -> range:
        """The numbers of cards that can still lead to a legal deck."""
        low, high = 0, len(self.ways) - 1
        for place, least, most in self.bounds:
            so_far = state[place]
            if so_far + low < least:
                low = least - so_far
            if so_far + high > most:
                high = most - so_far
        return range(low, high + 1)

    def after(self, state: State, cards: int) -> State:
        """The state that follows from taking this many cards."""
        sums = bytearray(state)
        for place in self.growing:
            sums[place] += cards
        for place in self.finished:
            sums[place] = 0
        return bytes(sums)


def _plan(spec: Spec, by: Sequence[Constraint] = ()) -> list[_Step]:
    """The steps of a count. Its sums are those in `by`, the spec's own, and the deck's size."""
    rules = [*by, *checked(spec).constraints]
    members = [set(rule.groups) for rule in rules] + [{group.name for group in spec.groups}]
    least = [rule.least for rule in rules] + [spec.size]
    most = [spec.size if r.most is None else min(r.most, spec.size) for r in rules] + [spec.size]

    # A pile's key lists the places of the sums that it adds to.
    piles: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for group in spec.groups:
        piles[tuple(i for i, names in enumerate(members) if group.name in names)].append(group.name)
    whole("the number of groups under different constraints", len(piles), 0, MAX_PILES)
    copies = {group.name: group.copies for group in spec.groups}
    cards = {key: [card for name in names for card in copies[name]] for key, names in piles.items()}
    # The most cards that each pile can give.
    room = {key: min(sum(m for _, m in cards[key]), *(most[i] for i in key)) for key in piles}

    # For each sum: how many cards the later piles can still add to it, and how many piles they are.
    to_come = [sum(room[key] for key in piles if i in key) for i in range(len(members))]
    waiting = Counter(i for key in piles for i in key)
    steps = []
    for key in sorted(piles):  # which keeps the piles of a sum together, so that it finishes early
        for i in key:
            to_come[i] -= room[key]
            waiting[i] -= 1
        bounds = [(i, least[i] - to_come[i], most[i]) for i in key]
        growing = [i for i in key if waiting[i] or i < len(by)]
        finished = [i for i in key if i not in growing]
        ways = polynomial(cards[key], room[key])
        steps.append(_Step(piles[key], ways, bounds, growing, finished))
    return steps


def _tallies(spec: Spec, steps: list[_Step]) -> Iterator[dict[State, int]]:
    """The ways to reach each state, before the first step and after each one."""
    sums = 1 + max((place for step in steps for place, _, _ in step.bounds), default=0)
    tally: dict[State, int] = {bytes(sums): 1} if steps or spec.size == 0 else {}
    yield tally
    work = 0
    for step in steps:
        work += len(tally) * len(step.bounds)
        spans = [step.span(state) for state in tally] if work <= MAX_STEPS else []
        work += sum(map(len, spans))
        if work > MAX_STEPS:
            raise ValueError(
                f"this count would take more than the limit of {MAX_STEPS:,} steps; "
                "use fewer overlapping constraints, or tighter ones"
            )
        after: dict[State, int] = defaultdict(int)
        for (state, ways), span in zip(tally.items(), spans, strict=True):
            for k in span:
                if step.ways[k]:
                    after[step.after(state, k)] += ways * step.ways[k]
        tally = after
        yield tally


def count(spec: Spec) -> int:
    """The exact number of legal decks. It is 0 if nothing meets the constraints.

    >>> from lib.decks import scenario
    >>> count(scenario("starter"))
    2223
    """
    *_, last = _tallies(spec, _plan(spec))
    return sum(last.values())


def breakdown(spec: Spec, *by: str | Sequence[str]) -> dict[int | tuple[int, ...], int]:
    """The number of decks for each number of cards in a group, or in a list of groups together.

    Several arguments give a joint breakdown, keyed by tuples. Counts of 0 are left out.

    >>> from lib.decks import scenario
    >>> breakdown(scenario("starter"), ["champions", "mutations"])
    {3: 252, 4: 504, 5: 630, 6: 504, 7: 252, 8: 72, 9: 9}
    """
    if not by:
        raise ValueError("name at least one group to break the count down by")
    whole("the number of sums in a breakdown", len(by), 1, MAX_CONSTRAINTS)
    sums = [Constraint(cast(tuple[str], [one] if isinstance(one, str) else one)) for one in by]
    groups = {group.name: None for group in checked(spec).groups}
    for name in (name for rule in sums for name in rule.groups if name not in groups):
        known("group", name, groups)
    *_, last = _tallies(spec, _plan(spec, sums))
    found = {tuple(state[: len(by)]): n for state, n in last.items()}
    return {key if len(by) > 1 else key[0]: n for key, n in sorted(found.items())}


def _pick(rng: random.Random, weights: Sequence[int]) -> int:
    """An index, in exact proportion to whole-number weights of any size."""
    ticket = rng.randrange(sum(weights))
    return next(i for i, passed in enumerate(accumulate(weights)) if ticket < passed)


def _deal(rng: random.Random, copies: list[tuple[int, int]], total: int) -> Iterator[int]:
    """Each card's copies in a uniformly random way to take `total` cards."""
    free = total - sum(least for least, _ in copies)
    ways = polynomial([(0, most - least) for least, most in copies], free)
    for least, most in copies:
        spare = most - least
        # Divide this card out of the product, to count the ways that the later cards leave.
        ways = [ways[k] - (ways[k - 1] if k else 0) for k in range(free + 1)]
        for k in range(spare + 1, free + 1):
            ways[k] += ways[k - spare - 1]
        extra = _pick(rng, [ways[free - k] for k in range(min(spare, free) + 1)])
        free -= extra
        yield least + extra


def sample(spec: Spec, seed: int) -> dict[str, tuple[int, ...]]:
    """A legal deck, each as likely as any other: the copies of each card, by group.

    >>> from lib.decks import scenario
    >>> deck = sample(scenario("starter"), seed=1)
    >>> sum(sum(copies) for copies in deck.values())
    21
    """
    rng, steps = random.Random(whole("seed", seed)), _plan(spec)
    *tallies, last = _tallies(spec, steps)
    if not last:
        raise ValueError("no deck meets these constraints, so none can be drawn")
    copies = {group.name: group.copies for group in spec.groups}
    deck: dict[str, tuple[int, ...]] = {}
    (state,) = last  # by now, every sum has been set to 0
    for step, tally in zip(reversed(steps), reversed(tallies), strict=True):
        routes = [(old, k) for old in tally for k in step.span(old) if step.after(old, k) == state]
        state, total = routes[_pick(rng, [tally[old] * step.ways[k] for old, k in routes])]
        dealt = _deal(rng, [card for name in step.groups for card in copies[name]], total)
        deck |= {name: tuple(next(dealt) for _ in copies[name]) for name in step.groups}
    return {name: deck[name] for name in copies}


def decklist(spec: Spec, deck: Mapping[str, Sequence[int]]) -> list[tuple[str, int]]:
    """A deck from `sample` as a player would write it: each card's name, and its copies.

    >>> from lib.decks import scenario
    >>> deck = {"champions": [1], "mutations": [0, 1, 0, 0, 0, 0, 0, 1], "commons": [10, 8]}
    >>> decklist(scenario("starter"), deck)[1:]
    [('Mutation no. 2', 1), ('Mutation no. 8', 1), ('Zealot', 10), ('Cultist', 8)]
    """
    shape = {group.name: len(group.copies) for group in checked(spec).groups}
    if not isinstance(deck, Mapping) or {name: len(deck[name]) for name in deck} != shape:
        raise ValueError("deck must give the copies of each card in each group, as sample() does")
    return [
        (group.card(index), whole("copies", copies))
        for group in spec.groups
        for index, copies in enumerate(deck[group.name])
        if copies
    ]

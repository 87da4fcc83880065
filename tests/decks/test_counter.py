import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from scipy import stats

from benchmarks.peers import sympy_count
from lib import decks
from lib.decks import Constraint, Group, Spec, article
from lib.decks.spec import MAX_SIZE


def random_spec(seed):
    rng = random.Random(seed)

    def card():
        least = rng.choice([0, 0, 0, 1])
        return least, least + rng.randint(0, 3)

    groups = [
        Group(name, tuple(card() for _ in range(rng.choice([0, 1, 2, 2, 2]))))
        for name in "abcd"[: rng.randint(1, 4)]
    ]
    rules = []
    for _ in range(rng.randint(0, 4)):
        names, least = (
            rng.sample([g.name for g in groups], rng.randint(1, len(groups))),
            rng.choice([0, 0, 0, 1, 2]),
        )
        rules.append(Constraint(names, least, rng.choice([None, least + 1, least + 4])))
    return Spec(rng.randint(0, 2 + len(groups)), tuple(groups), tuple(rules))


def every_deck(spec):
    choices = [list(product(*(range(a, b + 1) for a, b in group.copies))) for group in spec.groups]
    for picked in product(*choices):
        deck = {group.name: copies for group, copies in zip(spec.groups, picked, strict=True)}
        sums = [(rule, sum(sum(deck[name]) for name in rule.groups)) for rule in spec.constraints]
        legal = all(rule.least <= n and (rule.most is None or n <= rule.most) for rule, n in sums)
        if legal and sum(map(sum, picked)) == spec.size:
            yield deck


@pytest.mark.parametrize("seed", range(300))
def test_counts_breakdowns_and_samples_match_brute_force(seed):
    spec = random_spec(seed)
    listed, last = list(every_deck(spec)), spec.groups[-1].name
    assert decks.count(spec) == article.total(spec) == len(listed)
    assert decks.breakdown(spec, "a") == Counter(sum(deck["a"]) for deck in listed)
    assert decks.breakdown(spec, last, "a") == Counter((sum(d[last]), sum(d["a"])) for d in listed)
    if listed:
        assert decks.sample(spec, seed) in listed


def test_the_random_specs_are_often_satisfiable():
    assert sum(decks.count(random_spec(seed)) > 1 for seed in range(300)) > 60


@pytest.mark.slow
def test_samples_are_uniform_and_repeatable():
    groups = Group("a", ((0, 3), (1, 2))), Group("b", ((0, 1), (0, 1))), Group("c", ((0, 4),))
    spec = Spec(5, groups).where("a", "b", most=4).where("b", "c", least=1)
    drawn = Counter(str(decks.sample(spec, seed)) for seed in range(3000))
    assert set(drawn) == set(map(str, every_deck(spec)))
    assert stats.chisquare(list(drawn.values())).pvalue > 0.01
    assert decks.sample(spec, 7) == decks.sample(spec, 7)


def test_the_filth_count_matches_sympy():
    spec = decks.scenario("mercenary-filth")
    assert decks.count(spec) == sympy_count(spec, sparse=True)


def test_thousands_of_groups_need_no_recursion():
    apart = Spec(60, tuple(Group(f"card {i}", ((0, 4),)) for i in range(3000)))
    assert decks.count(apart) == article.picks(Group("all", ((0, 4),) * 3000), 60)
    assert sum(map(sum, decks.sample(apart, 1).values())) == 60


def test_the_largest_deck_is_counted():
    groups = Group("a", ((0, MAX_SIZE),)), Group("b", ((0, MAX_SIZE),))
    assert decks.breakdown(Spec(MAX_SIZE, groups), "a") == dict.fromkeys(range(MAX_SIZE + 1), 1)


def test_impossible_constraints_count_zero_and_cannot_be_sampled():
    spec = decks.scenario("starter").where("mutations", least=9)
    assert (decks.count(spec), decks.breakdown(spec, "commons")) == (0, {})
    with pytest.raises(ValueError, match="no deck meets"):
        decks.sample(spec, 0)


@pytest.mark.slow
def test_a_tangle_of_constraints_is_refused():
    groups = tuple(Group(f"g{i}", ((0, 60),)) for i in range(10))
    rules = tuple(Constraint(pair, most=50) for pair in combinations([g.name for g in groups], 2))
    with pytest.raises(ValueError, match="limit of 2,000,000 steps"):
        decks.count(Spec(200, groups, rules))


def test_a_breakdown_by_an_unknown_group_is_refused():
    with pytest.raises(ValueError, match="did you mean 'commons'"):
        decks.breakdown(decks.scenario("starter"), "comons")


def test_hand_chance_matches_a_listing():
    hands = [set(hand) for hand in combinations("aaabbcxxxx", 4)]
    assert decks.hand_chance(10, 4, 3, 2, 1) == Fraction(
        sum(set("abc") <= h for h in hands), len(hands)
    )
    with pytest.raises(ValueError, match="pile has only 10"):
        decks.hand_chance(10, 4, 8, 8)

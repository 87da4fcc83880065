"""One whole training of a duel player, from a seed that the book does not use."""

import time
from collections.abc import Iterator

from benchmarks.duels import ARTICLE, against_tuned
from benchmarks.measure import Row, within

SEED = 4


def run() -> Iterator[Row]:
    trainings = ARTICLE.module("duel.experiments.trainings")
    start = time.perf_counter()
    weights = trainings.self_play(map, SEED)
    task = f"A new training of {trainings.GAMES:,} games, on one core"
    yield within(task, time.perf_counter() - start, 20 * 60)
    yield against_tuned("Its wins", ARTICLE.module("duel.learned.network").load(weights))

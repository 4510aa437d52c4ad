import os
from contextlib import closing

from gridlens.cli.workers import Pool


def square_or_die(number):
    if number < 0:
        os._exit(3)
    return number * number


def test_a_dead_worker_costs_only_its_task():
    with closing(Pool(square_or_die, lambda number, cause: cause, size=2)) as pool:
        outcomes = [outcome for batch in ([1, 2], [3, -1, 4], [-1], [5]) for outcome in pool.submit(batch)]
        outcomes += pool.drain()
    death = "its process died with code 3"
    assert outcomes == [1, 4, 9, death, 16, death, 25]


def test_only_a_few_outcomes_are_ever_held():
    outcomes = []
    with closing(Pool(abs, None, size=2)) as pool:
        for number in range(100):
            outcomes += pool.submit([-number])
            assert number - len(outcomes) < 8
        outcomes += pool.drain()
    assert outcomes == list(range(100))

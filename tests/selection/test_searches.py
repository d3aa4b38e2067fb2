"""The searches, on merits that are looked up in a random table."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py.selection import AttributeEvaluator, BestFirst, GreedyStepwise, Ranker, SubsetEvaluator


def empty_table(num_predictors):
    return j48py.Instances([j48py.Attribute(f"a{index}") for index in range(num_predictors + 1)], [])


class Lookup(SubsetEvaluator):
    """Few distinct merits, so that ties are common."""

    def __init__(self, seed=0, merits=None):
        self.seed, self.merits, self.asked = seed, merits, []

    def evaluate_subset(self, subset):
        self.asked.append(subset)
        if self.merits:
            return self.merits.get("".join(map(str, sorted(subset))), 0)
        return random.Random(f"{self.seed}{sorted(subset)}").randrange(12) / 10


def naive_best_first(judge, count, start, direction, patience, cache):
    best, best_merit = start, judge.evaluate_subset(start)
    waiting, known, stored, stale = [(best, best_merit)], {best: best_merit}, 0, 0
    while waiting and stale < patience:
        subset, improved = waiting.pop(0)[0], False
        steps = [(subset | {a}, True) for a in range(count) if a not in subset and direction != 0]
        steps += [(subset - {a}, False) for a in range(count) if a in subset and direction != 1]
        for neighbour, added in steps:
            if neighbour not in known:
                if stored > cache * (count + 1):
                    known, stored = {}, 0
                known[neighbour], stored = judge.evaluate_subset(neighbour), stored + 1
            merit = known[neighbour]
            waiting.insert(sum(other >= merit for _, other in waiting), (neighbour, merit))
            del waiting[patience:]
            if merit - best_merit > 1e-5 if added else (merit, -len(neighbour)) > (best_merit, -len(best)):
                best, best_merit, improved = neighbour, merit, True
        stale = 0 if improved else stale + 1
    return sorted(best)


@given(st.integers(0, 999), st.integers(0, 7), st.integers(0, 2), st.integers(1, 6), st.integers(0, 2))
def test_best_first_asks_what_a_naive_search_asks(seed, count, direction, patience, cache):
    ours, theirs = Lookup(seed), Lookup(seed)
    search = BestFirst.from_options(f"-D {direction} -N {patience} -S {cache}")
    start = frozenset(range(count) if direction == 0 else ())
    assert search.search(ours, empty_table(count)) == naive_best_first(theirs, count, start, direction, patience, cache)
    assert ours.asked == theirs.asked
    assert search.total_evals == len(theirs.asked) - (direction != 0)


def test_best_first_gets_past_a_dip_where_greedy_stops():
    judge = Lookup(merits={"0": 0.5, "1": 0.4, "2": 0.1, "01": 0.45, "12": 0.9})
    assert GreedyStepwise().search(judge, empty_table(3)) == [0]
    assert BestFirst().search(judge, empty_table(3)) == [1, 2]


@pytest.mark.parametrize(
    ("options", "found"), [("", [0]), ("-C", [0, 1]), ("-B", [0]), ("-R", [0, 1, 2]), ("-P 3", [0, 2])]
)
def test_greedy_ties(options, found):
    judge = Lookup(merits={"0": 0.5, "1": 0.5, "01": 0.5, "02": 0.2, "012": 0.1})
    assert GreedyStepwise.from_options(options).search(judge, empty_table(3)) == found


def test_a_merit_that_is_no_number_loses():
    judge = Lookup(merits={"": float("nan"), "0": float("nan"), "1": 0.1})
    assert GreedyStepwise().search(judge, empty_table(2)) == BestFirst().search(judge, empty_table(2)) == [1]


class ByIndex(AttributeEvaluator):
    def evaluate_attribute(self, attribute):
        return attribute / 10


@pytest.mark.parametrize(
    ("options", "kept"), [("", [3, 2, 1, 0]), ("-N 2", [3, 2]), ("-T 0.2", [3]), ("-P 3-last -N 9", [1, 0])]
)
def test_ranker(options, kept):
    ranker = Ranker.from_options(options)
    ranker.search(ByIndex(), empty_table(4))
    assert [each.attribute for each in ranker.cut(ranker.ranked_attributes())] == kept


def test_the_start_set_is_printed_as_it_is():
    search = BestFirst(direction="backward")
    search.search(Lookup(), empty_table(4))
    assert "Start set: 1,2,3,4,\n" in str(search)
    search.search(Lookup(), empty_table(4).with_class(0))
    assert "Start set: 2,3,4,5\n" in str(search)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Ranker().search(Lookup(), empty_table(2)), "Search with BestFirst"),
        (lambda: BestFirst().search(ByIndex(), empty_table(2)), "Search with Ranker"),
        (lambda: BestFirst(start_set="9").search(Lookup(), empty_table(2)), "-P 9"),
        (lambda: GreedyStepwise.from_options("-R -B"), "lacks Weka's -R with -B"),
        (lambda: GreedyStepwise.from_options("-num-slots 2"), "lacks Weka's -num-slots"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(j48py.OptionError, match=message):
        attempt()

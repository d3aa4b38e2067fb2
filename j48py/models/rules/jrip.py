"""JRip: Cohen's RIPPER, which learns rules for one class after another, the rarest first."""

import functools
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np

from j48py.core.compare import at_least, greater
from j48py.core.errors import DataError
from j48py.core.kinds import integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.numbers import fixed, java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.core.sums import running_sum
from j48py.data.folds import Order, shuffled
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.base.sort import sorted_order
from j48py.kernels.rivals.ripper import Coverage, first_covering
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities

# A test is (attribute, low, high): both a label's index, or one of them infinite. A missing value fails it.
Tests: TypeAlias = Sequence[tuple[int, float, float]]
# Of the rows that reach a rule: the weight covered, right and wrong; the weight uncovered, and the positives in that.
Counts: TypeAlias = tuple[float, float, float, float, float]
# A list ends once its description is so many bits longer than the shortest so far.
SURPLUS_BITS = 64
LN_2 = math.log(2)


class RipperRule(NamedTuple):
    """`class_weights` are those of the training rows that it was the first to cover."""

    tests: Tests
    label: int
    covered: float
    wrong: float
    class_weights: Floats

    @property
    def probabilities(self) -> Floats:
        total = running_sum(self.class_weights)
        shares: Floats = (
            self.class_weights / total if total else 1.0 * (np.arange(len(self.class_weights)) == self.label)
        )
        return shares

    def text(self, header: Header) -> str:
        sides = []
        for index, low, high in self.tests:
            attribute = header.attributes[index]
            if attribute.is_nominal:
                sides.append(f"({attribute.name} = {attribute.value(low)})")
            else:
                side = f"<= {fixed(high, 6)}" if low == -math.inf else f">= {fixed(low, 6)}"
                sides.append(f"({attribute.name} {side})")
        target, counts = header.class_attribute, f"{java_double(self.covered)}/{java_double(self.wrong)}"
        return f"{' and '.join(sides)} => {target.name}={target.values[self.label]} ({counts})\n"

    @classmethod
    def from_state(cls, state: State, header: Header) -> "RipperRule":
        tests = []
        for saved in state["tests"].items():
            place, *bounds = saved.items(3)
            index, (low, high) = place.index(), (each.number(finite=False) for each in bounds)
            count = header.label_counts.get(index, 0)
            is_bound = low <= high and (low == -math.inf or high == math.inf)
            if not (is_bound if count is None else low == high and 0 <= low < count and low % 1 == 0):
                saved.refuse("an attribute with one of its labels, or with one bound")
            tests.append((index, low, high))
        covered, wrong = (state[name].number(least=0) for name in ("covered", "wrong"))
        weights = np.array(state["class_weights"].numbers(header.num_classes, least=0))
        return cls(tests, state["label"].index(header.num_classes), covered, wrong, weights)


@with_options
class JRip(PartlyPorted, Classifier):
    """RIPPER: rules that are grown, pruned and revised for the shortest description of the data."""

    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-D": ("debugging output", "to leave it out")}

    folds: int = option(3, "-F", "One of so many folds prunes each rule, and the rest grow it.", integer(2))
    min_no: float = option(2.0, "-N", "The least weight of its own class that a rule must cover.", real(0))
    optimizations: int = option(2, "-O", "How often each list is revised.", integer(0))
    seed: int = option(1, "-S", "With the data, decides which rows prune.", integer(-(2**63), 2**63 - 1))
    check_error_rate: bool = option(True, "-E", "Accept no rule that is wrong on half of its rows.")
    use_pruning: bool = option(True, "-P", "Prune and revise the rules.")

    rules: list[RipperRule] = learnt()
    _tests: Floats = learnt()
    _starts: Order = learnt()
    _answers: Floats = learnt()  # the last is for a row that no rule covers

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if len(data) < self.folds:
            raise DataError(
                f"JRip needs {self.folds} rows with a class, one for each of its folds (-F), and has {len(data)}. "
                "Give it more.",
                data.source,
            )
        self._adopt(_Ripper(self, data).learn_rules())

    def _adopt(self, rules: list[RipperRule]) -> None:
        self.rules = rules
        self._tests = np.array([test for rule in rules for test in rule.tests], np.float64).reshape(-1, 3)
        self._starts = np.array([0, *accumulate(len(rule.tests) for rule in rules)], np.int64)
        self._answers = np.array([*(rule.probabilities for rule in rules), np.zeros(self.header.num_classes)])

    def distributions(self, values: Floats) -> Floats:
        return self._answers.take(first_covering(self._tests, self._starts, values), axis=0)

    def used_attributes(self) -> Collection[int]:
        return {test[0] for rule in self.rules for test in rule.tests}

    def describe(self) -> str:
        rules = "".join(rule.text(self.header) for rule in self.rules)
        return f"JRIP rules:\n===========\n\n{rules}\nNumber of Rules : {len(self.rules)}\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": len(self.rules)}

    def get_state(self) -> dict[str, Any]:
        return {"rules": [rule._asdict() for rule in self.rules]}

    def set_state(self, state: State) -> None:
        self._adopt([RipperRule.from_state(each, self.header) for each in state["rules"].items(least=1)])


class _Ripper:
    """One training of a JRip. The *pool* holds the rows that the lists of earlier classes leave uncovered."""

    def __init__(self, options: JRip, data: Instances) -> None:
        self.options, self.data = options, data
        self.classes = data.class_values.astype(np.intp)
        self.random = data.get_random_number_generator(options.seed)
        self.coverage = Coverage(data.values, data.weights, data.header.label_counts)
        counts = data.header.label_counts.items()
        num_tests = sum(2 * self.coverage.num_distinct(at) if count is None else count for at, count in counts)
        order = shuffled(data.num_classes, Random(self.random.next_int()))
        self.ranking = order[sorted_order(self.class_weights(np.arange(len(data)))[order])]
        self.rank_of_row = self.ranking.argsort()[self.classes].astype(np.min_scalar_type(data.num_classes))
        self.rule_bits = functools.cache(functools.partial(_rule_bits, num_tests))
        self.share = 0.0  # of the class in hand, among itself and the later ones

    def class_weights(self, rows: Order) -> Floats:
        return np.bincount(self.classes[rows], self.data.weights[rows], self.data.num_classes).astype(np.float64)

    def learn_rules(self) -> list[RipperRule]:
        pool, rules = np.arange(len(self.data), dtype=np.int64), []
        weights, (*rarer, last) = self.class_weights(pool)[self.ranking], self.ranking.tolist()
        for rank, label in enumerate(rarer):
            self.coverage.set_positives(self.data.weights * (self.classes == label))
            if greater(self.class_weights(pool)[label], 0):
                self.share = float(weights[rank] / running_sum(weights[rank:]))
                found, pool = self.learn_list(pool)
                for tests in found:
                    rule, pool = self.finished(tests, label, pool)
                    rules.append(rule)
        self.coverage.set_positives(self.data.weights * (self.classes == last))
        return [*rules, self.finished([], last, pool)[0]]

    def finished(self, tests: Tests, label: int, rows: Order) -> tuple[RipperRule, Order]:
        """The rule without the tests that later ones make needless, and the rows that it leaves."""
        [(covered, _, wrong, _, _)], rest = self.coverage.divide([tests], rows)
        last = {(index, low == -math.inf): place for place, (index, low, _) in enumerate(tests)}
        kept = [tests[place] for place in sorted(last.values())]
        is_covered = np.ones(len(self.classes), bool)
        is_covered[rest] = False
        class_weights = self.class_weights(rows[is_covered[rows]])
        return RipperRule(kept, label, covered, wrong, class_weights), rest

    def learn_list(self, pool: Order) -> tuple[list[Tests], Order]:
        """One class's rules, and the pool in the order of the last pass."""
        rules, last_order = self.work_down([], pool, building=True)
        for _ in range(self.options.optimizations if self.options.use_pruning else 0):
            rules, last_order = self.work_down(rules, pool, building=False)
            counts = self.coverage.divide(rules, pool)[0]
            removed = self.trim(rules, counts, range(len(rules))[::-1])[0] if rules else []
            rules = [tests for position, tests in enumerate(rules) if position not in removed]
        return rules, last_order if rules else pool

    def work_down(self, old: list[Tests], pool: Order, *, building: bool) -> tuple[list[Tests], Order]:
        """One pass: revise each old rule, then add new ones while they pay."""
        rules: list[Tests] = []
        counts: list[Counts] = []
        uncovered = to_split = pool
        bits = fewest_bits = 0.0
        while not counts or greater(counts[-1][4], 0):
            dealt, growing, pruning = self.split(to_split)
            if building and not rules:
                pool = uncovered = dealt
            is_new = len(rules) >= len(old)
            tests = self.pruned(self.grown([], growing), pruning, by_accuracy=False) if is_new else old[len(rules)]
            [count], rest = self.coverage.divide([tests], uncovered)
            is_idle = len(rest) == len(uncovered)
            if is_new:
                bits += self.prices([tests], [], counts, uncovered)[0]
                fewest_bits = min(fewest_bits, bits)
                if bits > fewest_bits + SURPLUS_BITS or not greater(count[1], 0):
                    break
                if self.options.check_error_rate and count[2] / count[0] >= 0.5:
                    break
            elif not is_idle:
                tests = self.revised(old[len(rules) :], counts, dealt, growing, pruning)
                [count], rest = self.coverage.divide([tests], uncovered)
            rules.append(tests)
            counts.append(count)
            uncovered, to_split = rest, dealt if is_idle else rest
        return rules, pool

    def split(self, rows: Order) -> tuple[Order, Order, Order]:
        """The rows as dealt into stratified folds; those of them that grow, and those that prune."""
        if not self.options.use_pruning:
            return rows, rows, rows[:0]
        ranks, folds = self.rank_of_row[rows], self.options.folds
        grouped, start = rows[ranks.argsort(kind="stable")], 0
        for size in np.bincount(ranks).tolist():
            if size > 1:
                self.random.shuffle(grouped[start : start + size])
            start += size
        dealt = np.concatenate([grouped[fold::folds] for fold in range(folds)])
        num_growing = len(rows) * (folds - 1) // folds
        return dealt, dealt[:num_growing], dealt[num_growing:]

    def grown(self, tests: Tests, rows: Order) -> Tests:
        return [*tests, *self.coverage.grow(tests, rows, self.options.min_no)]

    def pruned(self, tests: Tests, rows: Order, *, by_accuracy: bool) -> Tests:
        """The best prefix of the tests, the shortest on a tie."""
        (total, positive, _), *prefixes = self.coverage.prefixes(tests, rows)
        if not greater(total, 0):
            return tests
        scores = [(positive + 1) / (total + 2)]
        for covered, right, left_out in prefixes:
            scores.append((right + left_out) / total if by_accuracy else (right + 1) / (covered + 2))
        return tests[: scores.index(max(scores))]

    def revised(self, rules: list[Tests], earlier: list[Counts], rows: Order, growing: Order, pruning: Order) -> Tests:
        """The cheapest of the first rule, its extension and a fresh one."""
        old, *later = rules
        pruning = self.coverage.divide(later, pruning)[1]
        extension, fresh = (self.pruned(self.grown(start, growing), pruning, by_accuracy=True) for start in (old, []))
        if old == extension == fresh:
            return old
        prices = self.prices([old, extension, fresh], later, earlier, rows)
        if prices[0] <= prices[1] and prices[0] <= prices[2]:
            return old
        return extension if prices[1] <= prices[2] else fresh

    def prices(self, rivals: list[Tests], later: list[Tests], earlier: list[Counts], rows: Order) -> list[float]:
        """The bits that each rule would add to the description, at the place that these rows reach."""
        counts = earlier + self.coverage.divide(later, rows)[0]
        without = self.list_bits(later, counts or [(0.0, 0.0, 0.0, *self.coverage.prefixes([], rows)[0][:2])])
        lists = (earlier + self.coverage.divide([tests, *later], rows)[0] for tests in rivals)
        return [
            self.list_bits(later, counts) + self.rule_bits(len(tests)) - without
            for tests, counts in zip(rivals, lists, strict=True)
        ]

    def list_bits(self, later: list[Tests], counts: list[Counts]) -> float:
        """The bits for a list's errors, less what a trimming of its last rules would save."""
        first = len(counts) - len(later)
        _, error_bits, saved = self.trim([[]] * first + later, counts, range(first, len(counts)))
        return error_bits - saved

    def trim(self, rules: list[Tests], counts: list[Counts], positions: range) -> tuple[list[int], float, float]:
        """Remove each rule that costs more than it saves. Gives their positions, the errors' bits, and the saving."""
        covered = wrong = saved = 0.0
        for count in counts:
            covered, wrong = covered + count[0], wrong + count[2]
        totals, removed = (covered, counts[-1][3], wrong, counts[-1][4]), []
        bits = self.error_bits(*totals)
        for position in positions:
            covered, right, wrong, _, _ = counts[position]
            without = (totals[0] - covered, totals[1] + covered, totals[2] - wrong, totals[3] + right)
            bits_without = self.error_bits(*without)
            saving = bits + self.rule_bits(len(rules[position])) - bits_without
            if at_least(saving, 0) or (self.options.check_error_rate and at_least(_ratio(wrong, covered), 0.5)):
                totals, bits, saved = without, bits_without, saved + saving
                removed.append(position)
        return removed, bits, saved

    def error_bits(self, covered: float, uncovered: float, wrong: float, missed: float) -> float:
        """The bits that say which covered rows are negative, and which uncovered ones positive."""
        if greater(covered, uncovered):
            covered_bits = _subset_bits(covered, wrong, self.share * (wrong + missed) / covered)
            uncovered_bits = _subset_bits(uncovered, missed, missed / uncovered) if greater(uncovered, 0) else 0
        else:
            covered_bits = _subset_bits(covered, wrong, wrong / covered) if greater(covered, 0) else 0
            uncovered_bits = _subset_bits(uncovered, missed, _ratio((1 - self.share) * (wrong + missed), uncovered))
        return _lg(covered + uncovered + 1) + covered_bits + uncovered_bits


def _rule_bits(num_tests: int, size: int) -> float:
    """Half of the bits that say which tests a rule has, since many sets of tests would do as well."""
    if not size:
        return 0.0
    size_bits = _lg(size) + (2 * _lg(_lg(size)) if size > 1 else 0)
    return 0.5 * (size_bits + _subset_bits(num_tests, size, size / num_tests))


def _subset_bits(total: float, chosen: float, chance: float) -> float:
    """To pick so many out of the total, when each is expected to be picked with this chance."""
    return (-chosen * _lg(chance) if greater(chance, 0) else 0.0) - (total - chosen) * _lg(1 - chance)


def _lg(x: float) -> float:
    return math.log(x) / LN_2 if x > 0 else -math.inf if x == 0 else math.nan


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan

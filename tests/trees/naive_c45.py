"""C4.5 as a textbook would code it: recursive, on lists of (values, weight), with no kernels. The class is last."""

import math
from statistics import NormalDist

import numpy as np

EPS = 1e-6


def entropy(weights):
    phi = [w * math.log2(w) if w >= EPS else 0 for w in [sum(weights), *weights]]
    return phi[0] - sum(phi[1:])


class NaiveC45:
    def __init__(self, data, least=2, binary=False, mdl=True, confidence=0.25, raising=True):
        self.data, self.least, self.binary, self.mdl, self.raising = data, least, binary, mdl, raising
        self.confidence = float(np.float32(confidence))
        self.rows = list(zip(data.values.tolist(), data.weights.tolist(), strict=True))

    def counts(self, rows):
        return [sum(w for x, w in rows if x[-1] == label) for label in range(self.data.num_classes)]

    def errors(self, rows):
        return sum(self.counts(rows)) - max(self.counts(rows))

    def bags(self, rows, test):
        attribute, branch_of, count = test[:3]
        return [
            [(x, w) for x, w in rows if not math.isnan(x[attribute]) and branch_of(x[attribute]) == b]
            for b in range(count)
        ]

    def divide(self, rows, test):
        bags = self.bags(rows, test)
        weights = [sum(w for _, w in bag) for bag in bags]
        shares = [w / sum(weights) if sum(weights) >= EPS else 1 / len(bags) for w in weights]
        missing = [(x, w) for x, w in rows if math.isnan(x[test[0]])]
        return [
            bag + [(x, w * share) for x, w in missing if share > EPS] for bag, share in zip(bags, shares, strict=True)
        ]

    def measure(self, rows, test, correction=0):
        """(gain, gain ratio, the bags' weights)"""
        total, table = sum(w for _, w in rows), [self.counts(bag) for bag in self.bags(rows, test)]
        weights = [sum(bag) for bag in table]
        gain = (
            entropy([sum(column) for column in zip(*table, strict=True)]) - sum(map(entropy, table))
        ) / total - correction
        split_info = entropy([*weights, total - sum(weights)])
        return gain, gain / (split_info / total) if split_info > EPS else 0, weights

    def numeric_test(self, rows, a):
        known = [(x[a], w) for x, w in rows if not math.isnan(x[a])]
        least = 0.1 * sum(w for _, w in known) / self.data.num_classes
        least = self.least if least - self.least < EPS else min(least, 25)
        values, best, best_gain, candidates = sorted({v for v, _ in known}), None, 0, 0
        for low, high in zip(values, values[1:], strict=False):  # noqa: RUF007
            below = max(x[a] for x, _ in self.rows if x[a] <= (low + high) / 2)
            test = (a, lambda v, below=below: int(v > below), 2, below)
            gain, _, weights = self.measure(rows, test)
            if low + 1e-5 < high and min(weights) > least - EPS and 2 * least - len(known) <= EPS:
                candidates += 1
                if gain - best_gain > EPS:
                    best, best_gain = test, gain
        if best:
            gain, ratio, _ = self.measure(rows, best, self.mdl * math.log2(candidates) / sum(w for _, w in rows))
            return (best, gain, ratio) if gain > EPS else None
        return None

    def nominal_test(self, rows, a):
        labels = self.data.attributes[a].num_values
        tests = (
            [(a, lambda v, i=i: int(v != i), 2, i) for i in range(labels)] if self.binary else [(a, int, labels, None)]
        )
        best = None
        for test in tests:
            gain, ratio, weights = self.measure(rows, test)
            if sum(weight > self.least - EPS for weight in weights) >= 2:
                best = best or (test, 0, 0)
                if not test[3] or ratio - best[2] > EPS:
                    best = test, gain, ratio
        return best

    def grow(self, rows):
        node = {"rows": rows, "sons": []}
        if 2 * self.least - sum(self.counts(rows)) > EPS or self.errors(rows) < EPS:
            return node
        attributes = self.data.attributes[:-1]
        found = [
            (self.numeric_test if each.is_numeric else self.nominal_test)(rows, a) for a, each in enumerate(attributes)
        ]
        ordinary = [each.is_numeric or 0.3 * len(self.rows) - each.num_values > EPS for each in attributes]
        gains = [each[1] for each, usual in zip(found, ordinary, strict=True) if each and (usual or not any(ordinary))]
        best_ratio = 0
        for test, gain, ratio in filter(None, found):
            if gains and gain >= sum(gains) / len(gains) - 1e-3 and ratio - best_ratio > EPS:
                node["test"], best_ratio = test, ratio
        if best_ratio:
            node["sons"] = [self.grow(part) for part in self.divide(rows, node["test"])]
        return node

    def over_leaves(self, node, rows, judge):
        if not node["sons"]:
            return judge(rows)
        return sum(
            self.over_leaves(*pair, judge) for pair in zip(node["sons"], self.divide(rows, node["test"]), strict=True)
        )

    def collapse(self, node):
        if self.over_leaves(node, node["rows"], self.errors) >= self.errors(node["rows"]) - 1e-3:
            node["sons"] = []
        for son in node["sons"]:
            self.collapse(son)

    def extra_errors(self, n, e):
        if e < 1:
            base = n * (1 - self.confidence ** (1 / n))
            return base + e * (self.extra_errors(n, 1) - base)
        if e + 0.5 >= n:
            return max(n - e, 0)
        z, f = NormalDist().inv_cdf(1 - self.confidence), (e + 0.5) / n
        return n * (f + z * z / (2 * n) + z * math.sqrt(f / n - f * f / n + z * z / (4 * n * n))) / (1 + z * z / n) - e

    def estimate(self, rows):
        n, e = sum(self.counts(rows)), self.errors(rows)
        return e + self.extra_errors(n, e) if n >= EPS else 0

    def prune(self, node, rows):
        node["rows"] = rows
        if not node["sons"]:
            return
        parts = self.divide(rows, node["test"])
        for son, part in zip(node["sons"], parts, strict=True):
            self.prune(son, part)
        weights = [sum(w for _, w in part) for part in parts]
        largest = [son for son, weight in zip(node["sons"], weights, strict=True) if weight > max(weights) - EPS][-1]
        leaf, tree = self.estimate(rows), self.over_leaves(node, rows, self.estimate)
        branch = self.over_leaves(largest, rows, self.estimate) if self.raising else math.inf
        if leaf < min(tree, branch) + 0.1 + EPS:
            node["sons"] = []
        elif branch < tree + 0.1 + EPS:
            node.update(largest)
            self.prune(node, rows)

    def outline(self, node):
        """Each node in preorder: its attribute or None, its threshold or None, and its class weights."""
        attribute, _, _, cut = node["test"] if node["sons"] else [None] * 4
        threshold = cut if node["sons"] and self.data.attributes[attribute].is_numeric else None
        return [(attribute, threshold, self.counts(node["rows"]))] + [
            each for son in node["sons"] for each in self.outline(son)
        ]

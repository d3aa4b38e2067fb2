"""A tree as one SQL expression."""

from collections.abc import Callable, Mapping

from j48py.core.kinds import accept, choice
from j48py.linear.model import LinearModel
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.views.conditions import Conditions, leaf_conditions, narrowed
from j48py.views.exporting import exportable, votes
from j48py.views.sql_dialects import DIALECTS, Dialect
from j48py.views.sql_row import SqlRow, chain
from j48py.views.subjects import Answer, best_class

# To this depth, votes that rounding can decide are added in the model's own order. Old SQLite nests little deeper.
_DEEPEST_EXACT = 10
_ROUNDING = 1e-12  # added in another order, a tie can be off by about this


def to_sql(model: object, dialect: str = "sqlite", *, probabilities: bool = False) -> str:
    """An expression for the model's label or number, over columns named as the attributes.

    The `dialect` is sqlite, duckdb or postgresql. With `probabilities` it is a list of expressions instead, one for
    each class, named `probability_` and the label. NULL and an unknown label are missing values.
    """
    tree = exportable(model, "to_sql", probabilities)
    writer = SqlWriter(tree, DIALECTS[accept("dialect", choice(*DIALECTS), dialect)])
    return writer.probabilities() if probabilities else writer.prediction()


class SqlWriter:
    """A row that reaches one leaf takes its answer. One with a missing value adds up several, each by its share."""

    def __init__(self, tree: TreeModel, dialect: Dialect) -> None:
        self.tree, self.dialect, self.row = tree, dialect, SqlRow(tree, dialect)
        self.labels = tree.header.class_attribute.values
        self.leaves = list(leaf_conditions(tree))
        self.paths = {leaf: conditions for conditions, leaf, _ in self.leaves}

    def prediction(self) -> str:
        answers = {leaf: votes(leaf, parent) for _, leaf, parent in self.leaves}
        results = {leaf: self._result(answer, self.paths[leaf]) for leaf, answer in answers.items()}
        lines = ["CASE"]
        for leaf, conditions in self.paths.items():
            tests = chain("AND", map(self.row.passes, conditions.values())) or "1 = 1"
            lines.append(f"  WHEN {tests} THEN {results[leaf]}")
        if any(0 < each.missing_share < 1 for conditions in self.paths.values() for each in conditions.values()):
            numbers = {leaf: f"({result})" for leaf, result in results.items()}
            mixed = self._mixed_class(answers) if self.labels else self._total(numbers)
            lines.append(f"  ELSE /* a tested value is missing: each leaf counts by its share of the row */ {mixed}")
        return self.row.select("\n".join([*lines, "END"]))

    def probabilities(self) -> str:
        by_class = self._by_class({leaf: leaf.prediction(parent) for _, leaf, parent in self.leaves})
        return ",\n".join(
            f"{self.row.select(self._total(parts))} AS {self.dialect.name(f'probability_{label}')}"
            for label, parts in zip(self.labels, by_class, strict=True)
        )

    def _result(self, answer: Answer, conditions: Conditions) -> str:
        if isinstance(answer, LinearModel):
            return self.row.formula(answer, conditions)
        if not self.labels:
            return self.dialect.number(answer[0])
        return self._label(best_class(answer, self.tree.tie_margin)) if any(answer) else "NULL"

    def _label(self, index: int) -> str:
        return self.dialect.label(self.tree.header.class_attribute.labels[index])

    def _by_class(self, answers: Mapping[Node, Answer]) -> list[dict[Node, str]]:
        """For each class, the leaves that give it some probability."""
        by_class: list[dict[Node, str]] = [{} for _ in self.labels]
        for leaf, answer in answers.items():
            assert not isinstance(answer, LinearModel)
            for parts, probability in zip(by_class, answer, strict=True):
                if probability:
                    parts[leaf] = self.dialect.number(probability)
        return by_class

    def _mixed_class(self, answers: Mapping[Node, Answer]) -> str:
        exact = not self.tree.tie_margin and self.tree.root.depth <= _DEEPEST_EXACT
        total: Callable[[Mapping[Node, str]], str] = self._total_in_order if exact else self._total
        margin = self.dialect.number(0.0 if exact else self.tree.tie_margin or _ROUNDING)
        totals = {index: total(parts) for index, parts in enumerate(self._by_class(answers)) if parts}
        dialect, best = self.dialect, self.dialect.bound("j48py_best", "best")
        sums = {index: dialect.bound("j48py_votes", f"class{index}") for index in totals}
        cases = " ".join(f"WHEN {best} - {each} <= {margin} THEN {self._label(index)}" for index, each in sums.items())
        greatest = {"best": chain(",", sums.values(), dialect.greatest)}
        winner = dialect.let("j48py_best", greatest, f"CASE WHEN {best} = 0 THEN NULL {cases} END")
        return dialect.let("j48py_votes", {f"class{index}": text for index, text in totals.items()}, winner)

    def _total(self, parts: Mapping[Node, str]) -> str:
        """The sum of these leaves' parts, each times the share of the row that reaches it."""
        terms = (chain("*", [*map(self.row.share, self.paths[leaf].values()), part]) for leaf, part in parts.items())
        return chain("\n      +", terms) or self.dialect.number(0.0)

    def _total_in_order(self, parts: Mapping[Node, str]) -> str:
        """`_total`, multiplied test by test and added node by node."""

        def below(node: Node, shares: list[str]) -> str:
            if node.is_leaf:
                return chain("*", [*shares, parts[node]]) if node in parts else ""
            split, terms = node.split, []
            for branch, (son, share) in enumerate(zip(node.sons, node.missing_shares(), strict=True)):
                if son.sons or son in parts:
                    column = self.row.columns[split.att_index]
                    (condition,) = narrowed({}, split, branch, share, column, self.tree.header).values()
                    terms.append(below(son, [*shares, self.row.share(condition)]))
            total = chain("\n      +", filter(None, terms))
            return total and f"({total})"

        return below(self.tree.root, [])

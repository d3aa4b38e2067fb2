"""A DecisionStump makes its one decision in one call, so each attribute's figure is that of a stump on it alone."""

from j48py.data.instances import Instances
from j48py.models.trees.decision_stump import DecisionStump
from j48py.views.importance import impurity_removed
from j48py.views.tracing.recorder import Recorder
from j48py.views.tracing.steps import Score, ScoredGrowth
from j48py.views.wording import side_text


def record_stump(model: DecisionStump, data: Instances, recorder: Recorder) -> None:
    root, nominal = model.root, data.class_attribute.is_nominal
    candidates = []
    for index in data.header.predictors:
        pair = [index, data.class_index]
        alone = Instances([data.attributes[each] for each in pair], data.values[:, pair], data.weights)
        best = model.fresh_copy().build_unchecked(alone).root
        if best.sons:
            gain = impurity_removed(best) / (best.weight if nominal and best.weight else 1)
            candidates.append(Score(data.attributes[index].name, gain, side_text(best.split, 0, best.header)))
    reason = "it gains most" if root.sons else "there is no attribute to test"
    measure = "gain" if nominal else "error reduction"
    recorder.grown(root, ScoredGrowth, measure=measure, candidates=tuple(candidates), reason=reason)
    for son in root.sons:
        recorder.grown(son, reason="a stump has only one test")

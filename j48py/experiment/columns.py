"""The Experimenter's result columns, in Weka's order, and the figure of an Evaluation that each holds."""

import re

from j48py.evaluation import Evaluation

SCHEME_KEYS = ("Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID")
NAMED = "0"  # the version of a scheme whose key is a name that the user gave it
# Errors, costs, times and sizes: among the columns below, the others of Weka, and the schemes' own.
_LOWER_IS_BETTER = re.compile(
    r"error|incorrect|unclassified|false_|scheme_entropy|loss|cost|time|size|measureNum(Leaves|Rules)", re.IGNORECASE
)

_ERRORS = {
    "Mean_absolute_error": "mean_absolute_error",
    "Root_mean_squared_error": "root_mean_squared_error",
    "Relative_absolute_error": "relative_absolute_error",
    "Root_relative_squared_error": "root_relative_squared_error",
}
_NUMERIC = {
    **_ERRORS,
    "Correlation_coefficient": "correlation_coefficient",
    "Number_unclassified": "unclassified",
    "Percent_unclassified": "pct_unclassified",
}
_NOMINAL = {
    "Number_correct": "correct",
    "Number_incorrect": "incorrect",
    "Number_unclassified": "unclassified",
    "Percent_correct": "pct_correct",
    "Percent_incorrect": "pct_incorrect",
    "Percent_unclassified": "pct_unclassified",
    "Kappa_statistic": "kappa",
    **_ERRORS,
    "SF_prior_entropy": "sf_prior_entropy",
    "SF_scheme_entropy": "sf_scheme_entropy",
    "SF_entropy_gain": "sf_entropy_gain",
    "SF_mean_prior_entropy": "sf_mean_prior_entropy",
    "SF_mean_scheme_entropy": "sf_mean_scheme_entropy",
    "SF_mean_entropy_gain": "sf_mean_entropy_gain",
    "KB_information": "kb_information",
    "KB_mean_information": "kb_mean_information",
    "KB_relative_information": "kb_relative_information",
    "True_positive_rate": "true_positive_rate",
    "Num_true_positives": "num_true_positives",
    "False_positive_rate": "false_positive_rate",
    "Num_false_positives": "num_false_positives",
    "True_negative_rate": "true_negative_rate",
    "Num_true_negatives": "num_true_negatives",
    "False_negative_rate": "false_negative_rate",
    "Num_false_negatives": "num_false_negatives",
    "IR_precision": "precision",
    "IR_recall": "recall",
    "F_measure": "f_measure",
    "Matthews_correlation": "matthews_correlation_coefficient",
    "Area_under_ROC": "area_under_roc",
    "Area_under_PRC": "area_under_prc",
    "Weighted_avg_true_positive_rate": "weighted_true_positive_rate",
    "Weighted_avg_false_positive_rate": "weighted_false_positive_rate",
    "Weighted_avg_true_negative_rate": "weighted_true_negative_rate",
    "Weighted_avg_false_negative_rate": "weighted_false_negative_rate",
    "Weighted_avg_IR_precision": "weighted_precision",
    "Weighted_avg_IR_recall": "weighted_recall",
    "Weighted_avg_F_measure": "weighted_f_measure",
    "Weighted_avg_matthews_correlation": "weighted_matthews_correlation",
    "Weighted_avg_area_under_ROC": "weighted_area_under_roc",
    "Weighted_avg_area_under_PRC": "weighted_area_under_prc",
    "Unweighted_macro_avg_F_measure": "unweighted_macro_f_measure",
    "Unweighted_micro_avg_F_measure": "unweighted_micro_f_measure",
}

# Weka's keys name a scheme's version by these constants. Equal keys let its results and ours be compared as one.
VERSION_IDS = {
    "weka.classifiers.trees.J48": -217733168393644444,
    "weka.classifiers.trees.M5P": -6118439039768244417,
    "weka.classifiers.trees.REPTree": -9216785998198681299,
    "weka.classifiers.trees.DecisionStump": 1618384535950391,
    "weka.classifiers.rules.PART": 8121455039782598361,
    "weka.classifiers.rules.M5Rules": -1746114858746563180,
    "weka.classifiers.rules.ZeroR": 48055541465867954,
    "weka.classifiers.functions.LinearRegression": -3364580862046573747,
    "weka.classifiers.bayes.NaiveBayes": 5995231201785697655,
    "weka.classifiers.bayes.BayesNet": 746037443258775954,
    "weka.classifiers.meta.Bagging": -115879962237199703,
    "weka.classifiers.meta.AdaBoostM1": -1178107808933117974,
    "weka.classifiers.meta.FilteredClassifier": -4523450618538717400,
    "weka.classifiers.trees.RandomTree": -9051119597407396024,
    "weka.classifiers.trees.RandomForest": 1116839470751428698,
    "weka.classifiers.trees.LMT": -1113212459618104943,
    "weka.classifiers.rules.OneR": -3459427003147861443,
    "weka.classifiers.rules.JRip": -6589312996832147161,
    "weka.classifiers.rules.DecisionTable": 2888557078165701326,
    "weka.classifiers.lazy.IBk": -3080186098777067172,
    "weka.classifiers.functions.Logistic": 3932117032546553727,
    "weka.classifiers.functions.SimpleLogistic": 7397710626304705059,
    "weka.classifiers.functions.SMO": -6585883636378691736,
    "weka.classifiers.functions.MultilayerPerceptron": -5990607817048210779,
    "weka.classifiers.meta.AttributeSelectedClassifier": -1151805453487947577,
    "weka.classifiers.meta.CostSensitiveClassifier": -110658209263002404,
    "weka.classifiers.meta.CVParameterSelection": -6529603380876641265,
    "weka.classifiers.meta.RandomCommittee": -9204394360557300093,
    "weka.classifiers.meta.RandomSubSpace": 1278172513912424947,
    "weka.classifiers.meta.Vote": -637891196294399624,
    "weka.classifiers.meta.Stacking": 5134738557155845452,
}


def better_way(measure: str) -> str:
    return "lower" if _LOWER_IS_BETTER.search(measure) else "higher"


def figures_of(result: Evaluation, ir_class: int | str) -> dict[str, float]:
    """A figure that is for one class is for `ir_class`."""
    names = _NOMINAL if result.header.class_attribute.is_nominal else _NUMERIC
    if names is _NOMINAL and isinstance(ir_class, int):
        ir_class = result.header.class_attribute.values[ir_class]
    figures = {column: getattr(result, name) for column, name in names.items()}
    return {column: figure(ir_class) if callable(figure) else figure for column, figure in figures.items()}

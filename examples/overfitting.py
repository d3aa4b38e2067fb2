"""Fits y = x² − 10x, with noise and a few outliers, four ways, and shows where a deep tree overfits.

Needs `pip install ".[plot,sklearn]"`. Writes two pictures to the current folder.
"""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import j48py
from j48py.sklearn import SklearnScheme
from j48py.views import plots

rng = np.random.default_rng(1)
x = np.sort(rng.uniform(0, 10, 80)).round(2)
y = x**2 - 10 * x + rng.normal(scale=6, size=len(x))
y[10::20] += 30 * (-1) ** np.arange(4)  # the outliers
data = j48py.Instances([j48py.Attribute("x"), j48py.Attribute("y")], np.column_stack([x, y]))

network = MLPRegressor(hidden_layer_sizes=(4,), activation="tanh", solver="lbfgs", alpha=0.3, max_iter=2000)
perceptron = TransformedTargetRegressor(make_pipeline(StandardScaler(), network), transformer=StandardScaler())
models = {
    "Regression tree, depth 2": j48py.RegressionTree(max_depth=2, min_num_obj=1),
    "Regression tree, depth 5": j48py.RegressionTree(max_depth=5, min_num_obj=1),
    "M5P": j48py.M5P(),
    "Multi-layer perceptron": SklearnScheme(perceptron),
}

figure, panels = plt.subplots(2, 2, figsize=(10, 7), sharex=True, sharey=True, layout="constrained")
print(f"{'Root mean squared error':26}{'training':>10}{'cross-validated':>17}")
for (name, model), ax in zip(models.items(), panels.flat, strict=True):
    model.build_classifier(data)
    trained = j48py.evaluate(model, data).root_mean_squared_error
    tested = j48py.cross_validate(model, data).root_mean_squared_error
    print(f"{name:26}{trained:10.2f}{tested:17.2f}")
    plots.fitted_curve(model, data, ax=ax)
    ax.plot(x, x**2 - 10 * x, ":", color="black")
    ax.set_title(f"{name}: cross-validated error {tested:.2f}")

print("\nThe deeper tree does best on its own rows and worst on new ones. These of its leaves chase stray rows:")
for rule in j48py.rules(models["Regression tree, depth 5"]):
    (stretch,) = rule.conditions
    middle = ((stretch.low or 0) + (stretch.high or 10)) / 2
    truth = middle**2 - 10 * middle
    if rule.support <= 2 and abs(rule.prediction - truth) > 12:
        print(f"  {rule.premise}: {rule.prediction:.1f}, where the curve is at {truth:.1f}")

figure.savefig("overfitting-curves.png")
j48py.draw(models["Regression tree, depth 2"], "overfitting-tree.svg")
print("\nWrote overfitting-curves.png and overfitting-tree.svg.")

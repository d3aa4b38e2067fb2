"""Seeded tables for tests."""

import numpy as np
from hypothesis import strategies as st

from j48py import Attribute, Instances


def make_table(rows=60, numeric=2, nominal=2, labels=4, classes=3, decimals=1, missing=0.0, weights=False, seed=0):
    """A class that follows a noisy rule; `classes=0` makes it numeric. Fewer decimals give more ties."""
    rng = np.random.default_rng(seed)
    attributes, columns, signal = [], [], rng.normal(scale=0.5, size=rows)
    for index, is_numeric in enumerate(rng.permutation([True] * numeric + [False] * nominal)):
        if is_numeric:
            column = rng.normal(size=rows).round(decimals) + 0.0
            attributes.append(Attribute(f"a{index}"))
            signal += column if index % 2 else 2.0 * (column > 0)
        else:
            count = rng.integers(2, labels + 1)
            column = rng.integers(count, size=rows)
            attributes.append(Attribute(f"a{index}", "nominal", [f"v{label}" for label in range(count)]))
            signal += rng.normal(size=count)[column]
        columns.append(np.where(rng.random(rows) < missing, np.nan, column))
    if classes:
        attributes.append(Attribute("y", "nominal", [f"c{label}" for label in range(classes)]))
        columns.append(signal.argsort().argsort() * classes // rows)
    else:
        attributes.append(Attribute("y"))
        columns.append((10 * signal).round(3))
    return Instances(attributes, np.column_stack(columns), rng.choice([0.3, 1, 1.7, 4], rows) if weights else None)


def tables(**fixed):
    """A Hypothesis strategy over `make_table`; each keyword fixes an argument, or gives its strategy."""
    strategies = {
        "rows": st.integers(10, 80),
        "numeric": st.integers(1, 3),
        "nominal": st.integers(0, 3),
        "classes": st.integers(2, 4),
        "decimals": st.integers(0, 3),
        "missing": st.sampled_from([0.0, 0.2]),
        "weights": st.booleans(),
        "seed": st.integers(0, 10**6),
    }
    given = {name: value if isinstance(value, st.SearchStrategy) else st.just(value) for name, value in fixed.items()}
    return st.builds(make_table, **strategies | given)

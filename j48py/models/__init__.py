"""What users train, in Weka's packages. Each package lists its schemes with their modules, and imports none."""

from j48py.models import bayes, functions, lazy, meta, rules, trees

# Each scheme's full name, and the module that holds it.
MODULES = {
    f"{prefix}.{name}": f"{package.__name__}.{module}"
    for package in (trees, rules, functions, lazy, bayes, meta)
    for prefix, schemes in (
        (package.__name__.replace("j48py.models", "weka.classifiers"), package._FROM_WEKA),
        ("j48py", package._BEYOND_WEKA),
    )
    for name, module in schemes.items()
}

"""Weka's decision and model trees in Python, with no Java."""

from typing import TYPE_CHECKING

from j48py.core.lazy import lazy_names
from j48py.models import MODULES

__version__ = "0.2.0"

if TYPE_CHECKING:
    from j48py.core.errors import DataError as DataError
    from j48py.core.errors import J48pyError as J48pyError
    from j48py.core.errors import J48pyWarning as J48pyWarning
    from j48py.core.errors import ModelFileError as ModelFileError
    from j48py.core.errors import OptionError as OptionError
    from j48py.core.options import learnt as learnt
    from j48py.core.options import option as option
    from j48py.core.options import with_options as with_options
    from j48py.data.examples import example as example
    from j48py.data.files import read as read
    from j48py.data.files import write as write
    from j48py.data.header import Attribute as Attribute
    from j48py.data.header import Header as Header
    from j48py.data.instance import DenseInstance as DenseInstance
    from j48py.data.instance import SparseInstance as SparseInstance
    from j48py.data.instances import Instance as Instance
    from j48py.data.instances import Instances as Instances
    from j48py.evaluation import CostMatrix as CostMatrix
    from j48py.evaluation import Evaluation as Evaluation
    from j48py.evaluation import cross_validate as cross_validate
    from j48py.evaluation import evaluate as evaluate
    from j48py.experiment import Experiment as Experiment
    from j48py.experiment import compare as compare
    from j48py.kernels.base.random import Random as Random
    from j48py.models.base import Classifier as Classifier
    from j48py.models.bayes import *  # noqa: F403
    from j48py.models.functions import *  # noqa: F403
    from j48py.models.lazy import *  # noqa: F403
    from j48py.models.meta import *  # noqa: F403
    from j48py.models.registry import make_scheme as make_scheme
    from j48py.models.rules import *  # noqa: F403
    from j48py.models.trees import *  # noqa: F403
    from j48py.storage import load as load
    from j48py.storage import save as save
    from j48py.views import draw as draw
    from j48py.views import explain as explain
    from j48py.views import importances as importances
    from j48py.views import rules as rules
    from j48py.views import to_python as to_python
    from j48py.views import to_sql as to_sql
    from j48py.views import trace as trace
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "core.errors": "DataError J48pyError J48pyWarning ModelFileError OptionError",
            "core.options": "learnt option with_options",
            "kernels.base.random": "Random",
            "data.header": "Attribute Header",
            "data.instance": "DenseInstance SparseInstance",
            "data.instances": "Instance Instances",
            "data.files": "read write",
            "data.examples": "example",
            "models.base": "Classifier",
            "models.registry": "make_scheme",
            **{module.removeprefix("j48py."): name.rpartition(".")[2] for name, module in MODULES.items()},
            "evaluation": "CostMatrix Evaluation cross_validate evaluate",
            "storage": "load save",
            "views": "draw explain importances rules to_python to_sql trace",
            "experiment": "Experiment compare",
        },
    )

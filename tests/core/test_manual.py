import doctest
import pydoc

import pytest

import j48py
from j48py import filters
from j48py.core.kinds import integer
from j48py.core.options import OptionHandler

PUBLIC = [getattr(package, name) for package in (j48py, filters) for name in dir(package)]
WITH_OPTIONS = [each for each in PUBLIC if isinstance(each, type) and issubclass(each, OptionHandler)]


def test_help_lists_the_options_with_their_flags():
    text = pydoc.render_doc(j48py.J48, renderer=pydoc.plaintext)
    for wanted in (
        "A C4.5 decision tree",
        "confidence_factor : a number above 0",
        "`-C X`",
        "`-S` makes it False",
        ">>> ",
    ):
        assert wanted in text


@pytest.mark.large
@pytest.mark.filterwarnings("ignore::j48py.J48pyWarning")
@pytest.mark.parametrize("cls", WITH_OPTIONS, ids=lambda cls: cls.__name__)
def test_each_example_runs(cls):
    test = doctest.DocTestParser().get_doctest(cls.__doc__, {}, cls.__name__, None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(test)
    assert not failed
    assert tried or cls.__subclasses__() or not issubclass(cls, j48py.Classifier | filters.Filter)


def test_a_subclass_lists_its_own_options_too():
    class Shallow(j48py.J48):
        levels: int = j48py.option(3, "-D", "The most levels.", integer(1))

    assert Shallow.__doc__.startswith("A C4.5 decision tree")
    assert "default=3\n    The most levels. (`-D N`)" in Shallow.__doc__
    assert Shallow.__doc__.count("Parameters") == 1

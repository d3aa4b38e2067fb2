import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import J48, J48pyError, OptionError, make_scheme
from j48py.core.quoting import join_options, quote, split_options


@given(st.lists(st.text(min_size=1)))
def test_joining_then_splitting_gives_the_pieces(pieces):
    assert split_options(join_options(pieces)) == pieces


def test_only_a_leading_double_quote_quotes():
    assert split_options(r"""-F "a \"b\" \d" 'c d' e"f""") == ["-F", r'a "b" \d', "'c", "d'", 'e"f']
    with pytest.raises(OptionError, match="never closed"):
        split_options('-F "a b')


def test_labels_are_quoted_as_in_arff():
    assert [quote(text) for text in ("a", "", "?", "a b", "it's", "5%")] == [
        "a",
        "''",
        "'?'",
        "'a b'",
        r"'it\'s'",
        r"'5\%'",
    ]


@pytest.mark.parametrize(
    ("typed", "weka_lists"),
    [
        ("J48", "-C 0.25 -M 2"),
        ("trees.J48 -C 0.1 -B -S", "-S -B -C 0.1 -M 2"),
        (
            ".J48 -U -O -B -A -J -L -doNotMakeSplitPointActualValue -M 3",
            "-L -O -U -B -A -J -doNotMakeSplitPointActualValue -M 3",
        ),
        ("J48 -R -N 4 -Q 2 -batch-size 5 -output-debug-info", "-R -N 4 -Q 2 -M 2 -output-debug-info -batch-size 5"),
        ("weka.classifiers.rules.PART -U", "-U -M 2"),
        ("REPTree -P -R", "-M 2 -V 0.001 -N 3 -S 1 -L -1 -P -I 0.0 -R"),
    ],
)
def test_options_are_listed_as_weka_lists_them(typed, weka_lists):
    assert " ".join(make_scheme(typed).get_options()) == weka_lists


def test_flags_and_keywords_agree():
    assert (
        make_scheme("J48 -C 0.1 -M 5 -S").get_params()
        == J48(confidence_factor=0.1, min_num_obj=5, subtree_raising=False).get_params()
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("J48 -C 1", "-C .* above 0 and below 1"),
        ("J48 -C nan", "-C .* above 0 and below 1"),
        ("J48 -M two", "-M .* whole number"),
        ("J48 -M", "needs a value"),
        ("J48 -M 2 -M 3", "twice"),
        ("J48 -c 0.1", "no option '-c'. The nearest is -C"),
        ("J48 -U -S", "-S .* no effect"),
        ("J48 -U -R", "contradict"),
        ("J48 -R -C 0.1", "-C .* no effect"),
        ("J48 -N 5", "-N .* without -R"),
        ("J48 -Q 5", "-Q .* without -R"),
        ("j48", "nearest is J48"),
        ("weka.classifiers.trees.Id3", "nearest is J48"),
        ("LWL", "'LWL'. It has: .*SklearnScheme"),
        ("SMOreg", r"SklearnScheme\(sklearn.svm.SVR\(\)\)"),
        ("", "no scheme"),
    ],
)
def test_refusals_name_the_option(typed, message):
    with pytest.raises(OptionError, match=message):
        make_scheme(typed)


def test_assignment_is_checked_too():
    model = J48()
    with pytest.raises(OptionError, match="min_num_obj"):
        model.min_num_obj = -1
    model.set_options("-U")
    assert repr(model) == "J48(unpruned=True)"


def test_an_untrained_model_says_so():
    with pytest.raises(J48pyError, match="not trained yet"):
        J48().predict(j48py.example("iris"))

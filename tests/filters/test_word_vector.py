import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py import Attribute, DataError, Instances, OptionError
from j48py.filters import NGramTokenizer, StringToWordVector, WordsFromFile, WordTokenizer, make_filter

LABEL = Attribute("kind", "nominal", ["ham", "spam"])
TEXTS = st.text("aAbé😀\uffee\0 ,", max_size=12)


def documents(texts, classes=None):
    strings = list(dict.fromkeys(text for text in texts if text is not None))
    cells = [np.nan if text is None else strings.index(text) for text in texts]
    return Instances(
        [Attribute("text", "string", strings), LABEL], np.column_stack([cells, classes or [0] * len(texts)])
    )


MAIL = documents(["win cash now", "see you at lunch", "cash prize", "lunch at noon"] * 3, [1, 0, 1, 0] * 3)


def tokens_of(made):
    return [each.name for each in made.attributes[1:]]


def naive_vectors(texts, classes, keep, least, counts, tf, idf, normalize, lower):
    bags = [Counter(re.findall("[^ ,]+", (text or "").lower() if lower else text or "")) for text in texts]
    holding = {}
    for target in (0, 1):
        own = [bag for bag, each in zip(bags, classes, strict=True) if each == target]
        totals = sum(own, Counter())
        floor = max(least, sorted(totals.values())[-keep] if len(totals) >= keep else 0)
        for token in sorted((each for each in totals if totals[each] >= floor), key=lambda t: t.encode("utf-16-be")):
            holding[token] = holding.get(token, 0) + sum(token in bag for bag in own)
    table = np.array([[bag[token] if counts else token in bag for token in holding] for bag in bags], float)
    table = np.log1p(table) if tf else table
    if idf:
        table = table * [math.log(sum(each >= 0 for each in classes) / held) for held in holding.values()]
    if normalize:
        lengths = np.linalg.norm(table, axis=1, keepdims=True)
        table = table * lengths.mean() / np.where(lengths, lengths, 1)
    return list(holding), table


@given(
    st.lists(st.tuples(st.none() | TEXTS, st.sampled_from([0, 1, np.nan])), min_size=1, max_size=12),
    st.integers(1, 6),
    st.integers(1, 2),
    st.tuples(*[st.booleans()] * 5),
)
def test_vectors_are_the_naive_ones(rows, keep, least, switches):
    texts, classes = zip(*rows, strict=True)
    flags = " ".join(flag for flag, given in zip(["-C", "-T", "-I", "-N 1", "-L"], switches, strict=True) if given)
    made, data = make_filter(f"StringToWordVector -W {keep} -M {least} {flags}"), documents(texts, classes)
    tokens, table = naive_vectors(texts, classes, keep, least, *switches)
    first = made.apply(data)
    assert (tokens_of(first), first.class_index) == (tokens, 0)
    np.testing.assert_allclose(first.values[:, 1:], table)
    np.testing.assert_array_equal(made.apply(data).values, first.values)


@given(st.lists(TEXTS), st.text("a😀 ,", min_size=1, max_size=3), st.sampled_from([None, (1, 1), (1, 3), (2, 4)]))
def test_the_kernel_gives_the_tokens_of_tokenize(texts, delimiters, sizes):
    tokenizer = WordTokenizer(delimiters=delimiters)
    if sizes:
        tokenizer = NGramTokenizer(delimiters=delimiters, n_gram_min_size=sizes[0], n_gram_max_size=sizes[1])
    different, places, counts = tokenizer.tokenize_all(texts)
    assert len(set(different)) == len(different)
    found = [sorted(different[place] for place in part) for part in np.split(places, counts.cumsum())[:-1]]
    assert found == [sorted(tokenizer.tokenize(text)) for text in texts]


def test_an_override_of_tokenize_is_followed():
    class Initials(WordTokenizer):
        def tokenize(self, text):
            return [word[0] for word in super().tokenize(text)]

    assert tokens_of(StringToWordVector(tokenizer=Initials()).apply(documents(["to be, or"]))) == ["b", "o", "t"]


@pytest.mark.parametrize(
    ("options", "tokens"),
    [
        ("-max 2", ["a-b", "a-b c", "c", "c é", "é"]),
        (r"-min 2 -delimiters \W", ["a b", "a b c", "b c"]),
        ("-max 1 -delimiters ^a-b", ["a", "b"]),
        (r"-max 1 -delimiters \p{Punct}", [" c é", "a", "b"]),
    ],
)
def test_runs_of_words(options, tokens):
    assert sorted(NGramTokenizer.from_options(options).tokenize("a-b, c é")) == tokens


def test_a_row_is_one_document_and_all_rows_can_be_one_group():
    texts = [Attribute(name, "string", ["x y", "y z"]) for name in "pq"]
    data = Instances([*texts, LABEL], [[0, 1, 1], [1, np.nan, 0]])
    made = make_filter("StringToWordVector -C -O -P _").apply(data)
    assert (tokens_of(made), made.values.tolist()) == (["_x", "_y", "_z"], [[1, 1, 2, 1], [0, 0, 1, 1]])
    assert made.sparse.all()
    assert "StringToWordVector-R1,2-P_-W1000-prune-rate-1.0-C-N0-stemmer" in made.relation_name


def test_stop_words_are_compared_in_lower_case(tmp_path):
    (path := tmp_path / "stop words.txt").write_text("# cat\n the \nSat\n")
    made = StringToWordVector(stopwords_handler=WordsFromFile(stopwords=path))
    assert tokens_of(made.apply(documents(["The cat Sat"]))) == ["Sat", "cat"]
    j48py.save(j48py.FilteredClassifier(filter=made).build_classifier(MAIL), tmp_path / "model.json")
    path.unlink()
    assert j48py.load(tmp_path / "model.json").predict(MAIL[0]) == "spam"
    with pytest.raises(OptionError, match="stop words cannot be read"):
        made.fit(MAIL)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("-V", "-V"),
        ("-dictionary words.txt", "-dictionary"),
        ("-prune-rate 10", "pruning"),
        ("-stemmer weka.core.stemmers.LovinsStemmer", "LovinsStemmer"),
        ("-tokenizer weka.core.tokenizers.AlphabeticTokenizer", "AlphabeticTokenizer"),
        ("-stopwords-handler weka.core.stopwords.Rainbow", "Rainbow"),
        ('-tokenizer "NGramTokenizer -delimiters a]|[b"', "no brackets"),
        ('-tokenizer "NGramTokenizer -delimiters z-a"', "z-a"),
    ],
)
def test_what_is_not_ported_is_refused_by_name(options, named):
    with pytest.raises(OptionError, match=named):
        StringToWordVector.from_options(options)


def test_a_token_named_like_an_attribute_needs_a_prefix():
    with pytest.raises(DataError, match="-P"):
        StringToWordVector().apply(documents(["a kind word"]))


def test_data_without_strings_pass_but_texts_as_labels_are_refused():
    weather = j48py.example("weather")
    assert np.array_equal(StringToWordVector().apply(weather).values, weather.values)
    labelled = make_filter("StringToNominal -R 1").apply(MAIL[:4])
    with pytest.raises(DataError, match="NominalToString -C 1"):
        StringToWordVector().apply(labelled)
    assert "cash" in tokens_of(StringToWordVector().apply(make_filter("NominalToString -C 1").apply(labelled)))


TEXT_SCHEMES = [
    "FilteredClassifier -F StringToWordVector",
    r'FilteredClassifier -F "MultiFilter -F \"Reorder -R 2,1\" -F StringToWordVector -F Normalize"',
    "FilteredClassifier -F Randomize -W FilteredClassifier -- -F StringToWordVector",
    "Bagging -W FilteredClassifier -- -F StringToWordVector -W NaiveBayes",
    "AdaBoostM1 -W FilteredClassifier -- -F StringToWordVector",
    'Vote -B "FilteredClassifier -F StringToWordVector" -B ZeroR',
    'Stacking -X 3 -B "FilteredClassifier -F StringToWordVector" -M J48',
    'CostSensitiveClassifier -cost-matrix "[0 1; 2 0]" -W FilteredClassifier -- -F StringToWordVector',
    'CVParameterSelection -P "S 1 2 2" -X 3 -W FilteredClassifier -- -F StringToWordVector',
]


@pytest.mark.parametrize("specification", TEXT_SCHEMES)
def test_new_texts_are_classified_by_their_words(specification, tmp_path):
    model, new = j48py.make_scheme(specification).build_classifier(MAIL), ["at lunch today", "more cash"]
    j48py.save(model, tmp_path / "model.json")
    assert "see you" not in (tmp_path / "model.json").read_text()
    for each in (model, j48py.load(tmp_path / "model.json")):
        assert each.predict(documents(new)).tolist() == ["ham", "spam"]
        assert [each.predict({"text": text}) for text in new] == ["ham", "spam"]
        result = j48py.Evaluation(MAIL)
        result.evaluate_model(each, documents(new, [0, 1]))
        assert result.pct_correct == 100


def test_texts_that_were_labels_may_be_new_too():
    labelled = make_filter("StringToNominal -R 1").apply(MAIL)
    chain = 'MultiFilter -F "NominalToString -C 1" -F StringToWordVector'
    model = j48py.FilteredClassifier(filter=chain).build_classifier(labelled)
    assert model.predict([{"text": "at lunch today"}, {"text": "more cash"}]).tolist() == ["ham", "spam"]


@pytest.mark.parametrize("first", ["Remove -R 1", "Reorder -R 2-last", "Normalize", "ReplaceMissingValues"])
def test_texts_may_be_new_after_another_filter(first, tmp_path):
    texts = [f"{word} secret{number}" for number, word in enumerate(["cash", "lunch"] * 4)]
    place = 1 if " -R" in first else 2
    chain = f'MultiFilter -F "{first}" -F "NominalToString -C {place}" -F StringToWordVector'
    model = j48py.FilteredClassifier(filter=chain).build_classifier({"n": [0] * 8, "text": texts, "y": list("sh") * 4})
    j48py.save(model, tmp_path / "model")
    assert "secret" not in (tmp_path / "model").read_text()
    for each in model, j48py.load(tmp_path / "model"):
        assert each.predict({"text": ["lunch today", "more cash"]}).tolist() == ["h", "s"]


@pytest.mark.parametrize(
    "wrapper", ["Bagging", "AdaBoostM1", "CVParameterSelection", "FilteredClassifier -F Normalize", "Vote"]
)
def test_texts_may_be_new_within_a_wrapper(wrapper, tmp_path):
    texts = [f"{word} secret{number}" for number, word in enumerate(["cash", "lunch"] * 20)]
    reader = j48py.FilteredClassifier(filter='MultiFilter -F "NominalToString -C 1" -F StringToWordVector')
    inner = {"classifiers": [reader]} if wrapper == "Vote" else {"classifier": reader}
    model = j48py.make_scheme(wrapper).fresh_copy(**inner)
    j48py.save(model.build_classifier({"text": texts, "y": list("sh") * 20}), tmp_path / "model")
    assert "secret" not in (tmp_path / "model").read_text()
    for each in model, j48py.load(tmp_path / "model"):
        assert each.predict({"text": ["lunch today", "more cash"]}).tolist() == ["h", "s"]


def test_a_missing_text_that_an_earlier_filter_fills_stays_filled():
    chain = make_filter('MultiFilter -F ReplaceMissingValues -F "NominalToString -C 1"')
    assert chain.apply({"text": ["a", None, "a"], "y": list("shs")})[1].string_value(0) == "a"


def test_a_kept_model_file_still_reads_texts():
    model = j48py.load(Path(__file__).with_name("word_vector_v2.json"))
    assert model.predict([{"text": "At lunch today"}, {"text": "more CASH"}]).tolist() == ["ham", "spam"]


@pytest.mark.parametrize(
    "name", ["StringToWordVector -I", 'MultiFilter -F StringToWordVector -F "Reorder -R 2-last,1"']
)
def test_a_model_file_holds_only_the_words_that_the_model_uses(name, tmp_path):
    texts = [f"{word} secret{number}" for number, word in enumerate(["cash", "lunch"] * 4)]
    data = Instances(
        [Attribute("text", "string"), Attribute("kind", ["spam", "ham"])],
        [[text, "ham" if "lunch" in text else "spam"] for text in texts],
    )
    model = j48py.FilteredClassifier(filter=name).build_classifier(data)
    for _ in range(2):
        j48py.save(model, path := tmp_path / "model.json")
        model = j48py.load(path)
        assert "secret" not in path.read_text() + str(model)
        assert model.predict({"text": ["cash secret1 ?1", "lunch secret0"]}).tolist() == ["spam", "ham"]

"""StringToWordVector: a column for each common word."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, pairwise, repeat
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.kinds import TEXT, Kind, integer, real
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.data.limits import MAX_ATTRIBUTES
from j48py.filters.attribute.tokenizers import STOPWORDS_HANDLERS, TOKENIZERS, StopwordsHandler, Tokenizer
from j48py.filters.base import Filter, named_copies
from j48py.filters.ranges import RANGE, RANGE_HELP, selected

FEWER_TOKENS = "Lower -W (words_to_keep), or raise -M (min_term_freq)."
NULL_STEMMER = "weka.core.stemmers.NullStemmer"


def _accept_stemmer(given: object) -> str:
    if not f".{NULL_STEMMER}".endswith("." + TEXT.accept(given).strip().removeprefix(".")):
        raise ValueError(given)
    return NULL_STEMMER


STEMMER = Kind("NullStemmer, since j48py lacks Weka's stemmers", _accept_stemmer, placeholder="NullStemmer")
NO_PRUNING = real(most=0)._replace(wanted="at most 0, since j48py lacks Weka's periodic pruning")


class Counts(NamedTuple):
    """How often each row has each token that it has at all. In the order of the rows, and then of the tokens."""

    rows: NDArray[np.int64]
    tokens: NDArray[np.int64]
    times: NDArray[np.int64]


@with_options
class StringToWordVector(PartlyPorted, Filter):
    """Turns a row's strings into a numeric attribute for each token of a dictionary, after the other attributes.

    The dictionary has the commonest tokens of each class in the training rows.
    """

    treats_training_rows_apart: ClassVar[bool] = True  # only so that they are cut into tokens once
    makes_wide_tables: ClassVar[bool] = True
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-V": ("the strings outside the range", "to list the others in -R"),
        "-dictionary": ("saving the dictionary", "the names of the output's attributes"),
        "-binary-dict": ("saving the dictionary", "the names of the output's attributes"),
    }

    attribute_indices: str = option("first-last", "-R", RANGE_HELP, RANGE)
    attribute_name_prefix: str = option("", "-P", "Put this before each token's name.", TEXT, shown="changed")
    words_to_keep: int = option(1000, "-W", "Keep so many tokens for each class, and those that tie.", integer(1))
    periodic_pruning: float = option(-1.0, "-prune-rate", "Accepted as in Weka; nothing is pruned early.", NO_PRUNING)
    output_word_counts: bool = option(False, "-C", "Count each token, and do not just mark it with 1.")
    tf_transform: bool = option(False, "-T", "Turn each value v into ln(v + 1).")
    idf_transform: bool = option(False, "-I", "Multiply by ln(documents/those with the token).")
    normalize_doc_length: int = option(0, "-N", "1 or 2 gives every row the mean training length.", integer(0, 2))
    lower_case_tokens: bool = option(False, "-L", "Make the tokens lower case.")
    stemmer: str = option(NULL_STEMMER, "-stemmer", "Accepted as in Weka; nothing is stemmed.", STEMMER)
    stopwords_handler: StopwordsHandler = option(
        "Null", "-stopwords-handler", "Null, or WordsFromFile -stopwords FILE.", STOPWORDS_HANDLERS.kind
    )
    min_term_freq: int = option(1, "-M", "Keep only tokens that occur so often in a class.", integer())
    do_not_operate_on_per_class_basis: bool = option(False, "-O", "Apply -W and -M to all rows, not to each class.")
    tokenizer: Tokenizer = option("WordTokenizer", "-tokenizer", "WordTokenizer or NGramTokenizer.", TOKENIZERS.kind)

    dictionary: dict[str, int] = learnt()  # each token's place among the new attributes; a model file leaves some out
    rarities: Floats = learnt()  # for each token, the factor of -I
    mean_length: float = learnt()  # of the training rows, if -N needs it
    _texts: list[int] = learnt()  # the indices of the attributes that are read
    _others: list[int] = learnt()
    _training_counts: Counts = learnt()  # until they have been put out

    def _choose(self) -> None:
        attributes = self.input_header.attributes
        in_range = selected(self.attribute_indices, False, self.input_header)
        self._texts = [index for index in in_range if attributes[index].type == "string"]
        self._others = sorted(set(range(len(attributes))).difference(self._texts))

    def learn(self, data: Instances) -> None:
        self._choose()
        if not self._texts:
            self._refuse_texts_as_labels(data)
        tokens, rows, places = self._cut(data.values)
        if self.lower_case_tokens:  # some are now alike
            place_of: defaultdict[str, int] = defaultdict(count().__next__)
            places = np.fromiter(map(place_of.__getitem__, tokens), np.int64)[places]
            tokens = list(place_of)
        groups = self._groups(data)
        documents = self._kept_tokens(tokens, _counted(rows, places), groups)
        if len(documents) > MAX_ATTRIBUTES:
            raise DataError(f"StringToWordVector would keep over {MAX_ATTRIBUTES:,} tokens, the limit. {FEWER_TOKENS}")
        self.dictionary = {token: place for place, token in enumerate(documents)}
        counted = np.count_nonzero(groups >= 0)
        self.rarities = np.array([math.log(counted / each) for each in documents.values()])
        self._training_counts = self._in_dictionary(tokens, rows, places)
        self.mean_length = 0.0
        if self.normalize_doc_length and len(data):
            lengths = _lengths(self._training_counts, self._weighted(self._training_counts), len(data))
            self.mean_length = float(lengths.cumsum()[-1] / len(data))

    def _refuse_texts_as_labels(self, data: Instances) -> None:
        """A CSV file or a data frame gives its texts as labels, which would pass unchanged."""
        for index in set(selected(self.attribute_indices, False, data.header)) - {data.class_index}:
            labels = data.attributes[index].values
            phrases = sum(" " in label for label in labels)
            if 2 * phrases > len(labels) and (
                4 * len(labels) > 3 * len(data) or len(" ".join(labels)) > 40 * len(labels)
            ):
                raise DataError(
                    f"StringToWordVector reads only strings, and the texts of {data.attributes[index].name!r} are "
                    f"labels. First apply the filter NominalToString -C {index + 1} to the data.",
                    data.source,
                )

    def _cut(self, values: Floats) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64]]:
        """The different tokens of these rows; and for each token in the texts, its row and its place among those."""
        cells = values[:, self._texts]
        rows, columns = np.nonzero(~np.isnan(cells))
        strings = [self.input_header.attributes[index].values for index in self._texts]
        known = zip(columns.tolist(), cells[rows, columns].astype(int).tolist(), strict=True)
        tokens, places, sizes = self.tokenizer.tokenize_all([strings[column][cell] for column, cell in known])
        return (
            list(map(str.lower, tokens)) if self.lower_case_tokens else tokens,
            np.repeat(rows.astype(np.int64), sizes),
            places,
        )

    def _groups(self, data: Instances) -> NDArray[np.intp]:
        """For each row, the group whose dictionary it counts for; −1 for none."""
        if data.class_index < 0 or not data.class_attribute.is_nominal or self.do_not_operate_on_per_class_basis:
            return np.zeros(len(data), np.intp)
        return np.fmax(data.class_values, -1).astype(np.intp)

    def _kept_tokens(self, tokens: list[str], counts: Counts, groups: NDArray[np.intp]) -> dict[str, int]:
        """The dictionary in its order, and for each token its number of documents in the groups that kept it."""
        allowed = ~np.array(self.stopwords_handler.stopwords_among(tokens), bool)
        group_of = groups[counts.rows]
        order = group_of.argsort(kind="stable")
        documents: dict[str, int] = {}
        for start, end in pairwise(group_of[order].searchsorted(np.arange(groups.max(initial=0) + 2))):
            own = counts.tokens[order[start:end]]
            times = np.bincount(own, counts.times[order[start:end]], len(tokens)) * allowed
            least = max(self.min_term_freq, 1)
            if len(frequent := times[times >= least]) > self.words_to_keep:
                least = np.partition(frequent, -self.words_to_keep)[-self.words_to_keep]
            kept = np.flatnonzero(times >= least)
            held = dict(zip(map(tokens.__getitem__, kept.tolist()), np.bincount(own)[kept].tolist(), strict=True))
            for token in sorted(held, key=None if all(map(str.isascii, held)) else _as_in_java):
                documents[token] = documents.get(token, 0) + held[token]
        return documents

    def _in_dictionary(self, tokens: list[str], rows: NDArray[np.int64], places: NDArray[np.int64]) -> Counts:
        """The counts of the dictionary's tokens, each given by its place there."""
        columns = np.fromiter(map(self.dictionary.get, tokens, repeat(-1)), np.int64, len(tokens))[places]
        return _counted(rows[columns >= 0], columns[columns >= 0])

    def _weighted(self, counts: Counts) -> Floats:
        """The value of each count, apart from -N."""
        times = counts.times if self.output_word_counts else np.ones_like(counts.times)
        cells = times.astype(np.float64)
        if self.tf_transform:  # NumPy's logarithm differs from one processor to another
            cells = np.array([math.log(each + 1) for each in range(times.max(initial=0) + 1)])[times]
        return cells * self.rarities[counts.tokens] if self.idf_transform else cells

    def _vectors(self, values: Floats, counts: Counts) -> Floats:
        width = len(self.output_header.attributes)
        self.check_size(len(values), width, FEWER_TOKENS)
        cells = self._weighted(counts)
        if self.normalize_doc_length:
            lengths = _lengths(counts, cells, len(values))[counts.rows]
            np.divide(cells * self.mean_length, lengths, out=cells, where=lengths > 0)
        result = np.zeros((len(values), width))
        result[:, : len(self._others)] = values[:, self._others]
        result[counts.rows, len(self._others) + counts.tokens] = cells
        return result

    def transform(self, values: Floats) -> Floats:
        return self._vectors(values, self._in_dictionary(*self._cut(values))) if self._texts else values

    def filter_training_rows(self, data: Instances) -> Instances:
        counts = vars(self).pop("_training_counts", None)
        if counts is None or not (
            self._texts and is_stock(self, "learn", "make_header", "transform", "keeps", "filter_rows")
        ):
            return self.filter_rows(data)
        return self.output_table(self._vectors(data.values, counts), data)

    def make_header(self) -> Header:
        header = self.input_header
        others = [header.attributes[index] for index in self._others]
        names = [self.attribute_name_prefix + token for token in self.dictionary]
        if len(names) < len(self.rarities):
            names = _among_placeholders(
                dict(zip(self.dictionary.values(), names, strict=True)), len(self.rarities), others
            )
        if taken := {each.name for each in others}.intersection(names):
            raise DataError(
                f"A token would be named {min(taken)!r}, like another attribute. Give StringToWordVector a prefix for "
                "its names, such as -P word_ (attribute_name_prefix)."
            )
        class_index = self._others.index(header.class_index) if header.class_index in self._others else -1
        return Header([*others, *named_copies(Attribute(""), names)], class_index)

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        passed = [self._others[index] for index in outputs if index < len(self._others)]
        return passed if len(passed) == len(outputs) else passed + self._texts

    @property
    def makes_sparse_rows(self) -> bool:
        return bool(self.input_header.strings)

    def options_in_use(self) -> list[str]:
        """Weka shows the strings that the range came to."""
        if not self.input_header.strings:
            return super().options_in_use()
        return self.fresh_copy(attribute_indices=",".join(str(index + 1) for index in self._texts)).get_options()

    def get_state(self) -> dict[str, Any]:
        return self.needed_state(list(range(len(self.output_header.attributes))))

    def needed_state(self, outputs: list[int]) -> dict[str, Any]:
        """Only the tokens of these attributes; but with -N, every token counts towards a row's length."""
        used = {index - len(self._others) for index in outputs if index >= len(self._others)}
        needs_all = self.normalize_doc_length and used
        kept = {token: place for token, place in self.dictionary.items() if needs_all or place in used}
        places = list(kept.values())
        state = {"tokens": list(kept), "rarities": self.rarities[places], "mean_length": self.mean_length}
        return state | {"places": places, "num_tokens": len(self.rarities)}

    def set_state(self, state: State) -> None:
        self._choose()
        tokens = [each.text() for each in state["tokens"].items(None if self._texts else 0)]
        width = state["num_tokens"].index(MAX_ATTRIBUTES + 1 if self._texts else 1)
        places = [each.index(width) for each in state["places"].items(len(tokens))]
        self.dictionary = dict(zip(tokens, places, strict=True))
        if len(set(self.dictionary.values())) < len(tokens):
            state["tokens"].refuse("a list of different tokens, each in its own place")
        self.rarities = np.zeros(width)
        self.rarities[places] = state["rarities"].numbers(len(tokens), least=0)
        self.mean_length = state["mean_length"].number(least=0)


def _among_placeholders(names: dict[int, str], width: int, others: list[Attribute]) -> list[str]:
    """The names at their places, and ?1, ?2 and so on for the tokens that a model file left out."""
    taken = {*names.values(), *(each.name for each in others)}
    filled = [names.get(place) for place in range(width)]
    free = (name for number in count(1) if (name := f"?{number}") not in taken)
    return [next(free) if name is None else name for name in filled]


def _counted(rows: NDArray[np.int64], tokens: NDArray[np.int64]) -> Counts:
    keys, times = np.unique(rows << 32 | tokens, return_counts=True)
    return Counts(keys >> 32, keys & 0xFFFFFFFF, times)


def _lengths(counts: Counts, cells: Floats, num_rows: int) -> Floats:
    lengths: Floats = np.sqrt(np.bincount(counts.rows, cells * cells, num_rows))
    return lengths


def _as_in_java(token: str) -> bytes:
    """Java sorts text by its UTF-16 units."""
    return token.encode("utf-16-be", "surrogatepass")

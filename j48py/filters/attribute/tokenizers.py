"""How StringToWordVector cuts a text into tokens, and which of them it ignores."""

import functools
import os
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, count, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import OptionError
from j48py.core.kinds import FILE, TEXT, Kind, integer
from j48py.core.options import OptionHandler, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.registry import Registry
from j48py.kernels.filters.words import numbered_words

DELIMITERS = " \r\n\t.,;:'\"()?!"
MAX_GRAM = 100
_SALT = int.from_bytes(os.urandom(8)) | 2**63 | 1  # so that no text can be written to make the hashes collide

# What means the same between brackets in Java and in Python, once the POSIX classes are written out.
_CLASS_MEMBERS = re.compile(r"(?:\\[^A-Za-z0-9]|\\[tnrfdDsSwWxu]|(?!&&|--)[^\\\[\]])+")
_POSIX_CLASSES = {"Punct": re.escape(string.punctuation), "Space": r"\s", "Digit": r"\d"}


class Tokens(NamedTuple):
    """The tokens of some texts, one text after another, each as its place among the different ones."""

    different: list[str]
    places: NDArray[np.int64]
    sizes: NDArray[np.int64]  # how many each text has


class Tokenizer(OptionHandler):
    """A subclass writes `tokenize`."""

    def tokenize(self, text: str) -> Iterable[str]:
        raise NotImplementedError

    def tokenize_all(self, texts: list[str]) -> Tokens:
        place_of: defaultdict[str, int] = defaultdict(count().__next__)
        places: list[int] = []
        ends = [0]
        for text in texts:
            places += map(place_of.__getitem__, self.tokenize(text))
            ends.append(len(places))
        return Tokens(list(place_of), np.array(places, np.int64), np.diff(ends))


@with_options
class WordTokenizer(Tokenizer):
    """Gives the words between the delimiters."""

    delimiters: str = option(DELIMITERS, "-delimiters", "The characters that part words.", TEXT)

    def tokenize(self, text: str) -> Iterable[str]:
        runs = groupby(text, set(self.delimiters).__contains__)
        return ["".join(run) for is_delimiter, run in runs if not is_delimiter]

    def tokenize_all(self, texts: list[str]) -> Tokens:
        if not is_stock(self, "WordTokenizer.tokenize"):
            return super().tokenize_all(texts)
        return _words(texts, self._delimiters_below)

    def _delimiters_below(self, limit: int) -> NDArray[np.bool_]:
        is_delimiter = np.zeros(limit, bool)
        is_delimiter[[code for code in map(ord, self.delimiters) if code < limit]] = True
        return is_delimiter


def _words(texts: list[str], delimiters_below: Callable[[int], NDArray[np.bool_]]) -> Tokens:
    """The function tells, for each code point below a limit, whether it is a delimiter."""
    joined, ends = "".join(texts), np.fromiter(map(str.__len__, texts), np.int64).cumsum()
    letters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<i4").astype(np.int32, copy=False)
    is_delimiter = delimiters_below(int(letters.max(initial=0)) + 1).view(np.uint8)
    return Tokens(*numbered_words(joined, letters, ends, is_delimiter, _SALT))


@functools.lru_cache(maxsize=16)
def _word_pattern(delimiters: str) -> re.Pattern[str]:
    """Finds the runs of characters that are not in the Java class [delimiters]."""
    members = re.sub(r"(?s)\\p\{(Punct|Space|Digit)\}|\\.|[|~^]", _in_python, delimiters.removeprefix("^"))
    if not _CLASS_MEMBERS.fullmatch(members):
        raise ValueError(delimiters)
    try:
        return re.compile(f"[{members}]+" if delimiters.startswith("^") else f"[^{members}]+", re.ASCII)
    except re.error:
        raise ValueError(delimiters) from None


def _in_python(part: re.Match[str]) -> str:
    return _POSIX_CLASSES[part[1]] if part[1] else part[0] if len(part[0]) > 1 else f"\\{part[0]}"


def _accept_class(given: object) -> str:
    text: str = TEXT.accept(given)
    _word_pattern(text)
    return text


CHARACTER_CLASS = Kind(r"the inside of a regular expression's [...], such as \W, with no brackets or &&", _accept_class)


@with_options
class NGramTokenizer(Tokenizer):
    """Gives each run of some words, joined by blanks."""

    n_gram_max_size: int = option(3, "-max", "The most words in a token.", integer(1, MAX_GRAM))
    n_gram_min_size: int = option(1, "-min", "The fewest words in a token.", integer(1, MAX_GRAM))
    delimiters: str = option(
        DELIMITERS, "-delimiters", r"The characters that part words, as in a regular expression's [].", CHARACTER_CLASS
    )

    def check_options(self) -> None:
        if self.n_gram_min_size > self.n_gram_max_size:
            raise OptionError("NGramTokenizer's -min is above its -max, which leaves no token. Change one of them.")

    def tokenize(self, text: str) -> Iterable[str]:
        words = _word_pattern(self.delimiters).findall(text)
        sizes = range(self.n_gram_max_size, self.n_gram_min_size - 1, -1)
        return chain.from_iterable(
            map(" ".join, zip(*(words[at:] for at in range(size)), strict=False)) if size > 1 else words
            for size in sizes
        )

    def tokenize_all(self, texts: list[str]) -> Tokens:
        """Each run is a shorter one and a word, so only the different ones are spelled out."""
        # If a word may hold a blank, two runs can be spelled alike.
        if not is_stock(self, "NGramTokenizer.tokenize") or _word_pattern(self.delimiters).match(" "):
            return super().tokenize_all(texts)
        words, word_at, sizes = _words(texts, self._delimiters_below)
        ends = np.repeat(sizes.cumsum(), sizes)  # of each word's text
        runs, run_at, starts = words, word_at, np.arange(len(word_at))
        different: list[str] = []
        places = np.full((len(word_at), self.n_gram_max_size - self.n_gram_min_size + 1), -1)
        for size in range(1, self.n_gram_max_size + 1):
            if size > 1:
                fits = starts + size <= ends[starts]
                starts = starts[fits]
                pairs, run_at = np.unique(run_at[fits] << 32 | word_at[starts + size - 1], return_inverse=True)
                parts = zip((pairs >> 32).tolist(), (pairs & 0xFFFFFFFF).tolist(), strict=True)
                runs = [f"{runs[shorter]} {words[last]}" for shorter, last in parts]
            if size >= self.n_gram_min_size:
                places[starts, size - self.n_gram_min_size] = len(different) + run_at
                different += runs
        counts = np.maximum(sizes[:, None] - np.arange(self.n_gram_min_size - 1, self.n_gram_max_size), 0)
        return Tokens(different, places[places >= 0], counts.sum(axis=1))

    def _delimiters_below(self, limit: int) -> NDArray[np.bool_]:
        is_delimiter = np.ones(limit, bool)
        letters = np.arange(limit, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
        for run in _word_pattern(self.delimiters).finditer(letters):
            is_delimiter[run.start() : run.end()] = False
        return is_delimiter


class StopwordsHandler(OptionHandler):
    def stopwords_among(self, tokens: list[str]) -> list[bool]:
        """For each token, whether to ignore it."""
        raise NotImplementedError


class NoStopwords(StopwordsHandler):
    """Weka's Null, which ignores nothing."""

    def stopwords_among(self, tokens: list[str]) -> list[bool]:
        return [False] * len(tokens)


@with_options
class WordsFromFile(StopwordsHandler):
    """Ignores a token whose lower-case form is a line of a file. A line that starts with # is a comment."""

    stopwords: str = option("", "-stopwords", "The file, in UTF-8.", FILE, shown="changed")

    def stopwords_among(self, tokens: list[str]) -> list[bool]:
        try:
            lines = Path(self.stopwords).read_text("utf-8-sig").split("\n")
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            raise OptionError(
                f"The stop words cannot be read from {self.stopwords!r}: {reason}. Give WordsFromFile's -stopwords "
                "a UTF-8 file with one word on each line."
            ) from None
        listed = {word for word in map(str.strip, lines) if word and not word.startswith("#")}
        return list(map(listed.__contains__, map(str.lower, map(str.strip, tokens))))


TOKENIZERS = Registry(
    "tokenizer",
    Tokenizer,
    {f"weka.core.tokenizers.{name}": f"{__name__}:{name}" for name in ("WordTokenizer", "NGramTokenizer")},
    {"AlphabeticTokenizer": "NGramTokenizer", "CharacterNGramTokenizer": "NGramTokenizer"},
)
STOPWORDS_HANDLERS = Registry(
    "stop-word handler",
    StopwordsHandler,
    {
        "weka.core.stopwords.Null": f"{__name__}:NoStopwords",
        "weka.core.stopwords.WordsFromFile": f"{__name__}:WordsFromFile",
    },
    dict.fromkeys(["Rainbow", "RegExpFromFile", "MultiStopwords"], "WordsFromFile"),
)

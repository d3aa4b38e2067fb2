"""Compare j48py's filters with Weka's on a folder of ARFF files, whose last attribute is the class.

    python benchmarks/filters.py rows --data FOLDER       headers, values and weights, of training and later rows
    python benchmarks/filters.py speed --data FOLDER      Weka's time over j48py's: library, DataFrame, command
    python benchmarks/filters.py rows --data a.arff --filters "Normalize -S 2"
    python benchmarks/filters.py growth                   time and memory at ten times the rows, and the attributes
    python benchmarks/filters.py text                     20,000 made-up documents, vectorised and cross-validated

The first two need Java. As in speed.py, a job under 1 ms on both sides is not counted.
For whole reports, give parity.py a FilteredClassifier.
"""

import argparse
import contextlib
import resource
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np
from reference import Reference, Refused, arff_files, weka_command
from speed import COMMAND, best, process, summary

import j48py
from j48py import Attribute, Instances
from j48py.core.quoting import join_options, split_options
from j48py.data.writers import arff_text
from j48py.filters import make_filter
from j48py.filters.registry import FILTERS

CHAIN = [FILTERS.specification(make_filter(each)) for each in ("Randomize", "ReplaceMissingValues", "Standardize")]
SUITE = [
    "unsupervised.instance.Resample",
    "unsupervised.instance.Resample -Z 30 -no-replacement -V -S 3",
    "supervised.instance.Resample -B 1",
    "supervised.instance.Resample -B 0.5 -Z 70 -no-replacement",
    "SpreadSubsample -M 1.5 -W",
    "ClassBalancer",
    "Randomize",
    "RemovePercentage -P 33",
    "StratifiedRemoveFolds -S 2 -N 3 -F 2 -V",
    "RemoveWithValues -C 1 -S 2 -L 1",
    "Normalize",
    "Standardize",
    "unsupervised.attribute.NominalToBinary",
    "supervised.attribute.Discretize -E",
    "supervised.attribute.NominalToBinary",
    "unsupervised.attribute.Discretize",
    "AttributeSelection",
    "ReplaceMissingValues",
    "NumericToNominal",
    "NominalToString -C 1",
    "Remove -R 1",
    "RemoveUseless",
    "Reorder -R 2-1,last",
    join_options(["MultiFilter", *(token for each in CHAIN for token in ("-F", each))]),
    "StringToWordVector -P w_",
    "StringToWordVector -P w_ -C -T -I -N 1 -L",
    'StringToWordVector -P w_ -tokenizer "weka.core.tokenizers.NGramTokenizer -max 2"',
]


class WekaFilters(Reference):
    program = "Filters.java"

    def ask(self, job, path, argument, specification):
        name, *options = split_options(specification)
        return self._ask(job, path, argument, FILTERS.full_name(FILTERS.find(name)), *options)


def as_numbers(batch, data):
    """The rows as Filters.java writes them."""
    values = data.values.copy()
    for index, attribute in enumerate(data.attributes):
        if attribute.type == "string":
            sums = np.array([*(sum(map(ord, text)) for text in attribute.values), np.nan])
            values[:, index] = sums[np.fmin(values[:, index], attribute.num_values).astype(int)]
    sparse = np.zeros(len(data)) if data.sparse is None else data.sparse
    return np.column_stack([np.full(len(data), batch), data.weights, sparse, values])


def compare(weka, path, data, specification):
    with tempfile.TemporaryDirectory() as scratch:
        header = weka.ask("rows", path, Path(scratch, "rows"), specification)
        theirs = np.fromfile(Path(scratch, "rows"), ">f8")
    made, later = make_filter(specification), np.arange(len(data)) % 4 == 3
    try:
        batches = [made.apply(data[~later]), made.apply(data[later])]
    except j48py.J48pyError as error:
        return f"refused by j48py: {error}"
    if "".join(arff_text(batches[0][:0])).split() != header.split():
        return "different header"
    ours = np.concatenate([as_numbers(*each) for each in enumerate(batches)]).ravel()
    if np.array_equal(ours, theirs, equal_nan=True):
        return "identical"
    close = ours.shape == theirs.shape and np.allclose(ours, theirs, 1e-14, 0, equal_nan=True)
    return "within 1e-14" if close else "different rows"


def jobs(specification, tables):
    """Without strings, StringToWordVector has nothing to do."""
    return [(path, data) for path, data in tables.items() if data.header.strings or "WordVector" not in specification]


def rows(arguments, tables):
    tally = Counter()
    with WekaFilters() as weka:
        for specification in arguments.filters:
            for path, data in jobs(specification, tables):
                try:
                    verdict = compare(weka, path, data, specification)
                except Refused:
                    verdict = "refused by Weka"
                tally[verdict.partition(":")[0]] += 1
                if verdict.startswith(("different", "refused by j48py")):
                    print(f"{specification} on {path.name}: {verdict}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.items()))


def time_three_ways(weka, path, data, specification, budget):
    """(j48py's seconds, Weka's) through the library, a DataFrame, and the command line."""
    theirs, made = float(weka.ask("time", path, budget, specification)), make_filter(specification)
    frame, texts = data.to_pandas(), ",".join(str(index + 1) for index in data.header.string_indices)
    to_strings = make_filter(f"NominalToString -C {texts}") if texts else None  # a frame has texts as labels
    ways = (lambda: data), (lambda: to_strings.fresh_copy().apply(frame) if texts else frame)
    pairs = [(best(lambda _, rows=rows: made.fresh_copy().apply(rows()), budget / 3), theirs) for rows in ways]
    with tempfile.TemporaryDirectory() as scratch:
        words = [*split_options(FILTERS.specification(made)), "-i", path, "-c", "last", "-o"]
        commands = [COMMAND, *words, Path(scratch, "ours.arff")], weka_command(*words, Path(scratch, "theirs.arff"))
        return [*pairs, tuple(process(command, 0) for command in commands)]


def speed(arguments, tables):
    print("| Filter | library | frame | command |\n| --- | --- | --- | --- |")
    with WekaFilters() as weka:
        for specification in arguments.filters:
            timed = []
            for path, data in jobs(specification, tables):
                with contextlib.suppress(Refused):
                    timed.append(time_three_ways(weka, path, data, specification, arguments.budget))
            print(f"| {specification[:90]} |", *(f"{summary(way)} |" for way in zip(*timed, strict=True)), flush=True)


def made_up_table(num_rows, num_attributes):
    """Three attributes in four are numeric, and one row in five is of the rarer class."""
    random = np.random.default_rng(1)
    classes = random.random(num_rows) < 0.2
    values = random.normal(size=(num_rows, num_attributes)) + classes[:, None]
    values[:, 3::4] = values[:, 3::4].clip(0, 2).round()
    kinds = [("nominal", "abc") if index % 4 == 3 else () for index in range(num_attributes)]
    attributes = [Attribute(f"a{index}", *kind) for index, kind in enumerate(kinds)]
    return Instances([*attributes, Attribute("y", "nominal", "ny")], np.column_stack([values, classes]))


def made_up_documents(num_rows, length):
    """Words by Zipf's law, in two classes that use some of them differently."""
    random = np.random.default_rng(1)
    classes = random.integers(2, size=num_rows)
    ranks = np.exp(random.random((num_rows, length)) * np.log(50_000)).astype(int)
    ranks += classes[:, None] * (ranks % 50 == 0)
    texts = [" ".join(f"w{rank}" for rank in row) + f". n{number}" for number, row in enumerate(ranks.tolist())]
    attributes = [Attribute("text", "string", texts), Attribute("y", "nominal", "ny")]
    return Instances(attributes, np.column_stack([np.arange(num_rows), classes]))


def cost(specification, data):
    tracemalloc.start()
    make_filter(specification).apply(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([best(lambda _: make_filter(specification).apply(data), 0.1), peak])


def growth(arguments, _):
    print("Times as much time and memory with 10 times the rows | the attributes (words), from 5,000 rows of 20.")
    shapes = [(5000, 20), (50_000, 20), (5000, 200)]
    tables, documents = ([make(*shape) for shape in shapes] for make in (made_up_table, made_up_documents))
    for specification in arguments.filters + ["SMOTE"] * (arguments.filters is SUITE):
        small, *large = (cost(specification, data) for data in (documents if "WordVector" in specification else tables))
        print(*("{:5.1f} {:5.1f} |".format(*each / small) for each in large), specification[:90], flush=True)


def text(*_):
    data, start = made_up_documents(20_000, 120), time.perf_counter()
    result = j48py.cross_validate(j48py.FilteredClassifier(filter="StringToWordVector"), data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{result.pct_correct:.1f} % correct in {time.perf_counter() - start:.0f} s, within {peak / 1e9:.2f} GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = {"rows": rows, "speed": speed, "growth": growth, "text": text}
    parser.add_argument("job", choices=commands)
    parser.add_argument("--data", nargs="+", default=[], help="ARFF files, or folders of them")
    parser.add_argument("--filters", nargs="+", default=SUITE, help="each with its options")
    parser.add_argument("--budget", type=float, default=1, help="seconds for which Weka repeats each job")
    arguments = parser.parse_args()
    if arguments.job in ("rows", "speed") and not arguments.data:
        parser.error(f"{arguments.job} needs --data")
    commands[arguments.job](arguments, {path: j48py.read(path) for path in arff_files(arguments.data)})


if __name__ == "__main__":
    main()

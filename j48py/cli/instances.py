"""`j48py weka.core.Instances`: summarises, joins or shuffles data files."""

from j48py.cli.data_output import put
from j48py.core.errors import OptionError
from j48py.data.files import read
from j48py.data.instances import Instances
from j48py.data.writers import arff_text
from j48py.kernels.base.random import Random

USAGE = "usage: j48py weka.core.Instances FILE | append FILE FILE | merge FILE FILE | randomize SEED FILE"


def run(argv: list[str]) -> int:
    match argv[1:]:
        case ["--help" | "-h" | "-help" | "help"]:
            print(USAGE)
        case [path]:
            print(read(path).to_summary_string())
        case ["append", first, second]:
            data, more = read(first), read(second)
            if difference := data.equal_headers_msg(more):
                raise OptionError(f"{first} and {second} need the same header. {difference}")
            data.add_all(more)
            put(arff_text(data, after_header="\n"), None)
        case ["merge", first, second]:
            put([f"{Instances.merge_instances(read(first), read(second))}\n"], None)
        case ["randomize", seed, path] if seed.removeprefix("-").isdecimal():
            data = read(path)
            data.randomize(Random(int(seed)))
            put([f"{data}\n"], None)
        case _:
            raise OptionError(USAGE)
    return 0

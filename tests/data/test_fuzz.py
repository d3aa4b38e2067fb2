"""Damaged files give a valid table or a J48pyError. Set J48PY_FUZZ_RUNS for a longer run."""

import os
import random

import pytest

import j48py
from j48py.data import text_file
from j48py.kernels import COMPILED

RUNS = int(os.environ.get("J48PY_FUZZ_RUNS", 1200 if COMPILED else 100))
SAMPLES = {
    "t.arff": b"% c\n@relation r\n@attribute a real\n@attribute 'b c' {x,'y z'} {2}\n@attribute s string\n"
    b"@attribute d date 'd/M/yy Z'\n@data\n1.5e3,x,'a\\'b',?\n{0 -2,1 'y z',3 '1/2/03 +0100'},{2}\n,x,,\n",
    "t.csv": b'Title\na,b c,"d",\n1.5e3,x,"a ""b""\nc",\n-2,\'y z\',,\nNA,7,?,\n',
    "t.txt": b"a;b c\n1,5;x\n2;3\n",
    "t.names": b"no, yes. | c\na: continuous.\nid: ignore.\nb c: x,\ny z.\n",
    "t.data": b"1.5,7,x,yes.\n?,8,y z,no | c\n",
}
PIECES = [bytes([byte]) for byte in b"{}'\"\\,;\t %?\n\r\0.-+e019:|\xff"]
PIECES += [b"9" * 25, b"@data", b"@attribute ", b"{1}", b"\\\n", b"1e400", b"NaN", b"0x1p9999", b"\xc3\xa9", b"yyyy"]
OPTIONS = [{"header": False}, {"quote": "'"}, {"quote": ""}, {"skip_rows": 1}, {"nominal": 0}, {"encoding": "utf-16"}]


def damaged(content, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice([0, 0, 0, 1, 1, 3, 10, 1000])
        content = content[:start] + rng.choice([b"", content[start:end] * 2, *rng.sample(PIECES, 6)]) + content[end:]
    return content


@pytest.mark.filterwarnings("ignore::j48py.J48pyWarning", "error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(name, tmp_path, monkeypatch):
    for each, content in SAMPLES.items():
        (tmp_path / each).write_bytes(content)
    path, rng, accepted = tmp_path / name.replace(".data", ".names"), random.Random(name), 0
    like = j48py.read(path)
    for _ in range(RUNS):
        (tmp_path / name).write_bytes(damaged(SAMPLES[name], rng))
        options = rng.choice([{}] * 6 + [{"like": like}] * 3 + OPTIONS)
        outcomes = []
        for stretch in (1 << 20, rng.randint(1, 30)):
            monkeypatch.setattr(text_file, "STRETCH", stretch)
            try:
                data = j48py.read(path, **options)
            except j48py.J48pyError:
                outcomes.append(None)
            else:
                j48py.Instances(data.header, data.values, data.weights)  # which checks every cell
                outcomes.append((data.header, data.values.tobytes()))
        assert outcomes[0] == outcomes[1] or name.endswith(("csv", "txt")), (tmp_path / name).read_bytes()
        accepted += outcomes[0] is not None
    assert accepted

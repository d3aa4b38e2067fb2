import pytest

import j48py


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file of the given name."""

    def read(content, name="demo.arff", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return j48py.read(path, **options)

    return read

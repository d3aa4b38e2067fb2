"""A row as Weka prints it."""

from collections.abc import Sequence

from j48py.data.cells import cell_text
from j48py.data.header import Header


def row_text(header: Header, values: Sequence[float], is_sparse: bool = False) -> str:
    """Without its weight. The sparse form leaves out zeros and first labels, but no string."""
    if not is_sparse:
        return ",".join(map(cell_text, header.attributes, values))
    cells = enumerate(zip(header.attributes, values, strict=True))
    shown = [f"{index} {cell_text(each, value)}" for index, (each, value) in cells if value or each.type == "string"]
    return f"{{{','.join(shown)}}}"


def java_hash(text: str) -> int:
    """`String.hashCode`."""
    units, code = text.encode("utf-16-be", "surrogatepass"), 0
    for high, low in zip(units[::2], units[1::2], strict=True):
        code = (31 * code + 256 * high + low) % 2**32
    return (code ^ 2**31) - 2**31

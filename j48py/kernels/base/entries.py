"""The items of a sorted list, as Python sees them; entries.pxd has their C meaning.

An *entry* packs a value's rank among its attribute's distinct values with the row's position within its node.
"""

MISSING_RANK = 0x7FFFFFFF


def rank_of(entry: int) -> int:
    return int(entry) >> 32


def position_of(entry: int) -> int:
    return int(entry) & 0x7FFFFFFF


def entry_of(rank: int, position: int) -> int:
    return int(rank) << 32 | int(position)

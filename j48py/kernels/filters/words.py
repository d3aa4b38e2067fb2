"""Cuts texts into words, and numbers the different ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Ints, Longs, ReadBytes, ReadInts, ReadLongs, Unsigned
from cython.cimports.j48py.kernels.base.pace import Pace

if TYPE_CHECKING:
    from numpy.typing import NDArray

ALL_BITS = cython.declare(Unsigned, 0xFFFFFFFFFFFFFFFF)


def numbered_words(
    joined: str, letters: ReadInts, ends: ReadLongs, is_delimiter: ReadBytes, salt: Unsigned
) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64]]:
    """`letters` has the joined texts as code points, and `ends` the end of each. `salt`, large and odd, only hashes.

    Gives the different words, the number of each word among those, and how many words each text has.
    """
    most: Index = ends.shape[0]
    for at in range(1, letters.shape[0]):
        most += is_delimiter[letters[at - 1]] > is_delimiter[letters[at]]
    shift: Index = 64 - int(most + most // 2 + 1).bit_length()
    slots: Ints = np.zeros(1 << (64 - shift), np.int32)  # a word's number plus 1, or 0
    all_numbers, all_sizes = np.empty(most, np.int64), np.zeros(ends.shape[0], np.int64)
    numbers: Longs = all_numbers
    sizes: Longs = all_sizes
    spans: Longs = np.empty(2 * most, np.int64)  # where each different word first starts and ends
    pace: Pace = Pace()
    found: Index = 0
    different: Index = 0
    at = 0
    with cython.nogil:
        for text in range(ends.shape[0]):
            pace.spend(4 * (ends[text] - at))
            while at < ends[text]:
                start: Index = at
                code: Unsigned = salt
                while at < ends[text] and not is_delimiter[letters[at]]:
                    code = ((code ^ (code >> 32) ^ cython.cast(Unsigned, letters[at])) * salt) & ALL_BITS
                    at += 1
                if at == start:
                    at += 1
                    continue
                slot: Index = code >> shift
                while slots[slot] and not _is_word(letters, start, at, spans, slots[slot] - 1):
                    slot = (slot + 1) & (slots.shape[0] - 1)
                if not slots[slot]:
                    spans[2 * different], spans[2 * different + 1] = start, at
                    different += 1
                    slots[slot] = different
                numbers[found] = slots[slot] - 1
                found += 1
                sizes[text] += 1
    words = [""] * different
    for at in range(different):
        words[at] = joined[spans[2 * at] : spans[2 * at + 1]]
    return words, all_numbers[:found], all_sizes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_word(letters: ReadInts, start: Index, end: Index, spans: Longs, word: Index) -> cython.bint:
    if spans[2 * word + 1] - spans[2 * word] != end - start:
        return False
    for i in range(end - start):  # noqa: SIM110
        if letters[start + i] != letters[spans[2 * word] + i]:
            return False
    return True

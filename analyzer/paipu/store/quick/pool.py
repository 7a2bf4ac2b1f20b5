"""Numbers short strings of bytes, so that each different one is dealt with only once."""

from typing import NamedTuple

import numpy as np

from paipu.engine.kernel.compiling import Array, compiled, inlined

#: The number of no string.
NONE = 0

_WORD = 8
_MIX = 0x1E3779B97F4A7C15


class Pool(NamedTuple):
    """To add a string, write it into `content` from `room(pool)` on, and then call `keep`."""

    content: Array
    """The strings in turn. Each is padded with zeros, so that the next starts on a word."""
    words: Array
    """The same memory, eight bytes at a time."""
    starts: Array
    ends: Array
    slots: Array
    """A hash table of the strings' numbers."""
    last: Array
    """Its one element is the highest number so far."""

    @classmethod
    def for_up_to(cls, strings: int, size: int) -> "Pool":
        """`size` is the most bytes that they take together."""
        words = np.empty(size // _WORD + strings + 2, np.int64)
        starts, ends = np.zeros((2, strings + 2), np.int32)
        slots = np.zeros(1 << (strings + strings // 4).bit_length(), np.int32)
        return cls(words.view(np.uint8), words, starts, ends, slots, np.zeros(1, np.int64))

    def strings(self) -> list[bytes]:
        """By their numbers, and so after an empty one for `NONE`."""
        count = self.last[0] + 1
        content = self.content[: self.starts[count]].tobytes()
        spans = zip(self.starts[:count].tolist(), self.ends[:count].tolist(), strict=True)
        return [content[start:end] for start, end in spans]


@compiled
def room(pool: Pool) -> int:
    return int(pool.starts[pool.last[0] + 1])


@inlined
def keep(pool: Pool, end: int) -> int:
    """The number of the string that has been written up to `end`."""
    number, start, padded = pool.last[0] + 1, room(pool), end + _WORD - 1 & -_WORD
    for place in range(end, end + _WORD):
        pool.content[place] = 0
    slot = 0
    for word in range(start // _WORD, padded // _WORD):
        slot = (slot ^ slot >> 32 ^ pool.words[word]) * _MIX
    slot >>= 32
    while True:
        slot = slot + 1 & len(pool.slots) - 1
        other = pool.slots[slot]
        if other == NONE:
            pool.slots[slot], pool.last[0], pool.ends[number], pool.starts[number + 1] = (
                number,
                number,
                end,
                padded,
            )
            return int(number)
        if size_of(pool, other) == end - start:
            shift, differences = (start - pool.starts[other]) // _WORD, 0
            for word in range(start // _WORD, padded // _WORD):
                differences |= pool.words[word] ^ pool.words[word - shift]
            if not differences:
                return int(other)


@compiled
def size_of(pool: Pool, number: int) -> int:
    return int(pool.ends[number] - pool.starts[number])

"""Cuts lists of actions, as JSON, into actions, and takes the cards and the seconds out of each.

What is left of an action is its wording. Wordings are kept as a tree, eight bytes to a node, so that a
known one is recognised without being copied. Nothing here parses JSON: a cut in a wrong place only leaves a
wording that msgspec cannot read.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from paipu.engine.kernel.compiling import Array, compiled, record_type
from paipu.engine.kernel.memory import ROW, row_of
from paipu.store.quick.piles import MISSPELT, read_pile
from paipu.store.quick.pool import NONE, Pool

#: The first three fields are what the log says, by number. The checks fill in the rest.
ACTION = record_type(
    wording=np.int32,
    pile=np.int32,
    time=np.int32,
    case=np.int32,  # Plays of one case have the same readings.
    open=np.int16,  # A bit for each of those that the play before it allows.
    reading=np.int16,
    trick=np.int16,
    left=np.int16,
)
#: No action takes fewer bytes.
SHORTEST = len('{"seat":0,"type":"bid"}')

_MOST_NODES = 1 << 17
#: In place of a node: before a wording's first bytes, and for any that the tree has no room for.
_ROOT, _LOST = -1, -2
_SPACE, _QUOTE, _COMMA, _BRACE, _BRACKET, _D, _ZERO, _NINE = b' ",}]d09'
_IN_A_NUMBER = np.isin(np.arange(256), list(b"0123456789.eE+-"))


def _word(text: bytes) -> int:
    return int.from_bytes(text, "little", signed=True)


#: Both keys end in `ds":`. These are their last eight bytes, and what is put in place of all after the `d`.
_CARDS_KEY, _SECONDS_KEY = _word(b'"cards":'), _word(b'econds":')
_NO_CARDS, _NO_SECONDS = _word(b's":""'), _word(b's":0')
_ONES, _TOP_BITS = _word(b"\x01" * 8), _word(b"\x80" * 8)


class Cut(NamedTuple):
    actions: Array
    ends: Array
    """For each list, where its actions end among all. One that holds anything else gets none."""
    wordings: list[bytes]
    """By their numbers. Each begins with the bracket or the comma before it, and `NONE` is empty."""
    times: str
    """The seconds in turn, each after a comma."""


def cut(lists: Sequence[msgspec.Raw], piles: Pool) -> Cut:
    """The cards go into `piles`."""
    text = np.frombuffer(b"}".join([*lists, bytes(8)]), np.uint8)
    words = np.ndarray(len(text) - 7, np.int64, text, strides=(1,))  # One starts at every byte.
    ends = np.cumsum(np.fromiter(map(len, lists), np.int64, len(lists)) + 1)
    actions, times = np.empty(len(text) // SHORTEST, ACTION), np.empty(len(text), np.uint8)
    tree, leaves, counts = (
        np.zeros(2 * _MOST_NODES, ROW),
        np.empty(_MOST_NODES + 1, np.int64),
        np.zeros(2, np.int64),
    )
    length = _cut(text, words, ends, actions, _Tree(tree, leaves, counts), piles, times)
    wordings = [b"", *(_spelt(tree, leaf) for leaf in leaves[1 : counts[1] + 1].tolist())]
    return Cut(actions[: ends[-1]], ends, wordings, times[:length].tobytes().decode())


class _Tree(NamedTuple):
    nodes: Array
    """A hash table. A node's keys are its parent and its bytes, and its value is its wording or else -1."""
    leaves: Array
    """The last node of each wording."""
    counts: Array
    """How many nodes there are, and how many wordings."""


def _spelt(nodes: Array, node: int) -> bytes:
    pieces = []
    while node != _ROOT:
        node, word, _ = nodes[node].item()
        pieces.append(word.to_bytes(8, "little", signed=True).rstrip(b"\0"))
    return b"".join(reversed(pieces))


@compiled
def _cut(
    text: Array, words: Array, ends: Array, actions: Array, tree: _Tree, piles: Pool, times: Array
) -> int:
    """Changes `ends` from places in `text` to places in `actions`. Gives the length written to `times`."""
    at = count = length = timed = 0
    for hand in range(len(ends)):
        first, start, node, pile, time = count, at, _ROOT, NONE, NONE
        while at < ends[hand]:
            word = words[at]
            marks = _bytes_like(word, _BRACE) | _bytes_like(word, _D)
            if not marks:
                node, at = _child(tree, node, word), at + 8
                continue
            taken = marks ^ marks - 1  # Up to the first mark.
            node, at = _child(tree, node, word & taken), at + ((taken & _ONES) * _ONES >> 56)
            if text[at - 1] == _BRACE:
                if at < ends[hand] and at - start >= SHORTEST:
                    action = actions[count]
                    action.wording, action.pile, action.time = _wording(tree, node), pile, time
                    count, start, node, pile, time = count + 1, at, _ROOT, NONE, NONE
            elif words[at - 5] == _CARDS_KEY and pile == NONE:
                value = _after_spaces(text, at + 3)
                if text[value] == _QUOTE:
                    pile, after = read_pile(piles, text, value + 1)
                    if pile != MISSPELT:
                        node, at = _child(tree, node, _NO_CARDS), after
            elif words[at - 5] == _SECONDS_KEY:
                value = _after_spaces(text, at + 3)
                if _ZERO <= text[value] <= _NINE:
                    node, at, timed = _child(tree, node, _NO_SECONDS), value, timed + 1
                    times[length], length, time = _COMMA, length + 1, timed
                    while _IN_A_NUMBER[text[at]]:
                        times[length], at, length = text[at], at + 1, length + 1
        if text[_after_spaces(text, start)] != _BRACKET:
            count = first
        ends[hand] = count
    return length


@compiled
def _bytes_like(word: int, byte: int) -> int:
    """The top bit of the first byte in `word` that has this value, and perhaps of some later ones."""
    differences = word ^ _ONES * byte
    return differences - _ONES & ~differences & _TOP_BITS


@compiled
def _after_spaces(text: Array, at: int) -> int:
    while text[at] <= _SPACE:
        at += 1
    return at


@compiled
def _child(tree: _Tree, node: int, word: int) -> int:
    child = row_of(tree.nodes, node, word)
    if not tree.nodes[child].value:
        if tree.counts[0] == _MOST_NODES:
            return _LOST
        tree.nodes[child].value = -1
        tree.counts[0] += 1
    return child


@compiled
def _wording(tree: _Tree, leaf: int) -> int:
    if leaf == _LOST:
        return NONE
    if tree.nodes[leaf].value < 0:
        tree.counts[1] += 1
        tree.nodes[leaf].value, tree.leaves[tree.counts[1]] = tree.counts[1], leaf
    return int(tree.nodes[leaf].value)

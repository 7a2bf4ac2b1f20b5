"""Runs a network that gives the value of a position to the seat that sees it.

One move's inputs differ from the last one's in few places, and most units are off. So each layer adds up only
the rows of weights that it needs, which is quicker than a product of matrices.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import as_file, files
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from paipu.engine.kernel.compiling import Array, Record, blank, compiled, record_type
from paipu.engine.kernel.inputs import INPUTS, MOVE_INPUTS, ON

#: The large layers' weights are multiples of this. As integers they take half as long to fetch.
_GRAIN = 2.0**-12
WIDTHS = FIRST, SECOND, THIRD = 256, 128, 64
NETWORK = record_type(
    weights_0=(np.int16, (INPUTS, FIRST)),
    weights_1=(np.int16, (FIRST, SECOND)),
    weights_2=(np.int16, (SECOND, THIRD)),
    weights_3=(np.float32, (THIRD, 1)),
    bias_0=(np.float32, FIRST),
    bias_1=(np.float32, SECOND),
    bias_2=(np.float32, THIRD),
    bias_3=(np.float32, 1),
)
#: What the network holds between two positions: the last inputs, and the sums of each layer.
UNITS = record_type(
    first=(np.float32, FIRST),
    second=(np.float32, SECOND),
    third=(np.float32, THIRD),
    amounts=(np.float32, INPUTS),
    rows=(np.int32, INPUTS),
    inputs=(np.int8, INPUTS),
)


@cache
def shipped(game: str) -> Record:
    network = blank(NETWORK)
    set_weights(network, stored(game))
    return network


def stored(name: str) -> dict[str, Array]:
    """The arrays in one of the package's files of weights."""
    with as_file(files("paipu.engine") / "weights" / f"{name}.npz") as path, np.load(path) as arrays:
        return {key: array.astype(np.float32) for key, array in arrays.items()}


def set_weights(network: Record, arrays: Mapping[str, Array]) -> None:
    """A game with few seats has no weights for the inputs of the others."""
    for name in NETWORK.names or ():
        values = arrays[name].astype(np.float32)
        is_grained = network[name].dtype == np.int16
        network[name][: len(values)] = np.rint(values / _GRAIN).clip(-32767, 32767) if is_grained else values


@compiled
def value_of(network: Record, inputs: Array, units: Record, is_new: bool) -> float:
    """Unless the position `is_new`, only the inputs of the move differ from those of the call before."""
    rows = 0
    for number in range(INPUTS if is_new else MOVE_INPUTS):
        change = inputs[number] - (0 if is_new else units.inputs[number])
        units.rows[rows], units.amounts[rows], units.inputs[number] = (
            number,
            change * (_GRAIN / ON),
            inputs[number],
        )
        rows += change != 0
    start = network.bias_0 if is_new else units.first
    _add_rows(start, network.weights_0, units.rows, units.amounts, rows, units.first)
    _layer(units.first, network.weights_1, network.bias_1, units, units.second)
    _layer(units.second, network.weights_2, network.bias_2, units, units.third)
    value = network.bias_3[0]
    for unit in range(THIRD):
        value += max(units.third[unit], np.float32(0)) * network.weights_3[unit, 0]
    return float(value)


@compiled
def _layer(below: Array, weights: Array, bias: Array, units: Record, sums: Array) -> None:
    rows = 0
    for unit in range(len(below)):
        units.rows[rows], units.amounts[rows] = unit, below[unit] * np.float32(_GRAIN)
        rows += below[unit] > 0
    _add_rows(bias, weights, units.rows, units.amounts, rows, sums)


@intrinsic  # type: ignore[untyped-decorator]
def _add_rows(_: Any, start: Any, weights: Any, rows: Any, amounts: Any, count: Any, sums: Any) -> Any:
    """`sums = start + amounts[:count] @ weights[rows[:count]]`.

    It is written as operations on whole vectors, so that the sums stay in registers.
    """
    layer, stored = (ir.VectorType(kind, sums.shape[0]) for kind in (ir.FloatType(), ir.IntType(16)))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def address(argument: int, kind: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.bitcast(array.data, kind.as_pointer())

        total = cgutils.alloca_once_value(builder, builder.load(address(0, layer), align=4))
        with cgutils.for_range(builder, values[4]) as loop:
            row = builder.load(builder.gep(address(2, ir.IntType(32)), [loop.index]))
            amount = builder.load(builder.gep(address(3, ir.FloatType()), [loop.index]))
            spread = builder.insert_element(layer(ir.Undefined), amount, ir.IntType(32)(0))
            spread = builder.shuffle_vector(spread, spread, ir.VectorType(ir.IntType(32), layer.count)(None))
            grains = builder.load(builder.gep(address(1, stored), [row]), align=2)
            product = builder.fmul(spread, builder.sitofp(grains, layer))
            builder.store(builder.fadd(builder.load(total), product), total)
        builder.store(builder.load(total), address(5, layer), align=4)
        return context.get_dummy_value()

    return numba.void(start, weights, rows, amounts, numba.int64, sums), generate

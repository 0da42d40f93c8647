"""Reads and writes the files of weights that src/cpp/nn/bundle.h describes."""

import math

import numpy as np

FIRST_LINE = "fishcore weights 1"

Arrays = dict[str, np.ndarray]


def unpacked(bundle: bytes) -> Arrays:
    header, _, numbers = bundle.partition(b"\n\n")
    first, *lines = header.decode("ascii", "replace").split("\n")
    if first != FIRST_LINE:
        raise ValueError("this is not version 1 of fishcore's weights")
    arrays, offset = {}, 0
    for name, kind, sizes in map(str.split, lines):
        shape = [int(size) for size in sizes.split("x")]
        arrays[name] = np.frombuffer(numbers, kind, math.prod(shape), offset).reshape(shape).copy()
        offset += arrays[name].nbytes
    return arrays


def packed(arrays: Arrays) -> bytes:
    lines = [f"{name} {array.dtype.name} {'x'.join(map(str, array.shape))}" for name, array in arrays.items()]
    return "\n".join([FIRST_LINE, *lines, "\n"]).encode() + b"".join(array.tobytes() for array in arrays.values())

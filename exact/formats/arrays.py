"""An array in NumPy's .npy format. One that holds pickled objects is refused unopened."""

import io
from math import prod
from typing import Any

from exact.base.errors import InputError
from exact.base.tables import require_size


def read_array(data: bytes) -> Any:
    """The array, once its header shows that it is within the limits."""
    from numpy.lib import format as npy

    file = io.BytesIO(data)
    try:
        is_first = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(
            file
        )
    except Exception as error:  # the header is a Python literal, which fails in many ways
        raise InputError(f"this is not a readable .npy file ({error})") from None
    if dtype.kind not in "biufU" or not dtype.itemsize:
        held = "pickled objects, which could run code" if dtype.hasobject else f"the type {dtype}"
        raise InputError(f"the array holds {held}; save it as numbers, or with .astype(str)")
    if len(shape) not in (2, 3) or min(shape) < 1:
        raise InputError(f"an array of shape {shape} is no table, nor a pair of tables")
    require_size(*sorted(shape)[-2:])
    if prod(shape) * dtype.itemsize != len(data) - file.tell():
        raise InputError("the .npy file is cut short, or holds more than one array")
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)

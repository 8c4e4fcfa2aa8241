"""Arrays, Series and DataFrames, as the lists and dicts that the readers of claims take."""

from collections.abc import Mapping, Sequence

from exact.base.errors import InputError, quote
from exact.base.floats import as_double
from exact.base.game import Raw

_SCALARS = (str, int, float, type(None))


class Indexed(dict[Raw, Raw]):
    """A Series. Whole numbers in its index may be labels, or pandas's positions from 0."""

    is_default = False

    def by_label(self, names: Sequence[str]) -> Mapping[Raw, Raw] | list[Raw]:
        """The entries, with an index of integers settled as labels or as positions."""
        if not all(type(key) is int for key in self):
            return self
        labels, size = list(map(str, self)), len(names)
        are_labels, are_positions = set(labels) <= set(names), set(self) <= set(range(size))
        if self.is_default and (len(self) == size or not are_labels):
            if are_labels and labels != list(names):
                raise _unclear(self)
            return list(self.values())
        is_unlabelled = list(names) == [str(number) for number in range(1, size + 1)]
        if are_labels and are_positions and is_unlabelled:
            raise _unclear(self)
        if are_labels or not are_positions:
            return self
        return {f"#{position + 1}": entry for position, entry in self.items()}


def _unclear(series: Indexed) -> InputError:
    return InputError(
        f"the index {quote(list(series))} may hold labels, or positions from 0; "
        "give a dict by label, or a list with an entry for each strategy"
    )


def plain_data(raw: Raw) -> Raw:
    """The same claim in lists, dicts and numbers. A single float keeps its short digits."""
    if isinstance(raw, _SCALARS):
        return raw
    if hasattr(raw, "iloc"):
        return _from_pandas(raw)
    if type(raw) is dict:
        return {key: plain_data(entry) for key, entry in raw.items()}
    if type(raw) in (list, tuple):
        return type(raw)(map(plain_data, raw))
    if hasattr(raw, "dtype") and hasattr(raw, "tolist"):
        if raw.dtype.kind != "f" or raw.dtype.itemsize == 8:
            return plain_data(raw.tolist())
        return list(map(plain_data, raw.__array__())) if raw.ndim else as_double(raw)
    if getattr(raw, "is_Matrix", False):  # SymPy's
        return list(raw) if 1 in raw.shape else raw.tolist()
    return raw


def _from_pandas(raw: Raw) -> Indexed:
    if raw.ndim == 2 and 1 in raw.shape and raw.size > 1:
        raw = raw.squeeze()
    if raw.index.has_duplicates:
        raise InputError(f"{quote(raw.index[raw.index.duplicated()][0])} is given twice")
    if raw.index.nlevels > 1:
        keys = raw.index.unique(level=0).tolist()
        return Indexed((key, _from_pandas(raw.xs(key))) for key in keys)
    if raw.ndim == 2:  # an empty cell is an action that the row's information set lacks
        entries = [_from_pandas(row.dropna()) for _, row in raw.iterrows()]
    else:
        entries = plain_data(raw.to_numpy())
    series = Indexed(zip(raw.index.tolist(), entries, strict=True))
    series.is_default = list(series) == list(range(len(series)))
    return series

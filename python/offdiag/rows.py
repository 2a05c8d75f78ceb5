"""Copies, selects and hashes the rows of lists, arrays, sparse matrices and data frames."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Hashes = NDArray[np.uint64]
_CHUNK_ENTRY_COUNT = 1_000_000


@dataclass
class Rows:
    """A copy of an argument, since the script may later shuffle or modify the original in place."""

    data: Any
    hashes: Hashes

    def select(self, indexes: Any) -> "Rows":
        return Rows(select_rows(self.data, indexes), self.hashes[indexes])

    def get_texts(self) -> list[str] | None:
        if len(getattr(self.data, "shape", [0])) != 1:
            return None
        return list(self.data) if all(isinstance(item, str) for item in self.data) else None


def capture_rows(data: Any) -> Rows | None:
    hashes = hash_rows(data)
    if hashes is None:
        return None
    if sparse.issparse(data):
        return Rows(data.tocsr(copy=True), hashes)
    if isinstance(data, (list, tuple)):
        return Rows([item.copy() if isinstance(item, (dict, list)) else item for item in data], hashes)
    return Rows(data.clone() if hasattr(data, "clone") else data.copy(), hashes)


def select_rows(data: Any, indexes: Any) -> Any:
    if isinstance(data, list):
        return [data[index] for index in indexes]
    return data.iloc[indexes] if hasattr(data, "iloc") else data[indexes]


def hash_rows(data: Any) -> Hashes | None:
    """Equal rows have equal hashes in any container. Returns None for other types, so no iterator is consumed."""
    if sparse.issparse(data):
        matrix = data.tocsr()
        sums = np.zeros(matrix.nnz + 1, dtype=np.uint64)
        np.cumsum(_hash_entries(matrix.data[: matrix.nnz], matrix.indices[: matrix.nnz]), out=sums[1:])
        return np.asarray(np.diff(sums[matrix.indptr]) + np.uint64(matrix.shape[1]))
    if isinstance(data, (list, tuple)):
        if not data or not isinstance(data[0], (list, tuple, np.ndarray)):
            return _hash_objects(data)
        if len({len(row) for row in data}) > 1:
            return _hash_objects(data)
    elif not isinstance(data, np.ndarray) and not hasattr(data, "to_numpy"):
        return None
    array = np.asarray(data)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        return _hash_objects(array.tolist()) if array.ndim in (1, 2) else None
    columns = np.arange(array.shape[1])
    chunks = np.array_split(array, array.size // _CHUNK_ENTRY_COUNT + 1)
    return np.concatenate([_hash_entries(chunk, columns).sum(axis=1) for chunk in chunks]) + np.uint64(len(columns))


def _hash_objects(items: Any) -> Hashes:
    hashes = [hash(item if isinstance(item, str) else repr(item)) for item in items]
    return np.array(hashes, dtype=np.int64).view(np.uint64)


def _hash_entries(values: Any, columns: Any) -> Hashes:
    """A zero hashes to 0 and a row's hash is a sum, so that sparse and dense rows agree."""
    bits = (np.asarray(values, dtype=np.float64) + 0.0).view(np.uint64)
    bits ^= bits >> np.uint64(32)
    bits *= (columns.astype(np.uint64) * np.uint64(2) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        bits ^= bits >> np.uint64(29)
        bits *= np.uint64(0xBF58476D1CE4E5B9)
    return bits


def estimate_bytes(data: Any) -> int:
    if sparse.issparse(data):
        return int(data.nnz) * 12
    return int(math.prod(getattr(data, "shape", None) or (len(data),))) * 8

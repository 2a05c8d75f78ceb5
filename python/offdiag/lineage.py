"""Follows a model's input back through transformers and splits to the original texts or columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .rows import Hashes, Rows


@dataclass
class Transform:
    transformer: Any
    inputs: Rows
    output_hashes: Hashes


@dataclass
class Split:
    source_hashes: Hashes
    indexes: Any


@dataclass
class Lineage:
    """`transformers`, applied in order to `origin`, give the traced rows."""

    origin: Rows | None
    transformers: list[Any] = field(default_factory=list)
    # The row hashes before each transformer.
    stage_hashes: list[Hashes] = field(default_factory=list)
    # The rows whose text is blank because several texts have their vector.
    ambiguous_count: int = 0


def trace_lineage(hashes: Hashes, history: Sequence[Transform | Split]) -> Lineage:
    """`history` holds the calls that preceded the use of the rows. `origin` is None if none of them made the rows."""
    for index in reversed(range(len(history))):
        event = history[index]
        if isinstance(event, Transform) and np.array_equal(event.output_hashes, hashes):
            parent = trace_lineage(event.inputs.hashes, history[:index])
            return Lineage(
                parent.origin or event.inputs,
                [*parent.transformers, event.transformer],
                [*parent.stage_hashes, event.inputs.hashes],
                parent.ambiguous_count,
            )
        if isinstance(event, Split) and np.array_equal(event.source_hashes[event.indexes], hashes):
            parent = trace_lineage(event.source_hashes, history[:index])
            if parent.origin and not parent.ambiguous_count:
                stage_hashes = [stage[event.indexes] for stage in parent.stage_hashes]
                return Lineage(parent.origin.select(event.indexes), parent.transformers, stage_hashes)
    return _trace_subset(hashes, history)


def _trace_subset(hashes: Hashes, history: Sequence[Transform | Split]) -> Lineage:
    """Traces rows that the script selected itself, as in `X[test_indexes]`, by looking up each row's hash."""
    matches = [
        (index, event)
        for index, event in enumerate(history)
        if isinstance(event, Transform) and np.isin(hashes, event.output_hashes).all()
    ]
    if not matches or len({event.inputs.hashes.tobytes() for _, event in matches}) > 1:
        return Lineage(None)
    index, event = matches[-1]
    source = trace_lineage(event.output_hashes, history[: index + 1])
    assert source.origin
    origin_hashes = source.origin.hashes.tolist()
    row_by_hash: dict[int, int] = {}
    ambiguous_hashes = set()
    for row, row_hash in enumerate(event.output_hashes.tolist()):
        if origin_hashes[row_by_hash.setdefault(row_hash, row)] != origin_hashes[row]:
            ambiguous_hashes.add(row_hash)
    rows = [row_by_hash[row_hash] for row_hash in hashes.tolist()]
    is_ambiguous = [row_hash in ambiguous_hashes for row_hash in hashes.tolist()]
    origin = source.origin.select(rows)
    if any(is_ambiguous):
        texts = origin.get_texts()
        if texts is None:
            return Lineage(None)
        origin.data = ["" if is_blank else text for text, is_blank in zip(texts, is_ambiguous, strict=True)]
    stage_hashes = [stage[rows] for stage in source.stage_hashes]
    return Lineage(origin, source.transformers, stage_hashes, sum(is_ambiguous) or source.ambiguous_count)

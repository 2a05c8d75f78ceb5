"""Explains a prediction by how much its score falls when each word is removed."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

_MAX_BATCH_SIZE = 64


def order_errors_first(gold: Sequence[Any], predictions: Sequence[Any], task: str) -> list[int]:
    if task == "regression":
        return sorted(range(len(gold)), key=lambda row: -abs(gold[row] - predictions[row]))
    return sorted(range(len(gold)), key=lambda row: gold[row] == predictions[row] or f"{gold[row]}" == predictions[row])


def occlude_words(
    texts: Sequence[str], rows: Sequence[int], score_texts: Callable[[list[str], int], Sequence[float]], seconds: float
) -> Iterator[tuple[int, list[dict[str, float]]]]:
    """Yields the spans of each of `rows` until `seconds` elapse. `score_texts` scores variants of one row's text."""
    deadline = time.monotonic() + seconds
    for row in rows:
        text = texts[row]
        # The empty span gives the score of the unchanged text.
        spans = [(0, 0), *(match.span() for match in re.finditer(r"\w+", text))]
        scores: list[float] = []
        for offset in range(0, len(spans), _MAX_BATCH_SIZE):
            if time.monotonic() >= deadline:
                return
            batch = spans[offset : offset + _MAX_BATCH_SIZE]
            scores.extend(score_texts([text[:start] + text[end:] for start, end in batch], row))
        pairs = zip(spans[1:], scores[1:], strict=True)
        yield row, [{"start": start, "end": end, "value": float(scores[0] - score)} for (start, end), score in pairs]

"""Finds the call to a model that produced the argument of a metric."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .lineage import Split, Transform
from .rows import Hashes, Rows

# With fewer rows, or fewer rows outside the most frequent label, two arrays could correspond by chance.
_MIN_INDIRECT_MATCH_LENGTH = 20
_MIN_MINORITY_COUNT = 5


@dataclass
class Fit:
    hashes: Hashes
    texts: list[str] | None
    gold: Any
    history: Sequence[Transform | Split]


@dataclass
class Prediction:
    """One call to `predict`, `predict_proba`, `decision_function` or `cross_val_predict`."""

    name: str
    # A snapshot of the estimator. It is None for out-of-fold predictions.
    estimator: Any
    fit: Fit | None
    method: str
    inputs: Rows
    result: Any
    values: Any
    history: Sequence[Transform | Split]


def find_returned_prediction(argument: Any, values: Any, predictions: Sequence[Prediction]) -> Prediction | None:
    """Finds the call that returned the object `argument`, provided that the script has not modified it since."""
    return next((call for call in predictions if call.result is argument and np.array_equal(call.values, values)), None)


def find_prediction(argument: Any, values: Any, predictions: Sequence[Prediction], task: str) -> Prediction | None:
    """Matches by identity, then by value, then as decoded labels or scores. Matches on different inputs give None."""
    if returned := find_returned_prediction(argument, values, predictions):
        return returned
    if (values == values[0]).all():
        return None
    candidates = [call for call in predictions if len(call.values) == len(values)]
    matches = [call for call in candidates if _contains_values(call.values, values)]
    if not matches and task == "classification" and _is_distinctive(values):
        matches = [call for call in candidates if _determines_labels(call, values)]
    return matches[-1] if len({call.inputs.hashes.tobytes() for call in matches}) == 1 else None


def _is_distinctive(labels: Any) -> bool:
    minority_count = len(labels) - max(Counter(labels.tolist()).values())
    return len(labels) >= _MIN_INDIRECT_MATCH_LENGTH and minority_count >= _MIN_MINORITY_COUNT


def _contains_values(output: Any, values: Any) -> bool:
    if output.ndim == 2 and values.ndim == 1:
        return any(np.array_equal(column, values) for column in output.T)
    return bool(np.array_equal(output, values))


def _determines_labels(call: Prediction, labels: Any) -> bool:
    """Whether `labels` are the call's labels renamed, its best-scoring columns, or its scores at some threshold."""
    output = call.values
    if call.method == "predict" and output.ndim == 1 and is_one_to_one(output.tolist(), labels.tolist()):
        return True
    if output.dtype.kind != "f":
        return False
    if output.ndim == 2 and output.shape[1] > 2:
        return is_one_to_one(output.argmax(axis=1).tolist(), labels.tolist())
    scores = output if output.ndim == 1 else output[:, -1]
    distinct_labels = np.unique(labels)
    return len(distinct_labels) == 2 and bool(
        scores[labels == distinct_labels[0]].max() < scores[labels == distinct_labels[1]].min()
    )


def is_one_to_one(first: Sequence[Any], second: Sequence[Any]) -> bool:
    return len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))

"""The data that is written for Offdiag, as plain Python values, and the options of the recording."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import session

_DEFAULT_OCCLUSION_SECONDS = 10.0
# Wider arrays hold embeddings or pixels, which are not useful as metadata.
_MAX_ARRAY_COLUMN_COUNT = 100


@dataclass
class Weights:
    names: list[str]
    labels: list[str]
    # One row per name, and one column per label.
    rows: list[list[float]]
    intercepts: list[float]


@dataclass
class ModelResult:
    name: str
    predictions: list[Any]
    scores: list[dict[str, float]] | None = None
    features: Iterable[dict[str, float]] | None = None
    weights: Weights | None = None
    # By row, the attributions toward the prediction: by feature name, or as spans of the text.
    contributions: dict[int, Any] = field(default_factory=dict)
    # How `contributions` were computed: "shap" or "occlusion".
    method: str = "occlusion"
    # By feature name, a file and a line.
    sources: dict[str, tuple[str, int]] = field(default_factory=dict)
    training_texts: list[str] | None = None
    training_gold: list[Any] | None = None


@dataclass
class Recording:
    task: str
    gold: list[Any]
    index: list[Any] | None
    texts: list[str] | None
    columns: dict[str, list[Any]]
    models: list[ModelResult]


def get_option(name: str, default: Any = None) -> Any:
    """Returns an option of `offdiag record`, or `default` if the script runs without that command."""
    return json.loads(session.options_json).get(name, default)


def get_occlusion_seconds() -> float:
    return float(get_option("occlusionSeconds", _DEFAULT_OCCLUSION_SECONDS))


def to_list(values: Any) -> list[Any]:
    """Converts arrays, series and tensors, and their scalars, to Python values."""
    items = values.tolist() if hasattr(values, "tolist") else values
    return [item.tolist() if hasattr(item, "tolist") else item for item in items]


def get_columns(data: Any) -> dict[str, list[Any]]:
    """Returns the columns of a pandas or Polars data frame, or of a narrow array, and none for any other type."""
    if hasattr(data, "tolist") and len(data.shape) == 2 and data.shape[1] <= _MAX_ARRAY_COLUMN_COUNT:
        return {f"x{index}": values for index, values in enumerate(data.T.tolist())}
    if not hasattr(data, "columns") or len(set(data.columns)) < len(data.columns):
        return {}
    return {str(name): data[name].to_list() for name in data.columns}

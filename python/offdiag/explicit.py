"""Implements `offdiag.log`. It needs NumPy and SciPy only for a scikit-learn estimator."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import session
from .isolation import report
from .occlusion import occlude_words, order_errors_first
from .recording import ModelResult, Recording, get_columns, get_occlusion_seconds, to_list
from .writer import write_recording

_previous_recording: Recording | None = None


def log_model(
    model: Any,
    inputs: Any,
    gold: Iterable[Any],
    name: str | None,
    texts: Iterable[str] | None,
    predictions: Iterable[Any] | None,
    labels: Sequence[Any] | None,
    task: str | None,
    occlusion_seconds: float | None,
) -> Path:
    if task not in (None, "classification", "regression"):
        raise ValueError(f'task must be "classification" or "regression", not {task!r}')
    if model is None and predictions is None:
        raise ValueError("predictions is required if model is None")
    inputs = inputs if hasattr(inputs, "shape") else list(inputs)
    shape = getattr(inputs, "shape", None) or (len(inputs),)
    index = getattr(gold, "index").tolist() if hasattr(gold, "iloc") else None  # noqa: B009
    gold = to_list(gold)
    if shape[0] != len(gold) or not gold:
        raise ValueError(f"X has {shape[0]} rows and y has {len(gold)}, but they must be equal and positive")
    input_texts = to_list(inputs) if len(shape) == 1 and all(isinstance(item, str) for item in inputs) else None
    texts = input_texts if texts is None else to_list(texts)
    if texts is not None and len(texts) != len(gold):
        raise ValueError(f"texts has {len(texts)} rows, but y has {len(gold)}")
    is_estimator = hasattr(model, "get_params") and hasattr(model, "predict")
    if predictions is None:
        predictions = model.predict(inputs) if is_estimator else model(input_texts or inputs)
    outputs = to_list(predictions)
    if len(outputs) != len(gold):
        raise ValueError(f"there are {len(outputs)} predictions, but y has {len(gold)} rows")
    if task is None:
        is_fractional = any(isinstance(value, float) and not value.is_integer() for value in gold)
        is_regressor = not hasattr(model, "classes_") if is_estimator else is_fractional
        task = "regression" if is_regressor else "classification"

    recording = Recording(task, gold, index, texts, get_columns(inputs), [])
    seconds = get_occlusion_seconds() if occlusion_seconds is None else occlusion_seconds
    if is_estimator:
        result = _inspect_estimator(model, inputs, outputs, recording, seconds)
    else:
        result = _inspect_callable(model, outputs, labels, recording, seconds if texts == input_texts else 0)
    result.name = name or result.name
    return _add_model(recording, result)


def _inspect_estimator(
    model: Any, inputs: Any, outputs: list[Any], recording: Recording, seconds: float
) -> ModelResult:
    from .estimators import copy_estimator, flatten_estimator
    from .inspection import inspect_estimator
    from .lineage import Lineage
    from .rows import capture_rows

    result = ModelResult(type(flatten_estimator(model)[-1]).__name__, outputs)
    inspect_estimator(result, recording, copy_estimator(model), inputs, Lineage(capture_rows(inputs)), seconds)
    # Each later call writes the features again.
    result.features = result.features and list(result.features)
    return result


def _inspect_callable(
    model: Any, outputs: list[Any], labels: Sequence[Any] | None, recording: Recording, seconds: float
) -> ModelResult:
    result = ModelResult("model" if model is None else getattr(model, "__name__", type(model).__name__), outputs)
    is_regression = recording.task == "regression"
    if not is_regression:
        all_scores = [_parse_scores(output, labels) for output in outputs]
        result.predictions = [max(scores, key=scores.__getitem__) for scores in all_scores]
        if all(len(scores) > 1 for scores in all_scores):
            result.scores = [{str(label): score for label, score in scores.items()} for scores in all_scores]

    def score_texts(texts: list[str], row: int) -> list[float]:
        if is_regression:
            return to_list(model(texts))
        return [_parse_scores(output, labels).get(result.predictions[row], 0.0) for output in to_list(model(texts))]

    if model is not None and recording.texts:
        rows = order_errors_first(recording.gold, result.predictions, recording.task)
        try:
            result.contributions.update(occlude_words(recording.texts, rows, score_texts, seconds))
        except Exception as error:
            report(f"The explanations of {result.name} are incomplete: {type(error).__name__}: {error}")
    return result


def _parse_scores(output: Any, labels: Sequence[Any] | None) -> dict[Any, float]:
    """Returns one example's scores by label. A bare label has the score 1."""
    if isinstance(output, Mapping) and "label" in output and "score" in output:
        output = [output]
    if isinstance(output, Mapping):
        return {label: float(score) for label, score in output.items()}
    if isinstance(output, float) and (labels is not None or not output.is_integer()):
        if not 0 <= output <= 1:
            raise ValueError(f'the score {output} is not a probability; for a quantity, pass task="regression"')
        output = [1 - output, output]
    if not isinstance(output, (list, tuple)):
        return {output: 1.0}
    if isinstance(output[0], Mapping):
        return {item["label"]: float(item["score"]) for item in output}
    if labels is None or len(labels) != len(output):
        raise ValueError(f"labels must name the model's {len(output)} scores, in order")
    return dict(zip(to_list(labels), map(float, output), strict=True))


def _add_model(recording: Recording, result: ModelResult) -> Path:
    global _previous_recording
    if previous := _previous_recording:
        # Unlike the lists themselves, their representations are equal if they contain NaN.
        keys = [repr((item.task, item.gold, item.texts or item.columns)) for item in (previous, recording)]
        if keys[0] == keys[1]:
            recording.models = [model for model in previous.models if model.name != result.name]
        else:
            report("log() received other examples than before, so it replaced the earlier models.")
    recording.models.append(result)
    path = write_recording(recording)
    _previous_recording = recording
    session.has_logged = True
    return path

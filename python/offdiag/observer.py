"""Collects the script's fits, transforms, splits and predictions, and an evaluation for each call to a metric."""

import functools
import inspect
import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .estimators import copy_estimator, flatten_estimator
from .lineage import Split, Transform
from .pairing import Fit, Prediction, find_prediction, find_returned_prediction
from .rows import capture_rows, estimate_bytes, hash_rows

# These bound the memory that a long loop retains.
_MAX_CALL_COUNT = 64
_MAX_RETAINED_BYTES = 2**29

ResultCallback = Callable[[Any], Any]
_get_signature = functools.cache(inspect.signature)


@dataclass
class Call:
    name: str
    # The arguments by parameter name, in the order of the signature.
    arguments: dict[str, Any]
    # The observer may append to the positional arguments.
    args: tuple[Any, ...]

    def get_argument(self, index: int) -> Any:
        return next(iter(list(self.arguments.values())[index:]), None)


@dataclass
class Evaluation:
    task: str
    gold_argument: Any
    gold: Any
    # The pandas index of the gold.
    index: list[Any] | None
    # None if the metric took scores.
    predicted: Any
    prediction: Prediction | None
    is_training_gold: bool


class Observer:
    """Each `observe_` method runs before a call, and may return a callback that receives the call's result."""

    def __init__(self) -> None:
        self.evaluations: deque[Evaluation] = deque(maxlen=_MAX_CALL_COUNT)
        # An ordered set of the messages to report at exit.
        self.messages: dict[str, None] = {}
        self._history: deque[Transform | Split] = deque(maxlen=_MAX_CALL_COUNT)
        self._predictions: deque[Prediction] = deque(maxlen=_MAX_CALL_COUNT)
        self._fit_by_estimator_id: dict[int, Fit] = {}

    def begin_call(
        self, handler_name: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[tuple[Any, ...], ResultCallback | None]:
        """Returns the positional arguments to call `function` with, and a callback that returns the script's result."""

        def report_failure(error: Exception) -> None:
            self.messages[f"Cannot observe {function.__qualname__}: {type(error).__name__}: {error}"] = None

        try:
            call = Call(function.__name__, _get_signature(function).bind(*args, **kwargs).arguments, args)
            callback = getattr(self, handler_name)(call)
        except Exception as error:
            report_failure(error)
            return args, None

        def finish_call(result: Any) -> Any:
            try:
                callback(result)
            except Exception as error:
                report_failure(error)
            return result

        return call.args, finish_call if callback else None

    def observe_nothing(self, call: Call) -> None:
        """The wrapper still hides the nested calls."""

    def observe_fit(self, call: Call) -> ResultCallback | None:
        estimator, data = call.get_argument(0), call.get_argument(1)
        is_predictor = hasattr(estimator, "predict") or hasattr(estimator, "estimator")
        hashes = hash_rows(data) if is_predictor else None
        if hashes is None:
            return None
        previous_fit = self._fit_by_estimator_id.get(id(estimator))
        if call.name == "partial_fit" and previous_fit:
            hashes = np.concatenate([previous_fit.hashes, hashes[~np.isin(hashes, previous_fit.hashes)]])
        is_text = call.name == "fit" and len(getattr(data, "shape", [0])) == 1 and isinstance(next(iter(data)), str)
        fit = Fit(hashes, list(data) if is_text else None, np.array(call.arguments.get("y")), tuple(self._history))

        def store_fit(_: Any) -> None:
            # `score` on a pipeline or a search calls the final estimator directly.
            for part in (estimator, getattr(estimator, "best_estimator_", estimator), flatten_estimator(estimator)[-1]):
                if id(part) not in self._fit_by_estimator_id:
                    weakref.finalize(part, self._fit_by_estimator_id.pop, id(part), None)
                self._fit_by_estimator_id[id(part)] = fit

        return store_fit

    def observe_transform(self, call: Call) -> ResultCallback | None:
        transformer = call.get_argument(0)
        is_label_encoder = "y" in list(call.arguments)[:2]
        inputs = None if is_label_encoder else capture_rows(call.get_argument(1))
        if inputs is None:
            return None

        def store_transform(result: Any) -> None:
            hashes = hash_rows(result)
            if hashes is not None and len(hashes) == len(inputs.hashes):
                _append_within_limit(self._history, Transform(copy_estimator(transformer), inputs, hashes))

        return store_transform

    def observe_split(self, call: Call) -> ResultCallback | None:
        """Splits an extra array of row indexes, which identifies rows with equal vectors and uses no randomness."""
        row_counts = {data.shape[0] if hasattr(data, "shape") else len(data) for data in call.args}
        if len(row_counts) != 1 or not any(isinstance(event, Transform) for event in self._history):
            return None
        source_hashes = [hash_rows(data) for data in call.args if len(getattr(data, "shape", ())) == 2]
        call.args = (*call.args, np.arange(row_counts.pop()))

        def store_split(result: list[Any]) -> None:
            for indexes in (result.pop(), result.pop()):
                self._history.extend(Split(hashes, indexes) for hashes in source_hashes if hashes is not None)

        return store_split

    def observe_prediction(self, call: Call) -> ResultCallback | None:
        estimator = call.get_argument(0)
        return self._observe_output(call, call.name, copy_estimator(estimator))

    def observe_cross_validation(self, call: Call) -> ResultCallback | None:
        return self._observe_output(call, call.arguments.get("method", "predict"), None)

    def _observe_output(self, call: Call, method: str, snapshot: Any) -> ResultCallback | None:
        inputs = capture_rows(call.get_argument(1))
        if inputs is None:
            return None
        name = type(flatten_estimator(call.get_argument(0))[-1]).__name__
        fit = None if snapshot is None else self._fit_by_estimator_id.get(id(call.get_argument(0)))

        def store_prediction(result: Any) -> None:
            if isinstance(result, np.ndarray):
                history = tuple(self._history)
                prediction = Prediction(name, snapshot, fit, method, inputs, result, _copy_values(result), history)
                _append_within_limit(self._predictions, prediction)

        return store_prediction

    def observe_classification_metric(self, call: Call) -> ResultCallback:
        return lambda _: self._add_evaluation(call, "classification")

    def observe_regression_metric(self, call: Call) -> ResultCallback:
        return lambda _: self._add_evaluation(call, "regression")

    def observe_ranking_metric(self, call: Call) -> ResultCallback:
        return lambda _: self._add_evaluation(call, "ranking")

    def _add_evaluation(self, call: Call, task: str) -> None:
        arguments = [call.get_argument(0), call.get_argument(1)]
        gold, output = map(_copy_values, arguments)
        if gold.ndim != 1 or (output.ndim != 1 and task != "ranking"):
            self.messages[f"{call.name} was not recorded: multilabel and multi-output targets are unsupported."] = None
            return
        if call.arguments.get("sample_weight") is not None:
            self.messages[f"{call.name} was called with sample_weight, but Offdiag's metrics are unweighted."] = None
        if find_returned_prediction(arguments[0], gold, self._predictions):
            if task == "ranking" or find_returned_prediction(arguments[1], output, self._predictions):
                return
            self.messages[f"{call.name} received predictions as y_true. They were recorded as predictions."] = None
            arguments.reverse()
            gold, output = output, gold
        prediction = find_prediction(arguments[1], output, self._predictions, task)
        is_classifier = prediction is not None and hasattr(prediction.estimator, "classes_")
        if task == "ranking" or (task == "regression" and is_classifier):
            if not is_classifier:
                return
            task, output = "classification", None
        index = arguments[0].index.tolist() if hasattr(arguments[0], "iloc") else None
        is_training_gold = any(np.array_equal(fit.gold, gold) for fit in self._fit_by_estimator_id.values())
        evaluation = Evaluation(task, arguments[0], gold, index, output, prediction, is_training_gold)
        if not (self.evaluations and _is_repeated(self.evaluations[-1], evaluation)):
            self.evaluations.append(evaluation)


def _is_repeated(first: Evaluation, second: Evaluation) -> bool:
    return (
        first.prediction is second.prediction
        and first.task == second.task
        and np.array_equal(first.gold, second.gold)
        and np.array_equal(first.predicted, second.predicted)
    )


def _copy_values(data: Any) -> Any:
    values = np.array(data)
    return values[:, 0] if values.ndim == 2 and values.shape[1] == 1 else values


def _append_within_limit(calls: deque[Any], call: Transform | Prediction) -> None:
    calls.append(call)
    sizes = [0 if isinstance(item, Split) else estimate_bytes(item.inputs.data) for item in calls]
    while len(calls) > 4 and sum(sizes) > _MAX_RETAINED_BYTES:
        calls.popleft()
        sizes.pop(0)

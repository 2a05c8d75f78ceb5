"""Adds a fitted estimator's scores, features and attributions to its recorded predictions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from .attributions import compute_shap_values, extract_weights, is_boosted_tree, occlude_features
from .estimators import apply_transformers, flatten_estimator, get_feature_names, list_vocabulary_sites
from .isolation import report
from .lineage import Lineage
from .occlusion import occlude_words, order_errors_first
from .pairing import is_one_to_one
from .recording import ModelResult, Recording, to_list

# SHAP values are computed for at least this long, even if occlusion is disabled.
_MIN_SHAP_SECONDS = 2.0


def inspect_estimator(
    result: ModelResult, recording: Recording, estimator: Any, inputs: Any, lineage: Lineage, seconds: float
) -> None:
    """`inputs` is the argument of `estimator.predict`. After a failure, `result` keeps what was already added."""
    try:
        inspector = _Inspector(result, recording, estimator, inputs, lineage)
        inspector.add_scores()
        inspector.add_explanations(seconds)
    except Exception as error:
        report(f"The scores or explanations of {result.name} are incomplete: {type(error).__name__}: {error}")


class _Inspector:
    def __init__(self, result: ModelResult, recording: Recording, estimator: Any, inputs: Any, lineage: Lineage):
        self.result, self.recording, self.lineage = result, recording, lineage
        *transformers, self.estimator = flatten_estimator(estimator)
        self.transformers = [part for step in lineage.transformers for part in flatten_estimator(step)] + transformers
        self.origin = lineage.origin.data if lineage.origin else inputs
        self.features = apply_transformers(transformers, inputs)
        if sparse.issparse(self.features):
            self.features = self.features.tocsr()
        self.output = np.asarray(self.estimator.predict(self.features)).reshape(len(result.predictions))
        self.labels = self._get_labels() if recording.task == "classification" else []
        if not self.labels and not np.allclose(self.output, result.predictions):
            raise ValueError("the estimator does not reproduce the evaluated predictions")
        index_by_label = {label: index for index, label in enumerate(self.labels)}
        self.label_indexes = np.array([index_by_label[label] if self.labels else 0 for label in result.predictions])

    def _get_labels(self) -> list[Any]:
        """Returns the estimator's classes, under the names that the evaluated predictions use."""
        classes, output, predictions = to_list(self.estimator.classes_), to_list(self.output), self.result.predictions
        if output == predictions:
            return classes
        if is_one_to_one(output, predictions) and len(set(output)) == len(classes):
            label_by_class = dict(zip(output, predictions, strict=True))
            return [label_by_class[label] for label in classes]
        if len(classes) == 2 and set(predictions) == set(classes):
            scores, is_positive = self._compute_scores(self.features)[:, 1], np.array(predictions) == classes[1]
            if scores[~is_positive].max() < scores[is_positive].min():
                return [{label: label for label in predictions}[label] for label in classes]
        raise ValueError("the estimator does not reproduce the evaluated predictions")

    def _compute_scores(self, features: Any) -> Any:
        """Returns one column per label, or the predictions of a regressor as one column."""
        if self.recording.task == "regression":
            return np.reshape(self.estimator.predict(features), (-1, 1))
        if hasattr(self.estimator, "predict_proba"):
            return np.asarray(self.estimator.predict_proba(features))
        if self._has_scores():
            scores = self.estimator.decision_function(features)
            return np.stack([-scores, scores], axis=1) if scores.ndim == 1 else scores
        return (self.estimator.predict(features)[:, None] == self.estimator.classes_).astype(float)

    def _has_scores(self) -> bool:
        is_pairwise = getattr(self.estimator, "decision_function_shape", None) == "ovo" and len(self.labels) > 2
        has_margins = hasattr(self.estimator, "decision_function") and not is_pairwise
        return hasattr(self.estimator, "predict_proba") or has_margins

    def add_scores(self) -> None:
        if self.labels and self._has_scores():
            names = [str(label) for label in self.labels]
            rows = self._compute_scores(self.features).tolist()
            self.result.scores = [dict(zip(names, row, strict=True)) for row in rows]

    def add_explanations(self, seconds: float) -> None:
        result, texts = self.result, self.recording.texts
        rows = order_errors_first(self.recording.gold, result.predictions, self.recording.task)
        matrix = self._get_numeric_matrix()
        has_columns = matrix is None or hasattr(self.features, "columns")
        names = get_feature_names(self.transformers, self.origin, self.features if has_columns else matrix)
        site_by_name = dict(list_vocabulary_sites(self.transformers))
        is_text = texts is not None and self.lineage.origin is not None and self.lineage.origin.get_texts() == texts
        has_dictionaries = any(hasattr(step, "feature_names_") for step in self.transformers)
        if is_text and not has_dictionaries and not any(name in site_by_name for name in names or ()):
            assert texts is not None
            result.contributions.update(occlude_words(texts, rows, self._score_texts, seconds))
            return
        if names is None:
            raise ValueError("a transformer has no get_feature_names_out")
        result.sources = {name: site for name in names if (site := site_by_name.get(name))}
        if matrix is not None:
            result.features = _iterate_features(matrix, names)
        if is_boosted_tree(self.estimator):
            result.method = "shap"
            seconds = max(seconds, _MIN_SHAP_SECONDS)
            values = compute_shap_values(self.estimator, self.features, names, rows, self.label_indexes, seconds)
            result.contributions.update(values)
        elif matrix is not None:
            labels = [str(label) for label in self.labels]
            result.weights = extract_weights(self.estimator, matrix, names, labels, self.output)
            if result.weights is None and seconds > 0:
                values = occlude_features(matrix, names, rows, self.label_indexes, self._score_matrix, seconds)
                result.contributions.update(values)
        else:
            raise ValueError("occlusion requires numeric features")

    def _get_numeric_matrix(self) -> Any:
        try:
            is_sparse = sparse.issparse(self.features)
            matrix = self.features.astype(float) if is_sparse else np.asarray(self.features, dtype=float)
        except (TypeError, ValueError):
            return None
        threshold = getattr(self.estimator, "binarize", None)
        return matrix if threshold is None else (matrix > threshold).astype(float)

    def _score_matrix(self, matrix: Any) -> Any:
        if hasattr(self.features, "iloc"):
            matrix = type(self.features)(matrix, columns=self.features.columns)
        return self._compute_scores(matrix)

    def _score_texts(self, texts: list[str], row: int) -> Any:
        features = apply_transformers(self.transformers, type(self.origin)(texts) if _is_series(self.origin) else texts)
        if sparse.issparse(features) and not sparse.issparse(self.features):
            features = features.toarray()
        return self._compute_scores(features)[:, self.label_indexes[row]]


def _is_series(data: Any) -> bool:
    return hasattr(data, "to_frame")


def _iterate_features(matrix: Any, names: list[str]) -> Iterator[dict[str, float]]:
    matrix = sparse.csr_matrix(matrix)
    name_array = np.array(names, dtype=object)
    for start, end in zip(matrix.indptr[:-1].tolist(), matrix.indptr[1:].tolist(), strict=True):
        values = matrix.data[start:end]
        is_finite = np.isfinite(values)
        yield dict(zip(name_array[matrix.indices[start:end][is_finite]], values[is_finite].tolist(), strict=True))

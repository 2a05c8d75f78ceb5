"""Computes a fitted estimator's weights, SHAP values, or attributions by occlusion of features."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from .recording import Weights
from .rows import select_rows

_MAX_BATCH_ENTRY_COUNT = 2_000_000
_MAX_BATCH_VARIANT_COUNT = 1000

RowContributions = Iterator[tuple[int, dict[str, float]]]


def extract_weights(estimator: Any, matrix: Any, names: list[str], labels: list[str], output: Any) -> Weights | None:
    """Returns None unless the weights reproduce `output`, the estimator's predictions on `matrix`."""
    if hasattr(estimator, "feature_log_prob_") and not isinstance(estimator.feature_log_prob_, list):
        coefficients, intercepts = _get_naive_bayes_weights(estimator)
        best_columns = np.asarray(matrix @ coefficients.T + intercepts).argmax(axis=1)
        # Rounding can break a tie differently.
        is_reproduced = np.mean(estimator.classes_[best_columns] == output) >= 0.99
    elif hasattr(estimator, "coef_") and (not labels or hasattr(estimator, "decision_function")):
        coefficients = np.atleast_2d(estimator.coef_.toarray() if sparse.issparse(estimator.coef_) else estimator.coef_)
        intercepts = np.broadcast_to(estimator.intercept_, len(coefficients))
        expected = estimator.decision_function(matrix) if labels else output
        actual = np.asarray(matrix @ coefficients.T + intercepts)
        is_reproduced = actual.size == expected.size and np.allclose(actual.ravel(), expected.ravel(), atol=1e-4)
    else:
        return None
    columns = labels[-len(coefficients) :] or ["weight"]
    return Weights(names, columns, coefficients.T.tolist(), intercepts.tolist()) if is_reproduced else None


def _get_naive_bayes_weights(estimator: Any) -> tuple[Any, Any]:
    coefficients, intercepts = estimator.feature_log_prob_, estimator.class_log_prior_
    if hasattr(estimator, "binarize"):  # BernoulliNB also scores absent features.
        absent = np.log1p(-np.exp(coefficients))
        coefficients, intercepts = coefficients - absent, intercepts + absent.sum(axis=1)
    elif hasattr(estimator, "feature_all_"):  # ComplementNB has no prior.
        intercepts = np.zeros_like(intercepts)
    # Log probabilities are all negative. Centring changes no prediction, and makes the sign show the favoured labels.
    return coefficients - coefficients.mean(axis=0), intercepts - intercepts.mean()


def is_boosted_tree(estimator: Any) -> bool:
    return hasattr(estimator, "get_booster") or hasattr(estimator, "booster_")


def compute_shap_values(
    estimator: Any, features: Any, names: list[str], rows: Sequence[int], label_indexes: Any, seconds: float
) -> RowContributions:
    """Yields XGBoost's or LightGBM's own SHAP values, toward the label at each row's index in `label_indexes`."""
    deadline = time.monotonic() + seconds
    label_count = len(getattr(estimator, "classes_", ()))
    batch_size = max(1, min(256, _MAX_BATCH_ENTRY_COUNT // (len(names) * max(1, label_count))))
    for offset in range(0, len(rows), batch_size):
        batch_rows = rows[offset : offset + batch_size]
        values = _predict_shap_values(estimator, select_rows(features, batch_rows))
        # The last column is the bias.
        values = values.reshape(len(batch_rows), -1, len(names) + 1)[:, :, :-1]
        for row, row_values in zip(batch_rows, values, strict=True):
            if label_count == 2 and len(row_values) == 1:
                row_values = np.stack([-row_values[0], row_values[0]])
            selected = row_values[label_indexes[row]]
            yield row, {names[column]: float(selected[column]) for column in np.flatnonzero(selected)}
        if time.monotonic() >= deadline:
            return


def _predict_shap_values(estimator: Any, features: Any) -> Any:
    if hasattr(estimator, "get_booster"):
        import xgboost

        matrix = xgboost.DMatrix(features, missing=estimator.missing, enable_categorical=True)
        iteration_range = (0, getattr(estimator, "best_iteration", -1) + 1)
        return estimator.get_booster().predict(matrix, pred_contribs=True, iteration_range=iteration_range)
    values = estimator.predict(features, pred_contrib=True)
    if isinstance(values, list):
        values = sparse.hstack(values)
    return values.toarray() if sparse.issparse(values) else values


def occlude_features(
    matrix: Any,
    names: list[str],
    rows: Sequence[int],
    label_indexes: Any,
    score_matrix: Callable[[Any], Any],
    seconds: float,
) -> RowContributions:
    """Yields how much the score falls when each feature is set to its median, or to 0 in a sparse `matrix`."""
    deadline = time.monotonic() + seconds
    is_sparse = sparse.issparse(matrix)
    baseline = np.zeros(len(names)) if is_sparse else np.nanmedian(matrix, axis=0)
    scores = score_matrix(matrix)
    batch_size = min(_MAX_BATCH_VARIANT_COUNT, len(names) if is_sparse else _MAX_BATCH_ENTRY_COUNT // len(names) + 1)
    pending: list[tuple[int, int]] = []
    for row in rows:
        columns = matrix[[row]].indices if is_sparse else np.flatnonzero(matrix[row] != baseline)
        pending.extend((row, int(column)) for column in columns)
        if not pending or (len(pending) < batch_size and row != rows[-1]):
            continue
        contributions: dict[int, dict[str, float]] = {}
        for offset in range(0, len(pending), batch_size):
            if time.monotonic() >= deadline:
                return
            variant_rows, variant_columns = np.array(pending[offset : offset + batch_size]).T
            variants, indexes = matrix[variant_rows], np.arange(len(variant_rows))
            variants[indexes, variant_columns] = baseline[variant_columns]
            changes = (scores[variant_rows] - score_matrix(variants))[indexes, label_indexes[variant_rows]]
            for variant_row, column, change in zip(variant_rows.tolist(), variant_columns, changes, strict=True):
                if change:
                    contributions.setdefault(variant_row, {})[names[column]] = float(change)
        yield from contributions.items()
        pending.clear()

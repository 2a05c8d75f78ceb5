"""Reads the structure of fitted scikit-learn estimators: their steps, feature names and source lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from .hooks import construction_sites

_SITE_ATTRIBUTE = "_offdiag_construction_site"


def copy_estimator(value: Any, depth: int = 0) -> Any:
    """Returns a copy that a later `fit` does not affect. `fit` replaces attributes, so their values are shared."""
    if depth < 20 and type(value) in (list, tuple):
        return type(value)(copy_estimator(item, depth + 1) for item in value) if len(value) < 100 else value
    if depth >= 20 or isinstance(value, type) or not hasattr(type(value), "get_params"):
        return value
    snapshot = object.__new__(type(value))
    attributes = vars(snapshot)
    for name, attribute in vars(value).items():
        # `partial_fit` updates the weights in place.
        is_weights = name in ("coef_", "intercept_") and hasattr(attribute, "copy")
        attributes[name] = attribute.copy() if is_weights else copy_estimator(attribute, depth + 1)
    if site := construction_sites.get(id(value)):
        attributes[_SITE_ATTRIBUTE] = site
    return snapshot


def flatten_estimator(estimator: Any) -> list[Any]:
    """Returns the steps of nested pipelines and searches, in order. Any other estimator is its own single step."""
    if hasattr(estimator, "best_estimator_"):
        return flatten_estimator(estimator.best_estimator_)
    if not hasattr(estimator, "named_steps"):
        return [estimator]
    steps = [step for _, step in estimator.steps if step not in (None, "passthrough")]
    return [part for step in steps if not hasattr(step, "fit_resample") for part in flatten_estimator(step)]


def apply_transformers(transformers: Sequence[Any], data: Any) -> Any:
    for transformer in transformers:
        data = transformer.transform(data)
    return data


def get_feature_names(transformers: Sequence[Any], origin: Any, features: Any) -> list[str] | None:
    """Returns the names of the columns of `features`, or None if a transformer does not name its output."""
    if hasattr(features, "columns") and all(isinstance(column, str) for column in features.columns):
        names: Any = features.columns
    else:
        names = getattr(origin, "columns", None)
        for transformer in transformers:
            try:
                is_named = names is None or hasattr(transformer, "feature_names_in_")
                names = transformer.get_feature_names_out(None if is_named else [str(name) for name in names])
            except (AttributeError, TypeError, ValueError):
                return None
    if names is None:
        return [f"x{index}" for index in range(features.shape[1])]
    unique_names = list(dict.fromkeys(map(str, names)))
    return unique_names if len(unique_names) == len(names) == features.shape[1] else None


def list_vocabulary_sites(transformers: Sequence[Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yields each text vectorizer's feature names, with the file and line that constructed it, or None."""
    for step in (part for transformer in transformers for part in flatten_estimator(transformer)):
        if hasattr(step, "build_analyzer") and hasattr(step, "vocabulary_"):
            # A custom analyzer writes the names itself, so static tracing finds a more specific line.
            site = None if callable(step.analyzer) else getattr(step, _SITE_ATTRIBUTE, None)
            yield from ((f"{prefix}{word}", site) for word in step.vocabulary_)
        for name, part, *_ in getattr(step, "transformers_", getattr(step, "transformer_list", ())):
            has_prefix = getattr(step, "verbose_feature_names_out", True)
            yield from list_vocabulary_sites([part], f"{prefix}{name}__" if has_prefix else prefix)

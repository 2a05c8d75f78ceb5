"""Records a model's evaluation as files that Offdiag reads."""

from __future__ import annotations

# Standard modules are imported late, so that a script's own module of the same name still shadows them.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from pathlib import Path
    from typing import Any, Literal

__all__ = ["log"]


def log(
    model: Any,
    X: Any,
    y: Iterable[Any],
    *,
    name: str | None = None,
    texts: Iterable[str] | None = None,
    predictions: Iterable[Any] | None = None,
    labels: Sequence[Any] | None = None,
    task: Literal["classification", "regression"] | None = None,
    occlusion_seconds: float | None = None,
) -> Path | None:
    """Records `model` on the examples `X`, whose gold is `y`, and returns the path of the experiment file.

    `model` is a fitted scikit-learn estimator, a callable from a list of inputs to their predictions or scores, or
    None if `predictions` is given. `texts` gives the examples' texts if `X` holds their features. `labels` names the
    columns of unnamed scores. `occlusion_seconds` is the time budget for explanations, and 0 disables occlusion.

    Calls with the same examples add models to one experiment, and a repeated `name` replaces that model. A failure is
    reported on standard error, and the result is then None.
    """
    from .isolation import isolate_side_effects, report

    try:
        from .explicit import log_model

        with isolate_side_effects():
            return log_model(model, X, y, name, texts, predictions, labels, task, occlusion_seconds)
    except Exception as error:
        report(f"log() recorded nothing: {type(error).__name__}: {error}")
        return None

"""Selects the evaluations that form the experiment: those of one set of examples that were not trained on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .inspection import inspect_estimator
from .isolation import report
from .lineage import Lineage, trace_lineage
from .observer import Evaluation
from .pairing import Fit
from .recording import ModelResult, Recording, get_columns, get_occlusion_seconds, to_list
from .rows import Hashes, Rows

_MAX_MODEL_COUNT = 20
_LOG_ADVICE = "To record the texts, call offdiag.log(model, X, y, texts=texts)."


@dataclass
class _Candidate:
    evaluation: Evaluation
    lineage: Lineage
    # The examples and the one model of this evaluation.
    recording: Recording
    fit: Fit | None
    is_pooled: bool = False

    def get_origin_hashes(self) -> bytes | None:
        return self.lineage.origin.hashes.tobytes() if self.lineage.origin else None


def build_recording(evaluations: Iterable[Evaluation]) -> Recording | None:
    candidates = [_create_candidate(evaluation) for evaluation in evaluations]
    held_out = [candidate for candidate in candidates if not _is_training_set(candidate)]
    if not held_out:
        if candidates:
            report("Only training data was evaluated. To record it, call offdiag.log(model, X, y).")
        return None
    groups: list[list[_Candidate]] = []
    for candidate in _pool_folds(_remove_duplicates(held_out)):
        group = next((group for group in groups if all(_has_same_examples(item, candidate) for item in group)), [])
        groups = [*(other for other in groups if other is not group), [*group, candidate]]
    # The last set that was evaluated is preferred, among those with known inputs.
    group = max(reversed(groups), key=lambda group: any(candidate.lineage.origin for candidate in group))
    if len(groups) > 1:
        report(f"{len(groups)} sets of examples were evaluated. To record another, call offdiag.log(model, X, y).")
    if len(group) > _MAX_MODEL_COUNT:
        report(f"Only the last {_MAX_MODEL_COUNT} models were recorded.")
    return _combine_models(group[-_MAX_MODEL_COUNT:])


def _create_candidate(evaluation: Evaluation) -> _Candidate:
    call, predicted = evaluation.prediction, evaluation.predicted
    lineage = Lineage(None)
    if call:
        lineage = trace_lineage(call.inputs.hashes, call.history)
        lineage.origin = lineage.origin or call.inputs
        lineage.stage_hashes.append(call.inputs.hashes)
        if predicted is None:
            predicted = call.estimator.predict(call.inputs.data)
    model = ModelResult(call.name if call else "model", to_list(predicted))
    texts = lineage.origin.get_texts() if lineage.origin else None
    columns = get_columns(lineage.origin.data) if lineage.origin else {}
    recording = Recording(evaluation.task, to_list(evaluation.gold), evaluation.index, texts, columns, [model])
    return _Candidate(evaluation, lineage, recording, call.fit if call else None)


def _is_training_set(candidate: _Candidate) -> bool:
    if candidate.fit is None:
        return candidate.evaluation.prediction is None and candidate.evaluation.is_training_gold
    return any(_overlaps_training(hashes, candidate.fit.hashes) for hashes in candidate.lineage.stage_hashes)


def _overlaps_training(hashes: Hashes, training_hashes: Hashes) -> bool:
    """Whether one set of rows contains the other. With few distinct rows, a test set can be contained by chance."""
    smaller, larger = sorted((hashes, training_hashes), key=len)
    if len(smaller) < len(larger) and len(np.unique(smaller)) < 0.9 * len(smaller):
        return False
    return not Counter(smaller.tolist()) - Counter(larger.tolist())


def _has_same_examples(first: _Candidate, second: _Candidate) -> bool:
    a, b = first.recording, second.recording
    if a.task != b.task or a.gold != b.gold:
        return False
    if a.texts is not None and b.texts is not None:
        return a.texts == b.texts
    return (
        first.get_origin_hashes() == second.get_origin_hashes()
        or first.evaluation.gold_argument is second.evaluation.gold_argument
        or (a.index is not None and a.index == b.index and a.index != list(range(len(a.gold))))
    )


def _remove_duplicates(candidates: list[_Candidate]) -> list[_Candidate]:
    """Keeps the last evaluation of each model on each set. One of its labels supersedes one of its scores."""

    def supersedes(first: _Candidate, second: _Candidate, is_later: bool) -> bool:
        if first.fit is not second.fit or not _has_same_examples(first, second):
            return False
        has_labels, other_has_labels = (item.evaluation.predicted is not None for item in (first, second))
        if first.fit and has_labels != other_has_labels:
            return has_labels
        return is_later and first.recording.models == second.recording.models

    return [
        candidate
        for index, candidate in enumerate(candidates)
        if not any(supersedes(other, candidate, other_index > index) for other_index, other in enumerate(candidates))
    ]


def _trace_training_hashes(fit: Fit) -> Hashes:
    origin = trace_lineage(fit.hashes, fit.history).origin
    return origin.hashes if origin else fit.hashes


def _pool_folds(candidates: list[_Candidate]) -> list[_Candidate]:
    """Pools the evaluations of a hand-written cross-validation loop, where each fold is trained on all the others."""
    folds_by_dataset: dict[Any, list[_Candidate]] = {}
    for candidate in candidates:
        if candidate.fit and candidate.lineage.origin:
            dataset = np.sort(np.concatenate([_trace_training_hashes(candidate.fit), candidate.lineage.origin.hashes]))
            folds_by_dataset.setdefault((candidate.recording.models[0].name, dataset.tobytes()), []).append(candidate)
    for (_, dataset_bytes), folds in folds_by_dataset.items():
        hashes = np.concatenate([fold.lineage.origin.hashes for fold in folds if fold.lineage.origin])
        if len(folds) > 1 and np.sort(hashes).tobytes() == dataset_bytes:
            pooled = _concatenate_folds(folds, hashes)
            fold_ids = set(map(id, folds[:-1]))
            candidates = [pooled if item is folds[-1] else item for item in candidates if id(item) not in fold_ids]
    return candidates


def _concatenate_folds(folds: list[_Candidate], hashes: Hashes) -> _Candidate:
    def concatenate(lists: Iterable[list[Any] | None]) -> list[Any]:
        return [item for items in lists for item in items or ()]

    parts = [fold.recording for fold in folds]
    recording = Recording(
        parts[0].task,
        concatenate(part.gold for part in parts),
        concatenate(part.index for part in parts) if all(part.index for part in parts) else None,
        concatenate(part.texts for part in parts) if all(part.texts for part in parts) else None,
        {name: concatenate(part.columns[name] for part in parts) for name in parts[0].columns},
        [ModelResult(parts[0].models[0].name, concatenate(part.models[0].predictions for part in parts))],
    )
    ambiguous_count = sum(fold.lineage.ambiguous_count for fold in folds)
    lineage = Lineage(Rows(None, hashes), ambiguous_count=ambiguous_count)
    return _Candidate(folds[-1].evaluation, lineage, recording, None, is_pooled=True)


def _combine_models(group: list[_Candidate]) -> Recording:
    best = max(group, key=lambda candidate: (bool(candidate.recording.texts), len(candidate.recording.columns)))
    recording = best.recording
    recording.models = [candidate.recording.models[0] for candidate in group]
    if not recording.texts and not recording.columns:
        report(f"No texts or columns could be matched to the predictions with certainty. {_LOG_ADVICE}")
    elif count := best.lineage.ambiguous_count:
        report(f"{count} examples have no text, because several texts have the same vector. {_LOG_ADVICE}")
    for candidate, model in zip(group, recording.models, strict=True):
        call, fit = candidate.evaluation.prediction, candidate.fit
        if call and call.estimator is not None and not candidate.is_pooled:
            seconds = get_occlusion_seconds() / len(group)
            inspect_estimator(model, recording, call.estimator, call.inputs.data, candidate.lineage, seconds)
        if fit and recording.texts:
            origin = trace_lineage(fit.hashes, fit.history).origin
            texts = origin.get_texts() if origin else fit.texts
            if texts and fit.gold.shape == (len(texts),):
                model.training_texts, model.training_gold = texts, to_list(fit.gold)
    return recording

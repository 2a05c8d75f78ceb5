"""Writes a recording to `.offdiag/NAME/`, and its experiment file to `NAME.offdiag.json`."""

import csv
import io
import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .recording import ModelResult, Recording, Weights, get_option
from .settings import merge_settings, parse_settings

_RESERVED_COLUMNS = ("id", "gold", "text", "prediction", "scores")
_encode_json = json.JSONEncoder(default=str, check_circular=False, separators=(",", ":")).encode


def write_recording(recording: Recording) -> Path:
    """Returns the path of the experiment file. No file is replaced until all of them have been written."""
    root_directory = Path(get_option("directory", ".")).resolve()
    experiment_path, relative_directory = _choose_paths(root_directory)
    output_directory = root_directory / relative_directory
    ids = [str(value) for value in recording.index or ()]
    # A plain row number does not identify an example across runs, so Offdiag's own matching is used instead.
    if len(set(ids)) < len(recording.gold) or recording.index == list(range(len(ids))):
        ids = []
    id_column = "id" if ids else ""
    contents: dict[Path, Iterable[str]] = {}

    def add_file(name: str, lines: Iterable[str]) -> str:
        contents[output_directory / name] = lines
        return f"{relative_directory}/{name}"

    models: dict[str, Any] = {}
    for model in recording.models:
        name = _choose_unique_name(re.sub(r"\W+", "_", model.name).strip("_") or "model", models)
        columns = {"prediction": model.predictions, **({"scores": model.scores} if model.scores else {})}
        models[name] = {
            "predictions": add_file(f"{name}.predictions.jsonl", _format_columns(columns, ids)),
            "columns": {"id": id_column, "prediction": "prediction"},
        }
        if model.features is not None or model.contributions:
            lines = _format_features(model, ids, root_directory, recording.task)
            models[name]["features"] = add_file(f"{name}.features.jsonl", lines)
        if model.contributions:
            models[name]["method"] = model.method
        if model.weights:
            models[name]["weights"] = add_file(f"{name}.weights.csv", [_format_weights(model.weights)])
        if model.training_texts and model.training_gold:
            lines = _format_columns({"text": model.training_texts, "gold": model.training_gold}, [])
            models[name]["train"] = add_file(f"{name}.train.jsonl", lines)

    text_column = {"text": [text or None for text in recording.texts]} if recording.texts else {}
    example_columns = {**text_column, "gold": recording.gold}
    for name, values in recording.columns.items():
        example_columns[_choose_unique_name(name, [*_RESERVED_COLUMNS, *example_columns])] = values
    settings = {
        "task": recording.task,
        "examples": add_file("examples.jsonl", _format_columns(example_columns, ids)),
        "columns": {"id": id_column, "gold": "gold", **({"text": "text"} if text_column else {})},
        # The script scored every gold value, even -1.
        "unlabelled": [],
        "models": models,
        **({"run": get_option("run")} if get_option("run") else {}),
    }
    base_path = output_directory / "settings.json"
    settings_text = json.dumps(settings, indent=2) + "\n"
    contents[base_path] = [settings_text]
    if experiment_path.exists():
        base = json.loads(base_path.read_bytes()) if base_path.exists() else {}
        current_text = experiment_path.read_bytes().decode("utf-8-sig")
        if (merged_text := merge_settings(current_text, base, settings)) != current_text:
            contents[experiment_path.resolve()] = [merged_text]
    else:
        contents[experiment_path] = [settings_text]

    output_directory.mkdir(parents=True, exist_ok=True)
    (output_directory / ".gitignore").write_text("*\n")
    _replace_files(contents)
    for pattern in ("*.predictions.jsonl", "*.features.jsonl", "*.weights.csv", "*.train.jsonl"):
        for stale_path in set(output_directory.glob(pattern)) - set(contents):
            stale_path.unlink()
    if result_file := get_option("resultFile"):
        Path(result_file).write_text(str(experiment_path), encoding="utf-8")
    return experiment_path


def _choose_paths(root_directory: Path) -> tuple[Path, str]:
    """Names the experiment after the script, avoiding an experiment file that the recorder did not create."""
    script = Path(sys.argv[0] if sys.argv else "")
    stem = script.parent.name if script.stem == "__main__" else script.stem
    name = re.sub(r"[^\w.-]+", "_", stem).lstrip("-.") or "experiment"
    while (path := root_directory / f"{name}.offdiag.json").exists():
        try:
            settings = parse_settings(path.read_bytes().decode("utf-8-sig"))
        except ValueError as error:
            raise ValueError(f"{path.name} is not valid JSON, so it was not updated: {error}") from None
        if f".offdiag/{name}/" in json.dumps(settings, ensure_ascii=False):
            break
        name += ".recorded"
    return path, f".offdiag/{name}"


def _choose_unique_name(name: str, used_names: Iterable[str]) -> str:
    # Queries and some file systems ignore case.
    used = {used_name.lower() for used_name in used_names}
    candidates = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate.lower() not in used)


def _format_columns(columns: dict[str, Any], ids: list[str]) -> Iterator[str]:
    columns = {"id": ids, **columns} if ids else columns
    for values in zip(*columns.values(), strict=True):
        yield _encode_json(dict(zip(columns, values, strict=True))) + "\n"


def _format_features(model: ModelResult, ids: list[str], root_directory: Path, task: str) -> Iterator[str]:
    features = model.features or ({} for _ in model.predictions)
    for row, row_features in enumerate(features):
        record: dict[str, Any] = {"id": ids[row]} if ids else {}
        record["features"] = row_features
        if contributions := model.contributions.get(row):
            # Without a stated label, Offdiag would infer the sign of a binary model's contributions.
            label = str(model.predictions[row])
            record["contributions"] = {label: contributions} if task == "classification" else contributions
        if row == 0 and model.sources:
            locations = {site: _format_location(*site, root_directory) for site in set(model.sources.values())}
            record["sources"] = {name: locations[site] for name, site in model.sources.items() if locations[site]}
        yield _encode_json(record) + "\n"


def _format_location(file: str, line: int, root_directory: Path) -> str | None:
    path = (root_directory / file).resolve()
    if not path.is_file():
        return None
    return f"{(path.relative_to(root_directory) if path.is_relative_to(root_directory) else path).as_posix()}:{line}"


def _format_weights(weights: Weights) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([["feature", *weights.labels], ["(intercept)", *weights.intercepts]])
    writer.writerows([name, *row] for name, row in zip(weights.names, weights.rows, strict=True))
    return buffer.getvalue()


def _replace_files(contents: dict[Path, Iterable[str]]) -> None:
    temporary_paths = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in contents}
    try:
        for path, lines in contents.items():
            with temporary_paths[path].open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(lines)
        for path, temporary_path in temporary_paths.items():
            temporary_path.replace(path)
    finally:
        for temporary_path in temporary_paths.values():
            temporary_path.unlink(missing_ok=True)

"""The lifetime of a recording under `offdiag record`, from interpreter startup to exit."""

from __future__ import annotations

import atexit
import os

from .hooks import install_hooks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .observer import Observer

# The JSON that the command line passes: `resultFile`, `directory`, `run` and `occlusionSeconds`.
options_json = os.environ.get("OFFDIAG_RECORD", "{}")
has_logged = False
_observer: Observer | None = None


def start_session() -> None:
    install_hooks(_get_observer, _disable_child_recording)
    atexit.register(_finish_session, os.getpid())


def _get_observer() -> Observer:
    global _observer
    if _observer is None:
        from .observer import Observer

        _observer = Observer()
    return _observer


def _disable_child_recording() -> None:
    # Launchers such as Poetry pass the variable on. A process that imports scikit-learn hides it from its workers.
    os.environ.pop("OFFDIAG_RECORD", None)


def _finish_session(process_id: int) -> None:
    if _observer is None or has_logged or os.getpid() != process_id:
        return
    from .isolation import isolate_side_effects, report

    try:
        from .selection import build_recording
        from .writer import write_recording

        with isolate_side_effects():
            for message in _observer.messages:
                report(message)
            if recording := build_recording(_observer.evaluations):
                write_recording(recording)
    except Exception as error:
        report(f"The recorder failed: {type(error).__name__}: {error}")

"""Keeps the recorder's own calls to a model from affecting the script."""

import io
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress

from .hooks import suspend_observation


def report(message: str) -> None:
    """Writes `message` to the process's standard error, even while `sys.stderr` is redirected."""
    with suppress(OSError, ValueError):
        print(f"offdiag: {message}", file=sys.__stderr__ or sys.stderr, flush=True)


@contextmanager
def isolate_side_effects() -> Iterator[None]:
    """Discards output and warnings, suspends observation, and restores the global random states on exit."""
    with ExitStack() as stack:
        stack.enter_context(suspend_observation())
        stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(redirect_stderr(io.StringIO()))
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        stack.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            stack.callback(numpy.random.set_state, numpy.random.get_state())
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_rng_state, torch.get_rng_state())
        if joblib := sys.modules.get("joblib"):
            # Worker pools cannot start while the interpreter exits.
            stack.enter_context(joblib.parallel_backend("sequential"))
        yield

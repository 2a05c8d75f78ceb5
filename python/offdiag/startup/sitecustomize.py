"""Starts the recorder. `offdiag record` puts this directory on PYTHONPATH, so Python imports it before the script."""

import importlib.util
import os
import sys

STARTUP_DIRECTORY = os.path.dirname(os.path.abspath(__file__))


def start_recorder() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        raise RuntimeError("it requires Python 3.10 or later")
    # Loading by path leaves sys.path unchanged, and takes precedence over another installed version.
    package_file = os.path.join(os.path.dirname(STARTUP_DIRECTORY), "__init__.py")
    spec = importlib.util.spec_from_file_location("offdiag", package_file)
    assert spec and spec.loader
    sys.modules["offdiag"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["offdiag"])
    importlib.import_module("offdiag.session").start_session()


sys.path[:] = [path for path in sys.path if os.path.abspath(path) != STARTUP_DIRECTORY]
if "OFFDIAG_RECORD" in os.environ:
    try:
        start_recorder()
    except Exception as error:
        sys.stderr.write("offdiag: The recorder did not start: " + str(error) + "\n")

# This module shadows the environment's own sitecustomize, which must still run.
this_module = sys.modules.pop("sitecustomize")
if importlib.util.find_spec("sitecustomize"):
    importlib.import_module("sitecustomize")
else:
    sys.modules["sitecustomize"] = this_module

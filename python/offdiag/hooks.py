"""Wraps the methods and functions of scikit-learn, XGBoost and LightGBM as their modules are imported."""

from __future__ import annotations

import functools
import sys
from _thread import get_ident
from contextlib import contextmanager
from types import FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from .observer import Observer

_PACKAGES = ("sklearn", "xgboost", "lightgbm")
# `score` is not wrapped, so the `predict` and the metric that it calls are observed like the script's own calls.
_HANDLER_BY_METHOD = {
    "fit": "observe_fit",
    "partial_fit": "observe_fit",
    "fit_predict": "observe_nothing",
    "fit_transform": "observe_transform",
    "transform": "observe_transform",
    "predict": "observe_prediction",
    "predict_proba": "observe_prediction",
    "decision_function": "observe_prediction",
}
_HANDLER_BY_FUNCTION = {
    "train_test_split": "observe_split",
    "cross_val_predict": "observe_cross_validation",
    "cross_validate": "observe_nothing",
    "learning_curve": "observe_nothing",
    "validation_curve": "observe_nothing",
    "permutation_test_score": "observe_nothing",
    "permutation_importance": "observe_nothing",
    "roc_auc_score": "observe_ranking_metric",
    "roc_curve": "observe_ranking_metric",
    "average_precision_score": "observe_ranking_metric",
    "precision_recall_curve": "observe_ranking_metric",
    "log_loss": "observe_ranking_metric",
    "brier_score_loss": "observe_ranking_metric",
    "hinge_loss": "observe_ranking_metric",
    "d2_log_loss_score": "observe_ranking_metric",
    "d2_brier_score": "observe_ranking_metric",
}
_HANDLER_BY_MODULE = {
    "sklearn.metrics._classification": "observe_classification_metric",
    "sklearn.metrics._regression": "observe_regression_metric",
}

_main_thread_id = get_ident()
_depth = 0
# By the id of a text vectorizer, the file and line that constructed it. An attribute would enter the user's pickles.
construction_sites: dict[int, tuple[str, int]] = {}


@contextmanager
def suspend_observation() -> Iterator[None]:
    global _depth
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1


def _wrap_function(function: Any, handler_name: str, get_observer: Callable[[], Observer]) -> Any:
    """Only outermost calls on the main thread are observed, which excludes a search's folds and an ensemble's parts."""

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        global _depth
        is_observed = _depth == 0 and get_ident() == _main_thread_id
        on_return = None
        _depth += is_observed
        try:
            if is_observed:
                args, on_return = get_observer().begin_call(handler_name, function, args, kwargs)
            result = function(*args, **kwargs)
            return on_return(result) if on_return else result
        except BaseException as error:
            # This removes the wrapper's frame from the script's traceback.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        finally:
            _depth -= is_observed

    return wrapper


def _set_construction_site(vectorizer: object, site: tuple[str, int]) -> None:
    import weakref

    construction_sites[id(vectorizer)] = site
    weakref.finalize(vectorizer, construction_sites.pop, id(vectorizer), None)


def _wrap_constructor(constructor: Any) -> Any:
    @functools.wraps(constructor)
    def wrapper(self: object, *args: Any, **kwargs: Any) -> None:
        caller = sys._getframe(1)
        if not caller.f_globals.get("__name__", "").startswith("sklearn."):
            _set_construction_site(self, (caller.f_code.co_filename, caller.f_lineno))
        constructor(self, *args, **kwargs)

    return wrapper


def _wrap_clone(clone: Any) -> Any:
    @functools.wraps(clone)
    def wrapper(estimator: object, **kwargs: Any) -> Any:
        result = clone(estimator, **kwargs)
        if site := construction_sites.get(id(estimator)):
            _set_construction_site(result, site)
        return result

    return wrapper


def _wrap_class(cls: Any, get_observer: Callable[[], Observer]) -> None:
    if cls.__name__ in ("CountVectorizer", "TfidfVectorizer"):
        cls.__init__ = _wrap_constructor(cls.__init__)
    for name, handler_name in _HANDLER_BY_METHOD.items():
        member: Any = vars(cls).get(name)
        if isinstance(member, FunctionType):
            setattr(cls, name, _wrap_function(member, handler_name, get_observer))
        elif isinstance(getattr(member, "fn", None), FunctionType):  # scikit-learn's `available_if` descriptor
            member.fn = _wrap_function(member.fn, handler_name, get_observer)


def _wrap_module(module: ModuleType, get_observer: Callable[[], Observer]) -> None:
    for name, value in list(vars(module).items()):
        if not isinstance(value, (type, FunctionType)) or value.__module__ != module.__name__:
            continue
        if isinstance(value, type):
            _wrap_class(value, get_observer)
        elif (module.__name__, name) == ("sklearn.base", "clone"):
            setattr(module, name, _wrap_clone(value))
        elif not name.startswith("_"):
            handler_name = _HANDLER_BY_FUNCTION.get(name) or _HANDLER_BY_MODULE.get(module.__name__)
            if handler_name:
                setattr(module, name, _wrap_function(value, handler_name, get_observer))


def install_hooks(get_observer: Callable[[], Observer], on_import: Callable[[], None]) -> None:
    """Each module is wrapped as soon as it has executed, so that every importer receives the wrappers."""

    class Finder:
        def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
            if name.partition(".")[0] not in _PACKAGES:
                return None
            finders = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
            spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
            loader: Any = spec and spec.loader
            if type(loader).__name__ != "SourceFileLoader":
                return spec

            def execute_and_wrap(module: ModuleType) -> None:
                del loader.exec_module
                loader.exec_module(module)
                try:
                    on_import()
                    _wrap_module(module, get_observer)
                except Exception as error:
                    sys.stderr.write(f"offdiag: Cannot observe {name}: {error}\n")

            loader.exec_module = execute_and_wrap
            return spec

    sys.meta_path.insert(0, Finder())

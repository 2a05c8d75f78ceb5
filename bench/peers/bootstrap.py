"""The paired bootstrap of macro F1 by rows, with SciPy and a NumPy statistic. Prints seconds per resample."""

import json
import sys
import time

import numpy as np
import polars as pl
from scipy.stats import bootstrap

RESAMPLES = 50

table = pl.read_csv(sys.argv[1], columns=["gold", "pred_a", "pred_b"])
labels = pl.Enum(table["gold"].unique())
columns = [table[name].cast(labels).to_physical().to_numpy().astype(np.int64) for name in table.columns]
size = len(labels.categories)


def macro_f1(gold, predicted):
    matrix = np.bincount(gold * size + predicted, minlength=size * size).reshape(size, size)
    return np.mean(2 * matrix.diagonal() / (matrix.sum(0) + matrix.sum(1)))


def difference(gold, a, b):
    return macro_f1(gold, b) - macro_f1(gold, a)


start = time.perf_counter()
bootstrap(columns, difference, paired=True, vectorized=False, method="percentile", n_resamples=RESAMPLES, batch=1)
print(json.dumps({"seconds": (time.perf_counter() - start) / RESAMPLES, "difference": difference(*columns)}))

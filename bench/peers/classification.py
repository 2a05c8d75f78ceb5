"""What `offdiag eval --json` reports for one scored classifier, by Polars and scikit-learn.

It is written for speed: the text is never loaded, labels become integers first, and each curve is computed once.
"""

import json
import sys

import numpy as np
import polars as pl
from sklearn import metrics

path = sys.argv[1]
table = pl.scan_parquet(path) if path.endswith(".parquet") else pl.scan_csv(path)
score_columns = [name for name in table.collect_schema() if name.startswith("prob_")]
labels = [name.removeprefix("prob_") for name in score_columns]
table = table.select(pl.col("gold", "prediction").cast(pl.Enum(labels)).to_physical(), *score_columns).collect()
gold, predicted = table["gold"].to_numpy(), table["prediction"].to_numpy()
scores = table.select(score_columns).to_numpy()

codes = np.arange(len(labels))
confusion = metrics.confusion_matrix(gold, predicted, labels=codes)
precision, recall, f1, support = metrics.precision_recall_fscore_support(gold, predicted, labels=codes, zero_division=0)
ranked = codes[1:] if len(labels) == 2 else codes[support > 0]
roc_auc = [metrics.roc_auc_score(gold == code, scores[:, code]) for code in ranked]
average_precision = [metrics.average_precision_score(gold == code, scores[:, code]) for code in ranked]
accuracy = np.trace(confusion) / len(gold)

result = {
    "metrics": {
        "accuracy": accuracy,
        "balanced_accuracy": recall[support > 0].mean(),
        "macro_precision": precision.mean(),
        "macro_recall": recall.mean(),
        "macro_f1": f1.mean(),
        "micro_f1": accuracy,
        "weighted_f1": np.average(f1, weights=support),
        "mcc": metrics.matthews_corrcoef(gold, predicted),
        "kappa": metrics.cohen_kappa_score(gold, predicted),
        "roc_auc": np.mean(roc_auc),
        "average_precision": np.mean(average_precision),
        "log_loss": -np.log(scores[np.arange(len(gold)), gold].clip(np.finfo(float).eps)).mean(),
    },
    "labels": {
        label: {"precision": precision[code], "recall": recall[code], "f1": f1[code], "support": int(support[code])}
        for code, label in enumerate(labels)
    },
    "confusion": {
        label: {labels[column]: int(row[column]) for column in row.nonzero()[0]}
        for label, row in zip(labels, confusion)
    },
}
json.dump(result, sys.stdout)

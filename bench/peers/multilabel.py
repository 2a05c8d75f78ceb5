"""What `offdiag eval --json` reports for one multilabel model, by Polars and scikit-learn, on sparse matrices."""

import json
import sys

import polars as pl
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

table = pl.scan_ndjson(sys.argv[1]).select("gold", "prediction").collect()
labels = sorted(pl.concat([table["gold"], table["prediction"]]).explode().drop_nulls().unique())
binarizer = MultiLabelBinarizer(classes=labels, sparse_output=True).fit([])
gold, predicted = (binarizer.transform(table[name].to_list()) for name in table.columns)
precision, recall, f1, support = metrics.precision_recall_fscore_support(gold, predicted, zero_division=0)
result = {
    "metrics": {
        "subset_accuracy": metrics.accuracy_score(gold, predicted),
        "hamming_loss": metrics.hamming_loss(gold, predicted),
        "micro_f1": metrics.f1_score(gold, predicted, average="micro", zero_division=0),
        "macro_f1": f1.mean(),
        "samples_f1": metrics.f1_score(gold, predicted, average="samples", zero_division=0),
    },
    "labels": {
        label: {"precision": precision[code], "recall": recall[code], "f1": f1[code], "support": int(support[code])}
        for code, label in enumerate(labels)
    },
}
json.dump(result, sys.stdout)

"""What `offdiag eval --json` reports for one tagger, by seqeval."""

import json
import sys

from seqeval.metrics import accuracy_score, classification_report

with open(sys.argv[1], encoding="utf-8") as file:
    if sys.argv[1].endswith(".jsonl"):
        pairs = [(row["gold"], row["predicted"]) for row in map(json.loads, file)]
    else:
        sentences = (block.split() for block in file.read().strip().split("\n\n"))
        pairs = [(cells[1::3], cells[2::3]) for cells in sentences]
gold, predicted = map(list, zip(*pairs))

report = classification_report(gold, predicted, output_dict=True, zero_division=0)
scores = {
    name: {
        "precision": row["precision"],
        "recall": row["recall"],
        "f1": row["f1-score"],
        "support": int(row["support"]),
    }
    for name, row in report.items()
}
metrics = {key: scores["micro avg"][key] for key in ("precision", "recall", "f1")}
metrics |= {"macro_f1": scores["macro avg"]["f1"], "token_accuracy": accuracy_score(gold, predicted)}
json.dump({"metrics": metrics, "labels": {name: row for name, row in scores.items() if " avg" not in name}}, sys.stdout)

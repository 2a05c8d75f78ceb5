"""What `offdiag eval --json` reports for one aligner, by NLTK, over the links of the whole corpus."""

import json
import sys

from nltk.metrics import precision, recall
from nltk.translate.metrics import alignment_error_rate

sure, possible, predicted = set(), set(), set()
with open(sys.argv[1], encoding="utf-8") as file:
    next(file)
    for row, line in enumerate(file):
        gold, prediction = line.split("\t")[2:]
        sure.update((row, link) for link in gold.split() if "-" in link)
        possible.update((row, link) for link in gold.replace("?", "-").split())
        predicted.update((row, link) for link in prediction.split())

metrics = {
    "precision": precision(possible, predicted),
    "recall": recall(sure, predicted),
    "aer": alignment_error_rate(sure, predicted, possible),
}
json.dump({"metrics": metrics}, sys.stdout)

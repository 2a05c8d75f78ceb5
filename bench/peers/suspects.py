"""Times cleanlab's `find_label_issues` alone, on arrays already in memory, and prints what confident learning flags."""

import json
import sys
import time

import polars as pl
from cleanlab.filter import find_label_issues


def seconds(gold, scores, **options):
    start = time.perf_counter()
    find_label_issues(gold, scores, return_indices_ranked_by="normalized_margin", **options)
    return time.perf_counter() - start


if __name__ == "__main__":
    table = pl.read_csv(sys.argv[1])
    score_columns = [name for name in table.columns if name.startswith("prob_")]
    labels = pl.Enum([name.removeprefix("prob_") for name in score_columns])
    gold = table["gold"].cast(labels).to_physical().to_numpy().astype(int)
    scores = table.select(score_columns).to_numpy(order="c")

    # Its default starts a process per core, which is seldom the quicker.
    best = min(seconds(gold, scores), *(seconds(gold, scores, n_jobs=1) for _ in range(2)))
    flagged = find_label_issues(gold, scores, filter_by="confident_learning", n_jobs=1)
    json.dump({"seconds": best, "flagged": table["id"].filter(flagged).to_list()}, sys.stdout)

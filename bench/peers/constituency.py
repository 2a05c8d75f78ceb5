"""Labelled brackets by NLTK's trees, for files with no traces, punctuation or function tags to remove."""

import json
import sys
from collections import Counter

from nltk import Tree


def collect(tree, brackets, tags):
    start = len(tags)
    if isinstance(tree[0], str):
        tags.append(tree.label())
        return
    for child in tree:
        collect(child, brackets, tags)
    if tree.label() != "TOP":
        brackets[tree.label(), start, len(tags)] += 1


def read(line):
    brackets, tags = Counter(), []
    collect(Tree.fromstring(line), brackets, tags)
    return brackets, tags


totals = Counter()
with open(sys.argv[1], encoding="utf-8") as gold_file, open(sys.argv[2], encoding="utf-8") as parse_file:
    for (gold, gold_tags), (parse, tags) in zip(map(read, gold_file), map(read, parse_file)):
        totals.update(
            sentences=1, exact=int(gold == parse), words=len(tags), tagged=sum(map(str.__eq__, gold_tags, tags))
        )
        totals.update(matched=(gold & parse).total(), gold=gold.total(), predicted=parse.total())

metrics = {
    "precision": totals["matched"] / totals["predicted"],
    "recall": totals["matched"] / totals["gold"],
    "exact_match": totals["exact"] / totals["sentences"],
    "tagging_accuracy": totals["tagged"] / totals["words"],
}
json.dump({"metrics": metrics}, sys.stdout)

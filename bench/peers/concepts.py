"""Leacock-Chodorow over an OBO file with one root, by NetworkX. It reads nothing but ids and is-a links."""

import json
import math
import sys
from functools import cache
from statistics import fmean

import networkx

graph = networkx.DiGraph()
with open(sys.argv[1]) as lines:
    for line in lines:
        if line.startswith("id: "):
            child = line.split()[1]
        elif line.startswith("is_a: "):
            graph.add_edge(child, line.split()[1])
span = 2 * networkx.dag_longest_path_length(graph)


@cache
def ancestors(term):
    return networkx.single_source_shortest_path_length(graph, term)


def similarity(first, second):
    one, other = ancestors(first), ancestors(second)
    return -math.log((min(one[top] + other[top] for top in one.keys() & other.keys()) + 1) / span)


means, best_matches = [], []
with open(sys.argv[2]) as lines:
    for example in map(json.loads, lines):
        predicted = set(example["predicted"])
        rows = [[similarity(gold, other) for other in predicted] for gold in set(example["gold"])]
        means.append(fmean(map(fmean, rows)))
        best_matches.append((fmean(map(max, rows)) + fmean(map(max, zip(*rows)))) / 2)
print(json.dumps({"metrics": {"lch_mean": fmean(means), "lch_best_match": fmean(best_matches)}}))

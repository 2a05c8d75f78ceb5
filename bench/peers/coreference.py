"""MUC, B-cubed, CEAF-e and LEA for two CoNLL-2012 files, with SciPy's assignment.

conda-forge has no coreference scorer.
"""

import json
import sys
from collections import Counter, defaultdict

import numpy as np
from scipy.optimize import linear_sum_assignment


def documents(path):
    """Each document as a mapping from a mention's first and last line to its entity."""
    with open(path, encoding="utf-8") as file:
        for number, line in enumerate(file):
            if line.startswith("#begin"):
                entity_of, opened = {}, defaultdict(list)
            elif line.startswith("#end"):
                yield entity_of
            elif line.strip() and not line.endswith("-\n"):
                for bracket in line.split()[-1].split("|"):
                    entity = bracket.strip("()")
                    if bracket.startswith("("):
                        opened[entity].append(number)
                    if bracket.endswith(")"):
                        entity_of[opened[entity].pop(), number] = entity


def links(size):
    return size * (size - 1) / 2


def recalls(sizes, other_sizes, shared):
    """The numerator and denominator of each recall. With the sides swapped, they are those of precision."""
    parts = [(count, sizes[own], other_sizes[other]) for (own, other), count in shared.items()]
    lea = sum(size * links(count) / links(size) if size > 1 else other == 1 for count, size, other in parts)
    return {
        "muc": (sum(count - 1 for count, _, _ in parts), sizes.total() - len(sizes)),
        "b3": (sum(count**2 / size for count, size, _ in parts), sizes.total()),
        "lea": (lea, sizes.total()),
    }


def best_similarity(gold_sizes, sizes, shared):
    rows, columns = ({entity: index for index, entity in enumerate(side)} for side in (gold_sizes, sizes))
    similarity = np.zeros((len(rows), len(columns)))
    for (gold, entity), count in shared.items():
        similarity[rows[gold], columns[entity]] = 2 * count / (gold_sizes[gold] + sizes[entity])
    return similarity[linear_sum_assignment(similarity, maximize=True)].sum()


totals = defaultdict(lambda: np.zeros(2))
for key, response in zip(documents(sys.argv[1]), documents(sys.argv[2])):
    gold_sizes, sizes = Counter(key.values()), Counter(response.values())
    shared = Counter((entity, response[mention]) for mention, entity in key.items() if mention in response)
    swapped = {pair[::-1]: count for pair, count in shared.items()}
    best = best_similarity(gold_sizes, sizes, shared)
    for aspect, sides in (("recall", (gold_sizes, sizes, shared)), ("precision", (sizes, gold_sizes, swapped))):
        for name, fraction in (recalls(*sides) | {"ceafe": (best, len(sides[0]))}).items():
            totals[f"{name}_{aspect}"] += fraction

json.dump({"metrics": {name: part / whole for name, (part, whole) in totals.items()}}, sys.stdout)

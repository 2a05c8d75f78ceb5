"""Twenty topics by scikit-learn's or gensim's LDA, and the NPMI of any tool's keywords.

    topics.py sklearn|gensim FILE    prints the seconds that the fit alone took, and the topics' first ten words
    topics.py npmi FILE KEYWORDS     prints the mean NPMI of a JSON list of lists of words
"""

import csv
import itertools
import json
import math
import sys
import time

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

TOPICS = 20

job, path = sys.argv[1:3]
with open(path, encoding="utf8") as file:
    texts = [row["text"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def npmi(keywords):
    vectorizer = CountVectorizer(token_pattern=r"[^\W_]+(?:'[^\W_]+)*", binary=True)
    present = vectorizer.fit_transform(texts).tocsc()
    holders = {word: set(present[:, vectorizer.vocabulary_[word]].indices) for words in keywords for word in words}

    def pair(a, b):
        both = len(holders[a] & holders[b]) / len(texts)
        apart = len(holders[a]) * len(holders[b]) / len(texts) ** 2
        return math.log(both / apart) / -math.log(both) if both else -1

    return np.mean([pair(a, b) for words in keywords for a, b in itertools.combinations(words, 2)])


def fit():
    pattern = r"(?<![\w'])[^\W\d_]{3,}(?![\w'])"
    vectorizer = CountVectorizer(token_pattern=pattern, stop_words="english", min_df=5, max_df=0.5)
    counts = vectorizer.fit_transform(texts)
    if job == "sklearn":
        from sklearn.decomposition import LatentDirichletAllocation

        start = time.perf_counter()
        phi = LatentDirichletAllocation(TOPICS, random_state=0).fit(counts).components_
    else:
        from gensim.matutils import Sparse2Corpus
        from gensim.models import LdaModel

        corpus = list(Sparse2Corpus(counts, documents_columns=False))
        start = time.perf_counter()
        phi = LdaModel(corpus, TOPICS, passes=10, random_state=0).get_topics()
    seconds = time.perf_counter() - start
    words = vectorizer.get_feature_names_out()
    return {"seconds": seconds, "keywords": [list(words[np.argsort(-topic)[:10]]) for topic in phi]}


json.dump(npmi(json.loads(sys.argv[3])) if job == "npmi" else fit(), sys.stdout)

"""Trains a TF-IDF centroid per label on one folder of documents, and scores another.

With --counts it scores as Offdiag does: raw counts, against centroids that carry the inverse frequencies.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize


def read(folder):
    files = sorted(Path(folder).glob("*/*"))
    return [file.read_text(errors="replace") for file in files], np.array([file.parent.name for file in files])


train_texts, train_gold = read(sys.argv[1])
test_texts, test_gold = read(sys.argv[2])
vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english")
trained = vectorizer.fit_transform(train_texts)
labels = np.unique(train_gold)
centroids = normalize(np.vstack([np.asarray(trained[train_gold == label].mean(axis=0)) for label in labels]))
if "--counts" in sys.argv:
    counts = CountVectorizer(vocabulary=vectorizer.vocabulary_).transform(test_texts)
    scores = counts @ normalize(centroids * vectorizer.idf_).T
else:
    scores = vectorizer.transform(test_texts) @ centroids.T
print(json.dumps({"examples": len(test_texts), "accuracy": float(np.mean(labels[scores.argmax(axis=1)] == test_gold))}))

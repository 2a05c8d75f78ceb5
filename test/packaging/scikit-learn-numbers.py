"""Runs train.py in the working directory, then prints scikit-learn's metrics and explanations for its two models."""

import json
import runpy

from sklearn import metrics

recipe = runpy.run_path("train.py")
test = recipe["test"]


def numbers(pipeline, inputs):
    predicted, probabilities = pipeline.predict(inputs), pipeline.predict_proba(inputs)
    binary = len(pipeline.classes_) == 2
    first = pipeline[0].transform(inputs[:1]).toarray()[0]
    names = pipeline[0].get_feature_names_out()
    return {
        "metrics": {
            "accuracy": metrics.accuracy_score(test.label, predicted),
            "macro_f1": metrics.f1_score(test.label, predicted, average="macro"),
            "mcc": metrics.matthews_corrcoef(test.label, predicted),
            "log_loss": metrics.log_loss(test.label, probabilities),
            "roc_auc": metrics.roc_auc_score(
                test.label, probabilities[:, 1] if binary else probabilities, multi_class="ovr"
            ),
        },
        "id": test.id[0],
        "label": pipeline.classes_[-1],
        "explanation": {
            "score": probabilities[0, -1],
            "contributions": {names[at]: first[at] * pipeline[-1].coef_[-1, at] for at in first.nonzero()[0]},
        },
    }


custom_inputs = test.text.map(recipe["extract"])
print(json.dumps({"tfidf": numbers(recipe["tfidf"], test.text), "custom": numbers(recipe["custom"], custom_inputs)}))

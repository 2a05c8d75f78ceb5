"""What `offdiag eval --json` reports for one regression model, by Polars, scikit-learn and SciPy."""

import json
import sys

import polars as pl
from scipy import stats
from sklearn import metrics

table = pl.scan_csv(sys.argv[1]).select("gold", "prediction").collect()
gold, predicted = table["gold"].to_numpy(), table["prediction"].to_numpy()
result = {
    "mae": metrics.mean_absolute_error(gold, predicted),
    "rmse": metrics.root_mean_squared_error(gold, predicted),
    "r2": metrics.r2_score(gold, predicted),
    "pearson": stats.pearsonr(gold, predicted).statistic,
    "spearman": stats.spearmanr(gold, predicted).statistic,
}
json.dump({"metrics": result}, sys.stdout)

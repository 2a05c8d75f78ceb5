"""What `offdiag eval --json` reports for one dependency parser, by the CoNLL 2018 script as UD now keeps it."""

import json
import sys

from udtools.udeval import evaluate, load_conllu_file

scores = evaluate(*map(load_conllu_file, sys.argv[1:3]))
json.dump({"metrics": {name.lower(): scores[name].f1 for name in ("LAS", "UAS", "UPOS")}}, sys.stdout)

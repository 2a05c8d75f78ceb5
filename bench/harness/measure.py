"""Runs a command, and prints its output, time and peak memory as JSON. Node cannot ask for a child's peak memory."""

import json
import resource
import subprocess
import sys
import time

start = time.perf_counter()
result = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, encoding="utf-8")
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
json.dump({"seconds": seconds, "megabytes": peak / 1e6, "stdout": result.stdout}, sys.stdout)
sys.exit(result.returncode)

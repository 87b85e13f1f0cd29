"""Time each piece of work beside its peer, and print the rows of docs/speed.md.

python -m benchmarks CORPUS SEMEVAL2013
"""

import argparse
import subprocess
import sys

from benchmarks.race import HEADER

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("corpus", help="some millions of words of English")
parser.add_argument("semeval2013", help="the folder of the Task 13 test set")
options = parser.parse_args()

print(HEADER, flush=True)
# A process each, so that no benchmark inherits another's threads or memory.
for name, *arguments in [
    ("encoder", options.semeval2013),
    ("kernels", options.corpus),
    ("writing",),
]:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)

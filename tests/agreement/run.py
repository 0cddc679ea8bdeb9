"""Compare the product with the real frameworks on generated workspaces and on the examples.

The framework must fail if and only if we report an error, and where it loads, its effective values
must equal ours. Each workspace on which the two disagree is kept under build/agreement/.

To add a kind of file, write two modules in this folder. They are found by their names.

kind_NAME.py    sets `KIND = Kind(...)`; contract.py describes each field. `kind_ll_loop.py` is `ll-loop`.
oracle_NAME.py  runs under the framework's own interpreter. It imports the framework, and then calls
                `forking.serve(judge)`. `judge(root)` runs in a fresh fork for each workspace, and returns
                `{"failures": {file: message}, ...}` with whatever else the kind's `values` and `exceptions` read.

Further modules of a kind end in its name too, as generator_lllm.py does.
"""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

import samples  # noqa: E402
from comparison import Tally, compare, run_trial  # noqa: E402
from environments import BUILD, REPOSITORY, Oracle, interpreter_for  # noqa: E402

KINDS = {path.parent.name.replace("_", "-"): f"{path.parent.name}.kind" for path in sorted(HERE.glob("*/kind.py"))}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)}; all by default")
    parser.add_argument("--count", type=int, default=100, help="generated workspaces for each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="just the workspaces of these numbers")
    parser.add_argument("--folder", type=Path, nargs="+", help="just these workspaces; their Python is imported")
    parser.add_argument("--venvs", type=Path, help="a folder of ready environments, used as they are")
    given = parser.parse_args()
    given.kinds = [name for text in given.kinds for name in text.split(",")] or list(KINDS)
    if unknown := [name for name in given.kinds if name not in KINDS]:
        parser.error(f"no such kind: {', '.join(unknown)}")
    return given


def samples_for(kind, given):
    if given.folder:
        return map(samples.from_folder, given.folder)
    generated = (samples.generated(kind, given.seed, number) for number in given.only or range(given.count))
    return generated if given.only else [*samples.examples(kind), *generated]


def run_kind(name, given, python, scratch):
    kind = importlib.import_module(KINDS[name]).KIND
    manual = (REPOSITORY / "docs" / "agreement.md").read_text(encoding="utf-8")
    if unlisted := [one.name for one in kind.exceptions if f"`{one.name}`" not in manual]:
        raise SystemExit(f"docs/agreement.md gives no reason for {', '.join(unlisted)}.")
    script = HERE / KINDS[name].removesuffix(".kind") / "oracle.py"
    tally = Tally(name, kind, BUILD / "agreement" / name)
    with Oracle(python, script) as oracle:
        for sample in samples_for(kind, given):
            with run_trial(sample, oracle, scratch) as trial:
                tally.add(trial, compare(kind, trial))
    print(tally.summary(), flush=True)
    return tally.passes


def main():
    given = arguments()
    pythons = {name: interpreter_for(importlib.import_module(KINDS[name]).KIND, given.venvs) for name in given.kinds}
    with tempfile.TemporaryDirectory() as folder:
        # Both sides read the home folder and this variable, which differ by machine.
        scratch = Path(folder).resolve()
        (scratch / "home").mkdir()
        os.environ["HOME"] = str(scratch / "home")
        os.environ.pop("LLLM_CONFIG", None)
        passes = [run_kind(name, given, python, scratch) for name, python in pythons.items()]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())

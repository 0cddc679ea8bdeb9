"""Compare the product with the real frameworks on generated workspaces and on the examples.

The framework must fail if and only if we report an error, and where it loads, its effective values
must equal ours. Each workspace on which the two disagree is kept under build/agreement/.

To add a kind of file, add a package beside this script. The folder `ll_loop` is the kind `ll-loop`.

kind.py       sets `KIND = Kind(...)`; contract.py describes each field. To compare several releases with one
              generator and oracle, it sets `KINDS = {name: Kind(...), ...}` instead.
generator.py  makes valid workspaces.
mistakes.py   makes the mistakes that only this kind of file can have.
oracle.py     runs under the framework's own interpreter, and imports nothing from the harness. Its
              `run_framework(root)` runs in a fresh fork for each workspace, and returns a report:
              `{"failures": {file: exception}, ...}`, with whatever else kind.py reads.

A seed stands for the same workspaces only while the calls to `random` keep their order, and
docs/agreement.md quotes one. After a change to that order, measure its figures again.
"""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

# For tests/support. It goes last, as tests/ has folders with the same names as the kinds.
sys.path.append(str(Path(__file__).resolve().parents[1]))

import samples
from comparison import compare, run_trial
from environments import BUILD, HARNESS, REPOSITORY, Oracle, interpreter_for
from tally import Tally


def main():
    """Runs each kind that the command line names, and returns the exit status."""
    kinds, folders = import_kinds()
    arguments = _parse_arguments(list(kinds))
    pythons = {name: interpreter_for(kinds[name], arguments.venvs) for name in arguments.kinds}
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        # Both sides read the home folder and this variable, which differ by machine.
        (scratch / "home").mkdir()
        os.environ["HOME"] = str(scratch / "home")
        os.environ.pop("LLLM_CONFIG", None)
        for name, python in pythons.items():
            with Oracle(python, folders[name] / "oracle.py") as oracle:
                tally = _run_kind(name, kinds[name], arguments, oracle, scratch)
            print(tally.summary(), flush=True)
            if not tally.passes:
                status = 1
    return status


def _parse_arguments(kind_names):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(kind_names)}; all by default")
    parser.add_argument("--count", type=int, default=100, help="generated workspaces for each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="just the workspaces of these numbers")
    parser.add_argument("--folder", type=Path, nargs="+", help="just these workspaces; their Python is imported")
    parser.add_argument("--venvs", type=Path, help="a folder of ready environments, used as they are")
    arguments = parser.parse_args()

    names = []
    for text in arguments.kinds:
        names.extend(text.split(","))
    unknown = [name for name in names if name not in kind_names]
    if unknown:
        parser.error(f"no such kind: {', '.join(unknown)}")
    arguments.kinds = names or kind_names
    return arguments


def import_kinds():
    """Each kind by its name, and the folder of each."""
    kinds = {}
    folders = {}
    for path in sorted(HARNESS.glob("*/kind.py")):
        folder = path.parent
        module = importlib.import_module(f"{folder.name}.kind")
        found = getattr(module, "KINDS", None) or {folder.name.replace("_", "-"): module.KIND}
        kinds |= found
        folders |= dict.fromkeys(found, folder)
    return kinds, folders


def _run_kind(name, kind, arguments, oracle, scratch):
    """Compares each of a kind's workspaces, and returns their `Tally`."""
    _require_documented_exceptions(kind)
    tally = Tally(name, kind, BUILD / "agreement" / name)
    for sample in _samples_for(kind, arguments):
        with run_trial(sample, oracle, scratch) as trial:
            tally.add(trial, compare(kind, trial))
    return tally


def _require_documented_exceptions(kind):
    manual = (REPOSITORY / "docs" / "agreement.md").read_text(encoding="utf-8")
    unlisted = [exception.name for exception in kind.exceptions if f"`{exception.name}`" not in manual]
    if unlisted:
        raise SystemExit(f"docs/agreement.md gives no reason for {', '.join(unlisted)}.")


def _samples_for(kind, arguments):
    """Yields the workspaces that the command line asks for."""
    if arguments.folder:
        for folder in arguments.folder:
            yield samples.from_folder(folder)
        return
    if not arguments.only:
        yield from samples.examples(kind)
    for number in arguments.only or range(arguments.count):
        yield samples.generated(kind, arguments.seed, number)


if __name__ == "__main__":
    sys.exit(main())

"""little-loops loop YAML."""

import re

from contract import Chosen, Kind

from agent_config_ls.frameworks.little_loops.loops.locate.built_ins import ELIDED
from agent_config_ls.model.analysis import Unavailable

from .generator import generate
from .mistakes import SLIPS

_NOT_A_LOOP = re.compile(r"ValueError: FSM file missing required fields")


def values(trial):
    for file, resolved in trial.report["resolved"].items():
        try:
            yield file, resolved, trial.project.effective(file)
        except Unavailable as reason:
            yield file, resolved, str(reason)


def _is_base_or_library(trial, failure):
    """A library has no `initial`, so whatever stops it first as a loop is beside the point."""
    text, is_in_lib = trial.files[failure.file], "/lib/" in failure.file
    if is_in_lib and "fragments" in text and "initial" not in text:
        return True
    is_part = failure.file in trial.report["parents"] or ("initial, states" in failure.message and "fragments" in text)
    return (is_in_lib or is_part) and _NOT_A_LOOP.match(failure.message)


KIND = Kind(
    venv="ll",
    requirements=("little-loops==1.167.0",),
    generate=generate,
    is_config=lambda name: name.startswith(".loops/") and name.endswith(".yaml"),
    values=values,
    slips=SLIPS,
    examples=("little-loops", "little-loops-mistakes"),
    exceptions=(
        Chosen("base-or-library", failure=_is_base_or_library),
        Chosen(
            "built-in-text",
            difference=lambda trial, difference: difference.ours == ELIDED and isinstance(difference.theirs, str),
        ),
    ),
)

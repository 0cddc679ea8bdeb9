"""What is compared for a little-loops loop, and the known exceptions."""

import yaml
from contract import Kind, KnownException, ValuePair

from agent_config_ls.frameworks.little_loops.loops.locate.built_ins import ELIDED
from agent_config_ls.model.analysis import Unavailable

from .generator import generate
from .lint_warnings import warning_pairs
from .mistakes import MISTAKES

_MISSING_FIELDS = "ValueError: FSM file missing required fields"


def _value_pairs(trial):
    """Yields each loop that was resolved, and its warnings. Where we have no effective loop, ours is the reason why."""
    for file, theirs in trial.report["resolved"].items():
        try:
            ours = trial.project.effective(file)
        except Unavailable as reason:
            ours = str(reason)
        yield ValuePair(file, theirs, ours)
    yield from warning_pairs(trial)


def _is_unused_library(trial, failure):
    """Whether a file that no loop imports holds only fragments, and fails only by not being a loop."""
    if not failure.message.startswith(_MISSING_FIELDS):
        return False
    return list(yaml.safe_load(trial.files[failure.file])) == ["fragments"]


def _is_built_in_text(trial, difference):
    """Whether the value is a text that our index of the built-in loops leaves out."""
    return difference.ours == ELIDED and isinstance(difference.theirs, str)


KIND = Kind(
    venv="ll",
    requirements=("little-loops==1.167.0",),
    generate=generate,
    is_config=lambda name: name.startswith(".loops/") and name.endswith(".yaml"),
    value_pairs=_value_pairs,
    mistakes=MISTAKES,
    examples=("little-loops", "little-loops-mistakes"),
    exceptions=(
        KnownException("unused-library", allows_failure=_is_unused_library),
        KnownException("built-in-text", allows_difference=_is_built_in_text),
    ),
)

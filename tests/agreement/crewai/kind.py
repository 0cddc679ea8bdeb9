"""What is compared for a CrewAI project under each release, and the known exceptions."""

import functools
from collections import defaultdict

from contract import Kind, KnownException, ValuePair

from agent_config_ls.model.findings import ERROR

from .class_mistakes import CLASS_MISTAKES
from .entry_mistakes import ENTRY_MISTAKES
from .generator import generate
from .input_mistakes import INPUT_MISTAKES
from .releases import NEWEST, RELEASES
from .writing import edits_the_plan
from .writing_main import REQUEST_FILE

MISTAKES = tuple(edits_the_plan(edit) for edit in (*ENTRY_MISTAKES, *CLASS_MISTAKES, *INPUT_MISTAKES))

# CrewAI leaves pydantic open, and pydantic decides which values are coerced.
_PYDANTIC = {"1.15.30": "2.12.5", "1.6.1": "2.14.4", "0.102.0": "2.14.4"}
_EXAMPLES = ()


def _value_pairs(trial):
    """Yields the settings of each entry that was built, and each crew's run order, if the project ran to its end."""
    if trial.report["failures"]:
        return
    for (file, key), theirs in _agreed(trial.report["entries"], ("file", "key"), "settings").items():
        ours = trial.project.effective(file, key)
        yield ValuePair(f"{file} {key}", theirs, {name: ours.get(name) for name in theirs})
    for (file,), theirs in _agreed(trial.report["crews"], ("file",), "order").items():
        # A file has one graph, so one with several crews has no single order.
        if trial.files[file].count("@CrewBase") == 1:
            ours = list(trial.project.analysis(file).graph().nodes)
            yield ValuePair(f"{file} order", theirs, ours)


def _agreed(records, place_keys, value_key):
    """The value of each place on which its records agree. Two classes may build one entry with different arguments."""
    values = defaultdict(list)
    for record in records:
        place = tuple(record[key] for key in place_keys)
        values[place].append(record[value_key])
    return {place: found[0] for place, found in values.items() if found.count(found[0]) == len(found)}


def _inputs_read_at_run_time(trial, failure):
    """Whether a placeholder found no input, where the inputs are read from a file as the project runs."""
    if any(finding.severity == ERROR for finding in trial.findings):
        return False
    if REQUEST_FILE not in trial.files:
        return False
    # `str.format` looks up the first key of a JSON object too, which no input is meant to fill.
    missing = trial.report["missing_input"]
    return missing is not None and not missing.startswith('"')


def _kind_for(release):
    examples = ()
    if release == NEWEST:
        examples = _EXAMPLES
    return Kind(
        venv=release.kind,
        requirements=(f"crewai=={release.version}", f"pydantic=={_PYDANTIC[release.version]}", "pyyaml==6.0.5"),
        generate=functools.partial(generate, release),
        is_config=lambda name: name.endswith((".yaml", ".yml")),
        value_pairs=_value_pairs,
        mistakes=MISTAKES,
        examples=examples,
        exceptions=(KnownException("inputs-read-at-run-time", allows_failure=_inputs_read_at_run_time),),
        precompile=False,
    )


KINDS = {release.kind: _kind_for(release) for release in RELEASES}

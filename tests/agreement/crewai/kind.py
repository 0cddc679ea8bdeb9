"""What is compared for a CrewAI project under each release, and the known exceptions."""

import functools
from collections import defaultdict

from contract import Kind, KnownException, ValuePair
from planned_files import edits_the_plan

from agent_config_ls.model.findings import ERROR

from .class_mistakes import CLASS_MISTAKES
from .entry_mistakes import ENTRY_MISTAKES
from .generator import generate
from .input_mistakes import INPUT_MISTAKES
from .releases import NEWEST, RELEASES
from .writing_main import REQUEST_FILE

MISTAKES = tuple(edits_the_plan(edit) for edit in (*ENTRY_MISTAKES, *CLASS_MISTAKES, *INPUT_MISTAKES))

# CrewAI leaves pydantic open, and pydantic decides which values are coerced.
_PYDANTIC = {"1.15.30": "2.12.5", "1.6.1": "2.14.4", "0.102.0": "2.14.4"}
_EXAMPLES = ("crewai", "crewai-mistakes")


def _value_pairs(trial):
    """Yields the settings of each entry that was built, and each crew's run order, if the project ran to its end."""
    if trial.report["failures"]:
        return
    for (file, key), theirs in _settings_by_entry(trial.report["entries"]).items():
        ours = trial.project.effective(file, key)
        yield ValuePair(f"{file} {key}", theirs, {name: ours.get(name) for name in theirs})
    for crew in trial.report["crews"]:
        yield ValuePair(f"{crew['method']} order", crew["order"], _run_order(trial, crew))


def _settings_by_entry(entries):
    """The settings by file and key. An entry that two calls build differently has no one value, and is left out."""
    builds = defaultdict(list)
    for entry in entries:
        builds[entry["file"], entry["key"]].append(entry["settings"])
    return {place: found[0] for place, found in builds.items() if found.count(found[0]) == len(found)}


def _run_order(trial, crew):
    """A crew's tasks in our graph. In a graph of several crews, each node's name starts with its crew's method."""
    nodes = list(trial.project.analysis(crew["file"]).graph().nodes)
    prefix = f"{crew['method']}: "
    own_nodes = [node.removeprefix(prefix) for node in nodes if node.startswith(prefix)]
    return own_nodes or nodes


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

"""What is compared for a JSON crew."""

from contract import ABSENT, Kind, ValuePair
from planned_files import edits_the_plan

from .exceptions import EXCEPTIONS
from .file_mistakes import FILE_MISTAKES
from .generator import VERSION, generate
from .input_mistakes import INPUT_MISTAKES
from .key_mistakes import KEY_MISTAKES
from .reference_mistakes import REFERENCE_MISTAKES
from .shape_mistakes import SHAPE_MISTAKES
from .tool_mistakes import TOOL_MISTAKES

_EDITS = (*KEY_MISTAKES, *SHAPE_MISTAKES, *REFERENCE_MISTAKES, *TOOL_MISTAKES, *INPUT_MISTAKES)
MISTAKES = FILE_MISTAKES + tuple(edits_the_plan(edit) for edit in _EDITS)

_MODEL_KEYS = ("llm", "function_calling_llm", "manager_llm", "planning_llm", "chat_llm")


def _value_pairs(trial):
    """Yields the settings of the crew and of each task and agent, and the inputs, if the crew ran to its end."""
    if trial.report["failures"]:
        return
    built = trial.report["built"]
    crew = trial.project.effective(trial.report["crew_file"])
    yield _pair("crew", built["crew"], crew)
    yield ValuePair("inputs", built["inputs"] or {}, crew.get("inputs") or {})
    yield from _task_pairs(built["tasks"], crew["tasks"])
    yield from _agent_pairs(trial, built, crew)


def _task_pairs(their_tasks, our_tasks):
    yield ValuePair("number of tasks", len(their_tasks), len(our_tasks))
    for index, (theirs, ours) in enumerate(zip(their_tasks, our_tasks, strict=False)):
        pair = _pair(f"task {index}", theirs, ours)
        # With no `context` a task reads all earlier tasks, and with null it reads none.
        pair.theirs["context"] = theirs.get("context", ABSENT)
        pair.ours["context"] = ours.get("context", ABSENT)
        yield pair


def _agent_pairs(trial, built, crew):
    """Yields each agent's settings twice: as its own file shows them, and as the crew's does."""
    yield ValuePair("agents", list(dict.fromkeys(built["listed"])), list(crew["agents"]))
    shown_in_the_crew = dict(crew["agents"])
    if built["manager"]:
        shown_in_the_crew |= crew["manager_agent"]
    for name, theirs in built["agents"].items():
        file = built["files"][name]
        yield _pair(file, theirs, trial.project.effective(file))
        yield _pair(f"agent {name}", theirs, shown_in_the_crew.get(name, {}))


def _pair(label, theirs, effective):
    """Their settings beside our values for the same keys. Of a model, only the name is compared."""
    ours = {key: effective.get(key) for key in theirs}
    for key in _MODEL_KEYS:
        model = ours.get(key)
        if isinstance(model, dict):
            ours[key] = model.get("model") or model.get("model_name") or model.get("deployment_name")
    return ValuePair(label, dict(theirs), ours)


KIND = Kind(
    # The classic crews never import `crewai_tools`, so adding it to their environment changes nothing for them.
    venv="crewai",
    requirements=(f"crewai=={VERSION}", f"crewai-tools=={VERSION}", "pydantic==2.12.5", "pyyaml==6.0.5"),
    generate=generate,
    is_config=lambda name: name.endswith((".json", ".jsonc")),
    value_pairs=_value_pairs,
    mistakes=MISTAKES,
    exceptions=EXCEPTIONS,
    examples=("crewai-json", "crewai-json-mistakes"),
    precompile=False,
)

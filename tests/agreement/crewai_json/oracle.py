"""Runs a JSON crew with the real CrewAI, in the steps that `crewai run` takes at a terminal. Models are fakes."""

import builtins
import enum
import gc
import importlib
import json
import logging
import os
import sys
import time
import types
import warnings
from pathlib import Path

# CrewAI reads these as it is imported.
os.environ.update(
    ANONYMIZED_TELEMETRY="false",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TESTING="true",
    CREWAI_TRACING_ENABLED="false",
    OPENAI_API_KEY="unused",
    OTEL_SDK_DISABLED="true",
    SERPER_API_KEY="unused",
)
# Compiling just what is imported takes a fraction of the time that the whole environment would.
sys.dont_write_bytecode = False

import crewai  # noqa: E402
import crewai_tools  # noqa: E402
from crewai import LLM, Agent, BaseLLM, Crew, Task  # noqa: E402
from crewai.llms.providers.openai.completion import OpenAICompletion  # noqa: E402
from crewai.project import crew_loader, json_loader  # noqa: E402
from crewai.utilities.converter import Converter  # noqa: E402
from crewai_cli import run_crew  # noqa: E402

_MODEL_KEYS = {"llm", "function_calling_llm", "manager_llm", "planning_llm", "chat_llm"}
# Fields that hold the state of a run or a constant, and those that are compared in another form.
_LEFT_OUT = (
    json_loader._AGENT_RUNTIME_FIELDS
    | json_loader._TASK_RUNTIME_FIELDS
    | json_loader._CREW_RUNTIME_FIELDS
    | _MODEL_KEYS
    | {"entity_type", "agent_executor", "agent", "context", "manager_agent"}
)
_VENDORS_WITH_AN_SDK = {"anthropic", "claude", "azure", "azure_openai", "google", "gemini", "bedrock", "snowflake"}
_PROGRAM_EVENTS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"}
_ANSWERS = {"summary": "READY: I am ready to execute the task.", "valid": True, "list_of_plans_per_task": []}

# Each model that was built, with the name that it was asked for. A vendor's class drops the name's prefix.
_models = []


def run_framework(root):
    """The report on a project: its crew file, its failure if any, and the settings of what was built."""
    # The harness turned this off again, and CrewAI imports more as it runs.
    sys.dont_write_bytecode = False
    sys.addaudithook(_refuse_programs)
    os.environ["CREWAI_STORAGE_DIR"] = str(root / ".storage")
    sys.path.insert(0, str(root))
    report = {"failures": {}, "crew_file": None}
    try:
        crew_path = run_crew.configured_project_json_crew() or _unconfigured_crew(root)
        report["crew_file"] = _relative(crew_path)
        _run(crew_path, report)
    except Exception as error:
        report["failures"][report["crew_file"] or "pyproject.toml"] = error
        report["missing_module"] = _missing_module(error)
        if "Unknown tool" in str(error):
            report["shipped_tools"] = crewai_tools.__all__
    return report


def _unconfigured_crew(root):
    """The crew file of a project that has no `definition`: the topmost JSON file with `crew` in its name."""
    return min(root.rglob("*crew*.json*"), key=lambda path: (len(path.parts), path))


def _run(crew_path, report):
    """Loads the crew, records its settings while the placeholders are still as written, and kicks it off."""
    # These are the two halves of `load_crew`. Only the first knows each agent's name and file.
    project = json_loader.load_json_crew_project(crew_path)
    crew, defaults = crew_loader._load_crew_project(project, project_root=crew_path.parent)
    report["built"] = _what_was_built(project, crew) | {"inputs": defaults}
    run_crew._prepare_json_crew_for_tui(crew)
    inputs = run_crew._resolve_crew_inputs(crew, defaults, None, interactive=True)
    crew.kickoff(inputs=inputs)


def _what_was_built(project, crew):
    """The settings of the crew, of its tasks, and of each agent that has a file, with that file."""
    agents = dict(zip(project.agent_names, crew.agents, strict=False))
    manager = project.definition.get("manager_agent")
    if isinstance(manager, str):
        agents[manager] = crew.manager_agent
    else:
        manager = None
    return {
        "crew": _settings_of(crew, Crew) | _model_names(crew, project.definition),
        "tasks": [_task_settings(task, agents) for task in crew.tasks],
        "agents": {name: _agent_settings(agent, project.agents[name].definition) for name, agent in agents.items()},
        "files": {name: _relative(project.agents[name].path) for name in agents},
        "listed": project.agent_names,
        "manager": manager,
    }


def _agent_settings(agent, definition):
    written = definition | (definition.get("settings") or {})
    settings = _settings_of(agent, Agent) | _model_names(agent, written)
    # CrewAI replaces a boolean here with an object, or with None.
    settings.pop("memory", None)
    return settings


def _task_settings(task, agents):
    """A task's scalar fields, with its agent and its context as names. A context that is not written is left out."""
    settings = _settings_of(task, Task)
    settings["agent"] = next((name for name, agent in agents.items() if agent is task.agent), None)
    if task.context is None:
        settings["context"] = None
    elif isinstance(task.context, list):
        settings["context"] = [earlier.name for earlier in task.context]
    return settings


def _settings_of(built, base_class):
    """The scalar values of the fields that CrewAI's own class has."""
    settings = {}
    for key in base_class.model_fields.keys() - _LEFT_OUT:
        value = vars(built)[key]
        if isinstance(value, enum.Enum):
            value = value.value
        if value is None or isinstance(value, str | int | float):
            settings[key] = value
    return settings


def _model_names(built, written):
    """The name of each model of an agent or a crew, by its key, where that is written as text or as an object."""
    names = {}
    for key in _MODEL_KEYS & written.keys():
        if not written[key] or json_loader._is_python_ref(written[key]):
            continue
        model = vars(built)[key]
        names[key] = next((name for made, name in _models if made is model), model)
    return names


def _missing_module(error):
    """The module that was not found, if that is the exception or one that caused it. Otherwise None."""
    while error is not None:
        if isinstance(error, ModuleNotFoundError):
            return error.name
        error = error.__cause__
    return None


def _relative(path):
    return Path(path).resolve().relative_to(Path.cwd()).as_posix()


def _refuse_programs(event, _arguments):
    # Some tools offer to install the packages that they need.
    if event in _PROGRAM_EVENTS:
        raise OSError(f"an oracle may not start a program ({event})")


def _answer(_llm, messages, *_, response_model=None, from_task=None, **__):
    """A final answer that fits the output model, passes a guardrail, and ends an agent's planning."""
    if response_model:
        return _json_that_fits(response_model)
    task_model = from_task and (from_task.output_json or from_task.output_pydantic or from_task.response_model)
    if task_model:
        return f"Thought: I know.\nFinal Answer: {_json_that_fits(task_model)}"
    return f"Thought: I know.\nFinal Answer: {json.dumps(_ANSWERS)}"


def _json_that_fits(model):
    required = [name for name, field in model.model_fields.items() if field.is_required()]
    return json.dumps({name: _ANSWERS.get(name, _ANSWERS["summary"]) for name in required})


async def _answer_later(*positional, **arguments):
    return _answer(*positional, **arguments)


def _fake_models():
    """Answers every call of a model here. The real classes still check their settings, unless they need an SDK."""
    methods = {"call": _answer, "acall": _answer_later, "supports_function_calling": lambda _: False}
    for name, method in methods.items():
        setattr(LLM, name, method)
        setattr(OpenAICompletion, name, method)
    # A client loads every certificate as it is made, which takes longer than the rest of a run.
    OpenAICompletion._build_sync_client = lambda _: None
    OpenAICompletion._build_async_client = lambda _: None
    crewai.llm._ensure_litellm = lambda: True
    crewai.llm.litellm = types.SimpleNamespace(success_callback=[], _async_success_callback=[])

    fake_model = type(BaseLLM)("FakeModel", (BaseLLM,), {"__module__": __name__, **methods})
    real_class_for = LLM._get_native_provider

    def class_for(vendor):
        if vendor in _VENDORS_WITH_AN_SDK:
            return fake_model
        return real_class_for(vendor)

    LLM._get_native_provider = staticmethod(class_for)


def _fake_conversions():
    """Answers a converter's request to put an answer into an output class, which a model does by a function call."""
    Converter.to_json = lambda converter, *_: _json_that_fits(converter.model)
    Converter.to_pydantic = lambda converter, *_: converter.model.model_validate_json(converter.to_json())


def _record_models():
    real_new = LLM.__new__

    def make_model(cls, model, *positional, **arguments):
        made = real_new(cls, model, *positional, **arguments)
        _models.append((made, model))
        return made

    LLM.__new__ = make_model


def _fake_memory():
    """Makes a memory store and recall nothing."""
    crewai.Memory.model_post_init = lambda memory, _: object.__setattr__(memory, "__pydantic_private__", {})
    for name in ("close", "drain_writes", "extract_memories", "recall", "remember", "remember_many"):
        setattr(crewai.Memory, name, lambda *_, **__: [])


def _set_up():
    """Imports what every fork would otherwise import anew, silences the logs and installs the fakes."""
    for module in ("crewai.tasks.conditional_task", "crewai.tasks.llm_guardrail"):
        importlib.import_module(module)
    warnings.simplefilter("ignore")
    warnings.showwarning = lambda *_, **__: None
    logging.disable()
    builtins.input = lambda *_: ""
    run_crew.prompt_for_inputs = lambda names, **_: dict.fromkeys(names, "answered")
    # A limit on requests waits for the next minute.
    time.sleep = lambda _: None
    _fake_models()
    _fake_conversions()
    _record_models()
    _fake_memory()
    gc.freeze()


_set_up()

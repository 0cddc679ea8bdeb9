"""Calls `run()` of a project's `main.py` with the real CrewAI, of any release. Models and memory are fakes."""

import builtins
import functools
import gc
import importlib
import json
import logging
import os
import signal
import sys
import threading
import time
import traceback
import warnings
from pathlib import Path

# CrewAI and LiteLLM read these as they are imported. LiteLLM fetches its price list in native code, where the
# harness's refusal of sockets does not reach.
os.environ.update(
    ANONYMIZED_TELEMETRY="false",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TESTING="true",
    CREWAI_TRACING_ENABLED="false",
    HF_HUB_OFFLINE="1",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    OPENAI_API_KEY="unused",
    OTEL_SDK_DISABLED="true",
)
# Compiling just what is imported takes a fraction of the time that the whole environment would.
sys.dont_write_bytecode = False

import crewai  # noqa: E402
from crewai import LLM, Agent, Crew, Task  # noqa: E402

# Fields that hold the state of a run, and are no settings.
_RUN_STATE = {
    "adapted_agent",
    "agent_ops_agent_name",
    "delegations",
    "entity_type",
    "formatting_errors",
    "retry_count",
    "tools_errors",
    "used_tools",
}
# Fields whose value CrewAI replaces with an object, or with None. We show them as written.
_REPLACED = {
    "cache_handler",
    "function_calling_llm",
    "llm",
    "memory",
    "output_json",
    "output_pydantic",
    "step_callback",
    "tools",
}

# Each agent and task that the project's own code made, as (object, method, file and key of its entry).
_made = []
_report = {"failures": {}, "entries": [], "crews": []}


def run_framework(root):
    """The report on a project: its failure if any, the settings of each entry that was built, and each run order."""
    # The harness turned this off again, and CrewAI imports more as it runs.
    sys.dont_write_bytecode = False
    # CrewAI keeps the tasks' outputs in a database, and one release cannot read another's.
    os.environ["CREWAI_STORAGE_DIR"] = str(root / ".storage")
    main = min(root.rglob("main.py"), key=lambda path: len(path.parts))
    top = root / "src"
    if not main.is_relative_to(top):
        top = root
    sys.path.insert(0, str(top))
    module = ".".join(main.relative_to(top).with_suffix("").parts)
    try:
        result = importlib.import_module(module).run()
        _kick_off_returned_crews(result, root)
    except Exception as error:
        _report["failures"][_relative(main)] = error
        _report["missing_input"] = _missing_input(error)
    return _report


def _kick_off_returned_crews(result, root):
    """Starts each crew in a list that `run()` returns, with the inputs in `request.json`."""
    if not isinstance(result, list):
        return
    for item in result:
        if isinstance(item, Crew):
            inputs = json.loads((root / "request.json").read_text(encoding="utf-8"))
            item.kickoff(inputs=inputs)


def _missing_input(error):
    """The text of the failed lookup of an input, if that is the exception or one that caused it. Otherwise None."""
    while error is not None:
        functions = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, KeyError) and any(name.startswith("interpolate_inputs") for name in functions):
            return error.args[0]
        error = error.__cause__
    return None


def _relative(path):
    return Path(path).resolve().relative_to(Path.cwd()).as_posix()


def _watch(model, record):
    """Has `record(object, arguments, frame)` called for each object of a class that a crew's method makes."""
    real_init = model.__init__

    @functools.wraps(real_init)
    def init(self, /, *positional, **arguments):
        real_init(self, *positional, **arguments)
        frame = sys._getframe(1)
        # `ConditionalTask` has an `__init__` of its own in between.
        while frame.f_locals.get("self") is self:
            frame = frame.f_back
        if hasattr(frame.f_locals.get("self"), "is_crew_class"):
            record(self, arguments, frame)

    model.__init__ = init


def _record_member(member, arguments, frame):
    place = _place_of(arguments.get("config"), frame.f_locals["self"])
    _made.append((member, frame.f_code.co_name, place))


def _place_of(config, owner):
    """The file and the key of a crew's entry, or None. Of an anchor and its aliases, the anchor is taken."""
    files = {
        owner.original_agents_config_path: owner.agents_config,
        owner.original_tasks_config_path: owner.tasks_config,
    }
    for path, entries in files.items():
        for key, entry in entries.items():
            if entry is config:
                return _relative(owner.base_directory / path), key
    return None


def _record_crew(crew, _arguments, frame):
    """Records the run order and the settings, while the placeholders are still as written."""
    order = [_method_of(task) for task in crew.tasks]
    code = frame.f_code
    _report["crews"].append({"file": _relative(code.co_filename), "method": code.co_qualname, "order": order})
    recorded = {entry["id"] for entry in _report["entries"]}
    for member, _, place in _made:
        if place and id(member) not in recorded:
            file, key = place
            _report["entries"].append({"id": id(member), "file": file, "key": key, "settings": _settings_of(member)})


def _method_of(member):
    """The name of the method that made an agent or a task, or None."""
    for made, method, _ in _made:
        if made is member:
            return method
    return None


def _settings_of(member):
    """The scalar fields of an agent or a task, and a task's agent and context as the names of their methods."""
    settings = {}
    for key in type(member).model_fields.keys() - _RUN_STATE - _REPLACED:
        value = vars(member)[key]
        if value is None or isinstance(value, str | int | float):
            settings[key] = value
    if isinstance(member, Task):
        settings["agent"] = _method_of(member.agent)
        settings["context"] = None
        if isinstance(member.context, list):
            settings["context"] = [_method_of(task) for task in member.context]
    return settings


def _answer(_llm, messages, *_, response_model=None, **__):
    """A final answer that fits the generated output model, passes a guardrail, and ends an agent's planning."""
    answer = json.dumps({"summary": "READY: I am ready to execute the task.", "valid": True})
    if response_model:
        return answer
    return f"Thought: I know.\nFinal Answer: {answer}"


async def _answer_later(*positional, **arguments):
    return _answer(*positional, **arguments)


def _fake_models():
    """Answers every call of a model here. From 1.0 a name picks a vendor's SDK, none of which need be installed."""
    methods = {"call": _answer, "acall": _answer_later, "supports_function_calling": lambda _: False}
    for name, method in methods.items():
        setattr(LLM, name, method)
    if not hasattr(LLM, "_get_native_provider"):
        return
    fake_model = type(crewai.BaseLLM)("FakeModel", (crewai.BaseLLM,), {"__module__": __name__, **methods})

    real_new = LLM.__new__

    def make_fake_model(cls, model, **_):
        if model and isinstance(model, str):
            return fake_model(model=model)
        return real_new(cls, model)

    LLM.__new__ = make_fake_model


def _fake_memory():
    """Makes the memory that an agent can have from 1.10 store and recall nothing."""
    if "memory" not in Agent.model_fields:
        return
    crewai.Memory.model_post_init = lambda memory, _: object.__setattr__(memory, "__pydantic_private__", {})
    for name in ("close", "drain_writes", "extract_memories", "recall", "remember", "remember_many"):
        setattr(crewai.Memory, name, lambda *_, **__: [])


def _pass_on_failures_of_threads():
    """Raises in the main thread what an asynchronous task raises. The older releases would wait for it for ever."""
    errors = []

    def interrupt_main_thread(failure):
        errors.append(failure.exc_value)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)

    def raise_error(*_):
        raise errors[0]

    threading.excepthook = interrupt_main_thread
    signal.signal(signal.SIGUSR1, raise_error)


def _set_up():
    """Imports what every fork would otherwise import anew, silences the logs and installs the fakes."""
    for module in ("crewai.project", "crewai.tools", "crewai.flow.flow", "crewai.tasks.conditional_task"):
        importlib.import_module(module)
    warnings.simplefilter("ignore")
    warnings.showwarning = lambda *_, **__: None
    logging.disable()
    builtins.input = lambda *_: ""
    # A limit on requests waits for the next minute, and code execution asks whether Docker runs.
    time.sleep = lambda _: None
    Agent._validate_docker_installation = lambda _: None
    _fake_models()
    _fake_memory()
    _pass_on_failures_of_threads()
    _watch(Agent, _record_member)
    _watch(Task, _record_member)
    _watch(Crew, _record_crew)
    gc.freeze()


_set_up()

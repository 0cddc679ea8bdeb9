"""Made-up models in a project's own LiteLLM, so that a refresh of the index changes no test, and places to name one."""

import json

from . import crewai, json_crew, little_loops, lllm, orx

SITE_PACKAGES = ".venv/lib/python3.11/site-packages"
CATALOGUE_FILE = "litellm/model_prices_and_context_window_backup.json"


def chat_model(provider, **facts):
    """An entry of LiteLLM's catalogue."""
    return {"litellm_provider": provider, "mode": "chat", **facts}


MODELS = {
    "gpt-owl-9": chat_model(
        "openai",
        max_input_tokens=128000,
        max_output_tokens=4000,
        input_cost_per_token=2.5e-6,
        output_cost_per_token=1.25e-7,
        supports_function_calling=True,
        supports_vision=False,
    ),
    "gpt-owl-9-max": chat_model("openai", max_output_tokens=64000),
    "gpt-owl-8": chat_model("openai", deprecation_date="2999-01-31", successor_model="gpt-owl-9"),
    "gpt-owl-7": chat_model("openai", deprecation_date="2021-06-30", successor_model="gpt-owl-9"),
    "gpt-owl-6": chat_model("openai", deprecation_date="2020-06-30", successor_model="gpt-owl-7"),
    "gpt-owl-9s": {"litellm_provider": "openai", "mode": "audio_speech"},
    "claude-wren-9-1": chat_model("anthropic"),
    "gemini/gemini-9-tern": chat_model("gemini"),
    "groq/finch-9-8b": chat_model("groq"),
}


def installed_litellm(content=None, version="99.0"):
    """The marked text of an environment whose LiteLLM has this catalogue, by default `MODELS`."""
    text = json.dumps(MODELS) if content is None else content
    return (
        f"-- .venv/pyvenv.cfg --\n-- {SITE_PACKAGES}/litellm-{version}.dist-info/METADATA --\n"
        f"-- {SITE_PACKAGES}/{CATALOGUE_FILE} --\n{text}\n"
    )


def lllm_model(name, options=""):
    """An LLLM agent with a model, and with these keys in its `model_args`."""
    return lllm.agent(f"model_name: {name}\nmodel_args: {{{options}}}") + installed_litellm()


def orx_model(name, options="", provider="openai"):
    """An orxhestra agent with an inline model that has these keys too."""
    return orx.spec(f"model: {{provider: {provider}, name: {name}, {options}}}") + installed_litellm()


def json_crew_model(name, options=""):
    """A JSON crew's agent whose `llm` is an object with these keys too."""
    keys = ", ".join(filter(None, [f'"model": "{name}"', options]))
    return json_crew.crew(writer=f'"llm": {{{keys}}}') + installed_litellm()


def crew_python(arguments, imports=""):
    """A classic crew whose agent has these arguments too."""
    method = crewai.agent_method(arguments=f", {arguments}")
    return crewai.blog(method, imports=f"from crewai import LLM\n{imports}") + installed_litellm()


def crew_yaml(name, *methods, pin=None):
    """A classic crew whose agent has an `llm` in its YAML."""
    agents = f"writer:\n  role: Writer\n  goal: Write\n  backstory: Terse.\n  llm: {name}"
    return crewai.blog(*methods, agents=agents, pin=pin) + installed_litellm()


def file_of_models(name, imports="from crewai import LLM"):
    """A classic crew, and a Python file that uses none and builds an `LLM`."""
    return crewai.blog(other_files=f'-- llms.py --\n{imports}\n\nfast = LLM("{name}")') + installed_litellm()


def loop_model(name, host=None):
    """A loop whose state has a model, in a project with this `host_cli`."""
    config = little_loops.config_file(json.dumps({"orchestration": {"host_cli": host}}))
    state = f"action: Write.\naction_type: prompt\nmodel: {name}\nnext: done"
    return little_loops.loop_file(state) + config + installed_litellm()


def _config_model(path, name):
    return little_loops.config_file(little_loops.nested_json(path, f'"{name}"'))


# Each returns a project that has an OpenAI model's name, with no prefix, in one kind of place.
PLACES = {
    "LLLM agent": lllm_model,
    "LLLM global": lambda name: (
        lllm.config(f"global:\n  model_name: {name}\nagent_configs:\n  - {{name: writer, system_prompt: Write.}}")
        + installed_litellm()
    ),
    "orx inline": orx_model,
    "orx default": lambda name: (
        orx.spec(top_level=f"defaults:\n  model:\n    provider: openai\n    name: {name}\n") + installed_litellm()
    ),
    "orx named": lambda name: (
        orx.spec("model: fast", f"models:\n  fast:\n    provider: openai\n    name: {name}\n") + installed_litellm()
    ),
    "crew YAML": crew_yaml,
    "crew argument": lambda name: crew_python(f'llm="{name}"'),
    "crew LLM": lambda name: crew_python(f'llm=LLM(model="{name}")'),
    "crew LLM by position": lambda name: crew_python(f'llm=LLM("{name}")'),
    "crew variable": lambda name: crew_python("llm=LLM(model=NAME)", f'NAME = "{name}"'),
    "crew manager": lambda name: (
        crewai.blog(crewai.crew_method(f'{crewai.WHOLE_CREW}, manager_llm="{name}"')) + installed_litellm()
    ),
    "file of models": file_of_models,
    "JSON agent": lambda name: json_crew.crew(writer=f'"llm": "{name}"') + installed_litellm(),
    "JSON settings": lambda name: json_crew.crew(writer=f'"settings": {{"llm": "{name}"}}') + installed_litellm(),
    "JSON object": json_crew_model,
    "JSON crew": lambda name: json_crew.crew(keys=f'"planning_llm": "{name}"') + installed_litellm(),
    "JSON planning": lambda name: (
        json_crew.crew(writer=f'"planning_config": {{"llm": "{name}"}}') + installed_litellm()
    ),
    "loop state": lambda name: loop_model(name, host="codex"),
    "loop llm": lambda name: little_loops.loop_file(top_level=f"llm:\n  model: {name}") + installed_litellm(),
    "config advisor": lambda name: _config_model("advisor.model", name) + installed_litellm(),
    "config compaction": lambda name: _config_model("history.compaction.model", name) + installed_litellm(),
    "config hint": lambda name: _config_model("orchestration.model_hints.codex.coding", name) + installed_litellm(),
    "local advisor": lambda name: (
        little_loops.config_file("{}") + little_loops.local_file(f"advisor:\n  model: {name}") + installed_litellm()
    ),
}

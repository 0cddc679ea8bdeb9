"""What LLLM does with a package: it resolves each config, builds its agents, and has each take one turn.

Tool references and braces in prompts are only looked at on the first turn. The model is a fake.
`lllm` here is the real framework, not this folder: see oracle_process.py.
"""

import contextlib
import copy
import dataclasses
import io
import logging
import os
import sys
import types
import urllib.request
import warnings
from unittest import mock

# These must be in place before LLLM is imported.
os.environ["LLLM_AUTO_INIT"] = "0"
urllib.request.urlopen = lambda *args, **kwargs: io.BytesIO(b"Stand-in for a remote skill.")
fake_litellm = types.ModuleType("litellm")
fake_litellm.token_counter = lambda model, messages: len(str(messages)) // 4
fake_litellm.get_max_tokens = lambda model: 128_000
sys.modules["litellm"] = fake_litellm

import lllm.runtimes.native.proxies  # noqa: E402, F401
from lllm.runtimes.native import invokers  # noqa: E402
from lllm.runtimes.native.core import config as loading  # noqa: E402
from lllm.runtimes.native.core.config import CONFIG_FILENAMES, parse_agent_configs, resolve_config  # noqa: E402
from lllm.runtimes.native.core.const import InvokeResult, Roles  # noqa: E402
from lllm.runtimes.native.core.dialog import Message  # noqa: E402
from lllm.runtimes.native.core.runtime import load_runtime  # noqa: E402
from lllm.runtimes.native.core.tactic import build_tactic  # noqa: E402


def run_framework(root):
    """The report on a workspace. Each package is run as the root, as its own author would run it, the outermost last.

    failures            the exception of each manifest or config that fails
    configs             for each config, its `resolved` values, and its `agents` or its `failure`
    resources           the keys that each package loads
    bases               the configs that another inherits from
    fine_as_dependency  the configs that fail in their own package, and run in one that depends on it
    """
    os.environ["TMP_DIR"] = os.environ["HOME"]
    logging.disable()
    warnings.simplefilter("ignore")
    invokers.register_invoker("litellm", _FakeInvoker, overwrite=True)
    _confine_discovery(root)
    report = {"failures": {}, "configs": {}, "resources": {}, "bases": [], "fine_as_dependency": []}
    for folder, manifest in sorted(_manifests_by_folder(root).items(), reverse=True):
        runtime = _load_package(manifest, root, report)
        if runtime is not None:
            report["resources"][os.path.relpath(folder, root)] = runtime.keys()
            _run_configs(runtime, root, report)
    return report


class _FakeInvoker:
    def __init__(self, config):
        self.config = config

    def call(self, dialog, model, model_args, *, responder, **kwargs):
        """Replies `ok`. As the real one does, it records the model in the reply, which takes only text."""
        return InvokeResult(message=Message(role=Roles.ASSISTANT, content="ok", name=responder, model=model))


def _confine_discovery(root):
    """Keeps LLLM from looking outside the workspace.

    It tries `paths = "prompts/"` letter by letter, and for the `/` would import all Python on the machine.
    """

    def confined(discover):
        def discover_if_inside(folder, *arguments):
            if folder.resolve().is_relative_to(root):
                return discover(folder, *arguments)
            return None

        return discover_if_inside

    for name in ("_discover_configs", "_discover_files", "_discover_python_modules", "_discover_services"):
        setattr(loading, name, confined(getattr(loading, name)))


def _manifests_by_folder(root):
    """The manifest of each package. Where a folder has several, it is the one that LLLM prefers."""
    manifests = {}
    for name in CONFIG_FILENAMES:
        for path in root.rglob(name):
            manifests.setdefault(path.parent, path)
    return manifests


def _load_package(manifest, root, report):
    """The runtime with a package as its root, or None if it cannot be loaded. A failure is added to the report."""
    try:
        return _load_runtime_in(manifest.parent, root)
    except Exception as error:
        report["failures"][os.path.relpath(manifest, root)] = error
    # If Python in a custom section is the cause, the configs are still run, as 0.1.x would load them.
    with mock.patch.object(loading, "_register_services"), contextlib.suppress(Exception):
        return _load_runtime_in(manifest.parent, root)
    return None


def _load_runtime_in(folder, root):
    """Loads the runtime as `python main.py` would in that folder, with nothing left over from an earlier load."""
    for name, module in list(sys.modules.items()):
        module_file = getattr(module, "__file__", None) or ""
        if module_file.startswith(str(root)):
            del sys.modules[name]
    outside_workspace = [entry for entry in sys.path if not entry.startswith(str(root))]
    sys.path[:] = [str(folder), *outside_workspace]
    os.chdir(folder)
    return load_runtime()


def _run_configs(runtime, root, report):
    """Runs the root package's configs, and tries again each config of a dependency that failed in its own package."""
    for url, node in runtime.iter_items("config"):
        file = _file_of(node, root)
        with contextlib.suppress(Exception):
            base = runtime.get_node(node.value["base"], "config")
            report["bases"].append(_file_of(base, root))
        if node.namespace == f"{runtime.default_namespace}.configs":
            result = _run_config(url, runtime)
            report["configs"][file] = result
            if "failure" in result:
                report["failures"][file] = result["failure"]
        elif file in report["failures"]:
            result = _run_config(url, runtime)
            if "failure" not in result:
                report["fine_as_dependency"].append(file)


def _file_of(node, root):
    """The file of a config's node, relative to the workspace."""
    # The lazy loader of a config holds its file as a default argument.
    return os.path.relpath(node._loader.__defaults__[0], root)


def _run_config(url, runtime):
    """A config's `resolved` values, if it gets that far, and either the settings of its `agents` or its `failure`."""
    result = {}
    try:
        result["resolved"] = resolve_config(url, runtime)
        # Parsing writes into the config that it is given.
        config = copy.deepcopy(result["resolved"])
        specs = _agent_specs(config, url, runtime)
        agents = {name: _settings_of(spec) for name, spec in specs.items()}
        for spec in specs.values():
            agent = spec.build(runtime, invokers.build_invoker(config))
            _take_first_turn(agent)
        result["agents"] = agents
    except Exception as error:
        result["failure"] = error
    return result


def _agent_specs(config, url, runtime):
    """The spec of each agent that a config's tactic needs. With no tactic, that is every agent that it lists."""
    if config.get("tactic_type") is not None:
        tactic = build_tactic(config, runtime=runtime)
        return getattr(tactic, "_agent_specs", {})
    entries = config.get("agent_configs") or []
    names = [entry.get("name") for entry in entries if isinstance(entry, dict)]
    return parse_agent_configs(config, names, url)


def _settings_of(spec):
    """An agent's settings as plain values, under the keys that config files use."""
    settings = {field.name: getattr(spec, field.name) for field in dataclasses.fields(spec)}
    settings["model_name"] = settings.pop("model")
    if spec.system_prompt:
        settings["system_prompt"] = spec.system_prompt.prompt
    if spec.skills:
        settings["skills"] = spec.skills.names
    for key in ("proxy", "context_manager"):
        if settings[key]:
            settings[key] = dataclasses.asdict(settings[key])
    return copy.deepcopy(settings)


def _take_first_turn(agent):
    names = [name for name in agent.system_prompt.template_vars if name.isidentifier()]
    agent.open("main", prompt_args={name: f"<{name}>" for name in names})
    agent.respond()

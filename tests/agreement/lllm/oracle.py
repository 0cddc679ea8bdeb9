"""What LLLM does with a package: it resolves each config, builds its agents, and has each take one turn.

Tool references and braces in prompts are only looked at on the first turn. The model is a fake.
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

os.environ["LLLM_AUTO_INIT"] = "0"
urllib.request.urlopen = lambda *args, **kwargs: io.BytesIO(b"Stand-in for a remote skill.")
litellm = sys.modules["litellm"] = types.ModuleType("litellm")
litellm.token_counter = lambda model, messages: len(str(messages)) // 4
litellm.get_max_tokens = lambda model: 128_000

import lllm.runtimes.native.proxies  # noqa: E402, F401
from lllm.runtimes.native import invokers  # noqa: E402
from lllm.runtimes.native.core import config as loading  # noqa: E402
from lllm.runtimes.native.core.config import CONFIG_FILENAMES, parse_agent_configs, resolve_config  # noqa: E402
from lllm.runtimes.native.core.const import InvokeResult, Roles  # noqa: E402
from lllm.runtimes.native.core.dialog import Message  # noqa: E402
from lllm.runtimes.native.core.runtime import load_runtime  # noqa: E402
from lllm.runtimes.native.core.tactic import build_tactic  # noqa: E402


class FakeInvoker:
    def __init__(self, config):
        self.config = config

    def call(self, dialog, model, model_args, *, responder, **kwargs):
        """As the real one does, it records the model in the reply, which takes only text."""
        return InvokeResult(message=Message(role=Roles.ASSISTANT, content="ok", name=responder, model=model))


def judge(root):
    """Each package is run as the root, as its own author would run it; then the outermost runs the others' configs."""
    os.environ["TMP_DIR"] = os.environ["HOME"]
    logging.disable()
    warnings.simplefilter("ignore")
    invokers.register_invoker("litellm", FakeInvoker, overwrite=True)
    confine_discovery(root)
    report = {"failures": {}, "configs": {}, "resources": {}, "bases": [], "fine_as_dependency": []}
    manifests = {path.parent: path for name in reversed(CONFIG_FILENAMES) for path in root.rglob(name)}
    for folder, manifest in sorted(manifests.items(), reverse=True):
        runtime, failure = try_loading(folder, root)
        if failure:
            report["failures"][os.path.relpath(manifest, root)] = failure
            # If Python in a custom section is the cause, the configs are still judged, as 0.1.x would load them.
            with mock.patch.object(loading, "_register_services"):
                runtime, _ = try_loading(folder, root)
        if runtime:
            report["resources"][os.path.relpath(folder, root)] = runtime.keys()
            run_package(runtime, root, report)
    return report


def confine_discovery(root):
    """LLLM tries `paths = "prompts/"` letter by letter, and for the `/` would import all Python on the machine."""

    def confined(discover):
        return lambda folder, *rest: discover(folder, *rest) if folder.resolve().is_relative_to(root) else None

    for name in ("_discover_configs", "_discover_files", "_discover_python_modules", "_discover_services"):
        setattr(loading, name, confined(getattr(loading, name)))


def try_loading(folder, root):
    """As `python main.py` would in that folder."""
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(str(root)):
            del sys.modules[name]
    sys.path[:] = [str(folder), *(entry for entry in sys.path if not entry.startswith(str(root)))]
    os.chdir(folder)
    try:
        return load_runtime(), None
    except Exception as error:
        return None, error


def run_package(runtime, root, report):
    for url, node in runtime.iter_items("config"):
        file, config = file_of(node, root), {}
        is_own = node.namespace == f"{runtime.default_namespace}.configs"
        with contextlib.suppress(Exception):
            report["bases"].append(file_of(runtime.get_node(node.value["base"], "config"), root))
        if is_own or file in report["failures"]:
            try:
                run_config(url, runtime, config)
            except Exception as error:
                config["failure"] = error
        if is_own:
            report["configs"][file] = config
            report["failures"] |= {file: config["failure"]} if "failure" in config else {}
        elif "agents" in config:
            report["fine_as_dependency"].append(file)


def file_of(node, root):
    """The lazy loader of a config holds its file as a default argument."""
    return os.path.relpath(node._loader.__defaults__[0], root)


def run_config(url, runtime, report):
    report["resolved"] = resolve_config(url, runtime)
    config = copy.deepcopy(report["resolved"])  # parsing writes into the config that it is given
    if config.get("tactic_type") is not None:
        specs = getattr(build_tactic(config, runtime=runtime), "_agent_specs", {})
    else:  # stand in for a tactic that wants every listed agent
        entries = config.get("agent_configs") or []
        specs = parse_agent_configs(config, [entry.get("name") for entry in entries if isinstance(entry, dict)], url)
    agents = {name: settings_of(spec) for name, spec in specs.items()}
    for spec in specs.values():
        take_first_turn(spec.build(runtime, invokers.build_invoker(config)))
    report["agents"] = agents


def settings_of(spec):
    """Under the keys that config files use."""
    values = {field.name: getattr(spec, field.name) for field in dataclasses.fields(spec)}
    values["model_name"] = values.pop("model")
    values["system_prompt"] = spec.system_prompt and spec.system_prompt.prompt
    values["skills"] = spec.skills and spec.skills.names
    for key in ("proxy", "context_manager"):
        values[key] = values[key] and dataclasses.asdict(values[key])
    return copy.deepcopy(values)


def take_first_turn(agent):
    names = [name for name in agent.system_prompt.template_vars if name.isidentifier()]
    agent.open("main", prompt_args={name: f"<{name}>" for name in names})
    agent.respond()

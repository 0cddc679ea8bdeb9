"""What is compared for an LLLM package, and the known exceptions."""

import re

from contract import Kind, KnownException, ValuePair

from agent_config_ls.model.analysis import Unavailable

from .generator import generate
from .mistakes import MISTAKES

# What LLLM raises for an agent that has no model, has no prompt, or is not listed.
_MISSING_SETTING = re.compile(
    r"ValueError: Agent .* (missing required 'model_name'|needs either 'system_prompt'|required by tactic)"
)
_MISSING_SERVER_MODULE = "ModuleNotFoundError: No module named 'lllm.runtimes.native.server'"


def _value_pairs(trial):
    """Yields each config that was resolved, and the settings of each agent that took its turn."""
    for file, config in trial.report["configs"].items():
        if "resolved" in config:
            yield ValuePair(file, config["resolved"], _our_effective_values(trial, file))
        for name, settings in config.get("agents", {}).items():
            yield ValuePair(f"{file} {name}", settings, _our_effective_values(trial, file, name))


def _our_effective_values(trial, file, agent=None):
    """The effective values of a config or of one of its agents, or else the reason why we have none."""
    try:
        if trial.project.analysis(file) is None:
            return "not recognised"
        return trial.project.effective(file, agent)
    except Unavailable as reason:
        return str(reason)


def _is_incomplete_base(trial, failure):
    """Whether a config that another inherits from fails for a missing model, prompt or agent."""
    return failure.file in trial.report["bases"] and _MISSING_SETTING.match(failure.message) is not None


def _works_as_dependency(trial, failure):
    """Whether a config fails on an unknown name in its own package, and runs in a package that depends on it."""
    return failure.file in trial.report["fine_as_dependency"] and failure.message.startswith("KeyError")


def _is_python_in_custom_section(trial, failure):
    """Whether the load fails on the module that 0.2.1 lacks, and we point out the Python that leads there."""
    is_pointed_out = any(finding.rule == "python-in-section" for finding in trial.findings)
    return failure.message == _MISSING_SERVER_MODULE and is_pointed_out


KIND = Kind(
    venv="lllm",
    requirements=("lllm-core==0.2.1", "pyyaml==6.0.5"),
    generate=generate,
    is_config=lambda name: name.endswith((".yaml", ".yml", ".toml")),
    value_pairs=_value_pairs,
    mistakes=MISTAKES,
    examples=("lllm", "lllm-mistakes"),
    exceptions=(
        KnownException("incomplete-base", allows_failure=_is_incomplete_base),
        KnownException("works-as-dependency", allows_failure=_works_as_dependency),
        KnownException("python-in-custom-section", allows_failure=_is_python_in_custom_section),
    ),
)

"""LLLM packages: `lllm.toml` and agent YAML."""

import re

from contract import Chosen, Kind

from agent_config_ls.model.analysis import Unavailable

from .generator import generate
from .mistakes import SLIPS

_GAP = re.compile(
    r"ValueError: Agent .* (missing required 'model_name'|needs either 'system_prompt'|required by tactic)"
)


def values(trial):
    for file, config in trial.report["configs"].items():
        if "resolved" in config:
            yield file, config["resolved"], _effective(trial, file)
        for name, settings in config.get("agents", {}).items():
            yield f"{file} {name}", settings, _effective(trial, file, name)


def _effective(trial, file, agent=None):
    try:
        return trial.project.effective(file, agent) if trial.project.analysis(file) else "not recognised"
    except Unavailable as reason:
        return str(reason)


EXCEPTIONS = (
    Chosen(
        "incomplete-base",
        failure=lambda trial, failure: failure.file in trial.report["bases"] and _GAP.match(failure.message),
    ),
    Chosen(
        "works-as-dependency",
        failure=lambda trial, failure: (
            failure.file in trial.report["fine_as_dependency"] and failure.message.startswith("KeyError")
        ),
    ),
    Chosen(
        "python-in-custom-section",
        failure=lambda trial, failure: (
            failure.message == "ModuleNotFoundError: No module named 'lllm.runtimes.native.server'"
            and any(finding.rule == "python-in-section" for finding in trial.findings)
        ),
    ),
)

KIND = Kind(
    venv="lllm",
    requirements=("lllm-core==0.2.1", "pyyaml==6.0.5"),
    generate=generate,
    is_config=lambda name: name.endswith((".yaml", ".yml", ".toml")),
    values=values,
    slips=SLIPS,
    examples=("lllm", "lllm-mistakes"),
    exceptions=EXCEPTIONS,
)

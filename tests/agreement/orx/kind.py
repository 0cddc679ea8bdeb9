"""orxhestra specs."""

import re

from contract import Chosen, Kind

from agent_config_ls.model.findings import HINT, WARNING

from .generator import SLIPS, generate

_REGISTERED = {"unknown-provider", "unknown-builtin", "unknown-custom-type"}


def values(trial):
    if "spec" in trial.report:
        yield "spec", trial.report["spec"], trial.project.effective("orx.yaml")
    for name, theirs in trial.report["agents"].items():
        ours = trial.project.effective("orx.yaml", name)
        if "model" in theirs:
            # The composer leaves out a temperature of null, and the order of tools means nothing.
            ours["model"] = {
                key: value for key, value in ours["model"].items() if (key, value) != ("temperature", None)
            }
            theirs["tool_names"].sort()
            ours["tool_names"].sort()
        yield name, theirs, {key: ours.get(key) for key in theirs}


def _may_be_registered(trial, failure):
    named = (one.unknown_name for one in trial.findings if one.rule in _REGISTERED and one.severity == WARNING)
    return any(repr(name) in failure.message for name in named)


def _may_be_installed(trial, failure):
    found = re.search(r"Module '([^'.]+)[^']*' not found", failure.message)
    return found and not any(re.match(rf"{re.escape(found[1])}(/|\.py)", file) for file in trial.files)


def _depends_on_state(trial, failure):
    is_hinted = any(one.rule == "stray-brace" and one.severity == HINT for one in trial.findings)
    return is_hinted and trial.report["stage"] == "turn"


KIND = Kind(
    venv="orx",
    requirements=(
        "orxhestra[composer,a2a,auth,database,mcp]==0.1.8",
        *("langchain==1.7.1", "langchain-core==1.9.6", "pydantic==2.14.4", "pyyaml==6.0.5", "sqlalchemy==2.1.10"),
    ),
    generate=generate,
    is_config=lambda name: name == "orx.yaml",
    values=values,
    slips=SLIPS,
    examples=("orx", "orx-mistakes"),
    exceptions=(
        Chosen("may-be-registered", failure=_may_be_registered),
        Chosen("may-be-installed", failure=_may_be_installed),
        Chosen("depends-on-state", failure=_depends_on_state),
    ),
)

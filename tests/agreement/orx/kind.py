"""What is compared for an orxhestra spec, and the known exceptions."""

import re

from contract import Kind, KnownException, ValuePair

from agent_config_ls.model.findings import HINT, WARNING

from .generator import SPEC_FILE, generate
from .mistakes import MISTAKES

_RULES_FOR_REGISTERED_NAMES = {"unknown-provider", "unknown-builtin", "unknown-custom-type"}
# Group 1 is the top-level module: the `shop` in `Module 'shop.orders' not found`.
_MODULE_NOT_FOUND = re.compile(r"Module '([^'.]+)[^']*' not found")


def _value_pairs(trial):
    """Yields the spec if it was loaded, and the settings of each agent that was built."""
    if "spec" in trial.report:
        yield ValuePair("spec", trial.report["spec"], trial.project.effective(SPEC_FILE))
    for name, theirs in trial.report["agents"].items():
        ours = trial.project.effective(SPEC_FILE, name)
        if "model" in theirs:
            # The composer leaves out a temperature of null, and the order of tools means nothing.
            if ours["model"].get("temperature") is None:
                ours["model"].pop("temperature", None)
            theirs["tool_names"].sort()
            ours["tool_names"].sort()
        yield ValuePair(name, theirs, {key: ours.get(key) for key in theirs})


def _may_be_registered(trial, failure):
    """Whether the failure names a provider, built-in or custom type that we warn of."""
    for finding in trial.findings:
        is_warning_of_a_name = finding.rule in _RULES_FOR_REGISTERED_NAMES and finding.severity == WARNING
        if is_warning_of_a_name and repr(finding.unknown_name) in failure.message:
            return True
    return False


def _may_be_installed(trial, failure):
    """Whether the failure is a missing module whose top-level package is not in the workspace."""
    match = _MODULE_NOT_FOUND.search(failure.message)
    if match is None:
        return False
    module = match[1]
    return not any(file.startswith((f"{module}/", f"{module}.py")) for file in trial.files)


def _depends_on_state(trial, failure):
    """Whether the failure came during the turn, and we give a hint of a stray brace."""
    has_hint = any(finding.rule == "stray-brace" and finding.severity == HINT for finding in trial.findings)
    return has_hint and trial.report["stage"] == "turn"


KIND = Kind(
    venv="orx",
    requirements=(
        "orxhestra[composer,a2a,auth,database,mcp]==0.1.8",
        "langchain==1.7.1",
        "langchain-core==1.9.6",
        "pydantic==2.14.4",
        "pyyaml==6.0.5",
        "sqlalchemy==2.1.10",
    ),
    generate=generate,
    is_config=lambda name: name == SPEC_FILE,
    value_pairs=_value_pairs,
    mistakes=MISTAKES,
    examples=("orx", "orx-mistakes"),
    exceptions=(
        KnownException("may-be-registered", allows_failure=_may_be_registered),
        KnownException("may-be-installed", allows_failure=_may_be_installed),
        KnownException("depends-on-state", allows_failure=_depends_on_state),
    ),
)

"""little-loops projects: `ll-config.json`, the front matter of `ll.local.md`, and placeholders in commands."""

from contract import Chosen, Kind

from .generator import COMMAND, generate
from .mistakes import SLIPS

_READ_ELSEWHERE = {
    "analytics.retention",
    "commands.max_refine_count",
    "commands.review_epic",
    "decisions.export.ocr",
    "install_source",
    "issues.deploy_templates",
    "orchestration.composer.auto",
    "orchestration.composer.max_plan_nodes",
}
# Words of each warning that little-loops gives, and of our finding for it.
_WARNINGS = {
    "sync.github is not configured": "`sync.github`",
    "no document categories": "`documents.categories`",
    "design_tokens.enabled is true": "Design tokens are on",
    "design_tokens.active=": "no design profile",
    "events.webhook.url is None": "`events.webhook.url`",
}


def values(trial):
    for file, theirs in trial.report["configs"].items():
        if (analysis := trial.project.analysis(file)) is None:
            continue
        ours = trial.project.effective(file)
        yield "merged", theirs["merged"], analysis.settings.merged.plain()
        yield "effective", theirs["effective"], ours
        if not theirs["host"]:
            yield "placeholders that work and that we warn of", [], list(_false_alarms(trial, theirs["expansions"]))
        if _warnings_are_comparable(trial):
            yield "warnings", *_warnings(trial, theirs["warnings"])


def _warnings_are_comparable(trial):
    """Findings must all be about one config, and a value of the wrong type gets that finding alone."""
    has_one_config = len(trial.report["configs"]) == 1 and not trial.report["failures"]
    return has_one_config and not {"wrong-type", "unread-config"} & set(trial.project.rules())


def _false_alarms(trial, expansions):
    for finding in trial.findings_in(COMMAND):
        line = finding.span.source.rest_of_line(finding.span.source.line_start(finding.span.start)).text
        yield from (placeholder for placeholder, text in expansions.items() if text and placeholder in line)


def _warnings(trial, logged):
    said = [finding.message for finding in trial.findings if finding.rule == "incomplete-feature"]
    theirs = {words: any(words in line for line in logged) for words in _WARNINGS}
    return theirs, {words: any(ours in message for message in said) for words, ours in _WARNINGS.items()}


def _is_read_elsewhere(trial, difference):
    return difference.theirs == "<absent>" and ".".join(map(str, difference.path[1:])) in _READ_ELSEWHERE


def _is_refused_by_next_loop(trial, difference):
    is_warned_of = any("next-loop" in finding.message for finding in trial.findings)
    return difference.path == ("effective", "next") and difference.theirs is None and is_warned_of


KIND = Kind(
    venv="ll",
    requirements=("little-loops==1.167.0",),
    generate=generate,
    is_config=lambda name: name.endswith(("ll-config.json", "ll.local.md")),
    values=values,
    slips=SLIPS,
    examples=("little-loops", "little-loops-mistakes"),
    exceptions=(
        Chosen("read-elsewhere", difference=_is_read_elsewhere),
        Chosen("next-loop-only", difference=_is_refused_by_next_loop),
    ),
)

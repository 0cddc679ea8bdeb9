"""What is compared for a little-loops config, and the known exceptions."""

from contract import ABSENT, Kind, KnownException, ValuePair

from .generator import COMMAND_FILE, generate
from .mistakes import MISTAKES

_KEYS_READ_ELSEWHERE = {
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


def _value_pairs(trial):
    """Yields the merged and effective values of each config that was loaded, its placeholders and its warnings."""
    for file, theirs in trial.report["configs"].items():
        analysis = trial.project.analysis(file)
        if analysis is None:
            continue
        our_effective = trial.project.effective(file)
        yield ValuePair("merged", theirs["merged"], analysis.settings.merged.plain())
        yield ValuePair("effective", theirs["effective"], our_effective)
        if not theirs["host"]:
            false_alarms = _working_placeholders_with_findings(trial, theirs["expansions"])
            yield ValuePair("placeholders that work and that we warn of", [], false_alarms)
        if _are_warnings_comparable(trial):
            yield _warnings_pair(trial, theirs["warnings"])


def _working_placeholders_with_findings(trial, expansions):
    """The placeholders that expand to some text, and yet are on a line where we have a finding."""
    placeholders = []
    for finding in trial.findings_in(COMMAND_FILE):
        source = finding.span.source
        line = source.rest_of_line(source.line_start(finding.span.start)).text
        for placeholder, expansion in expansions.items():
            if expansion and placeholder in line:
                placeholders.append(placeholder)
    return placeholders


def _are_warnings_comparable(trial):
    """Whether our findings are all about one config, and none stands in for a warning."""
    if len(trial.report["configs"]) != 1 or trial.report["failures"]:
        return False
    # A value of the wrong type gets that finding alone.
    rules = trial.project.rules()
    return "wrong-type" not in rules and "unread-config" not in rules


def _warnings_pair(trial, their_warnings):
    """For each warning that little-loops can give, whether it gives it and whether we do."""
    our_warnings = [finding.message for finding in trial.findings if finding.rule == "incomplete-feature"]
    theirs = {}
    ours = {}
    for their_words, our_words in _WARNINGS.items():
        theirs[their_words] = any(their_words in warning for warning in their_warnings)
        ours[their_words] = any(our_words in warning for warning in our_warnings)
    return ValuePair("warnings", theirs, ours)


def _is_read_elsewhere(trial, difference):
    """Whether we show a value for one of the keys that the loader leaves to other readers."""
    dotted_path = ".".join(str(step) for step in difference.path[1:])
    return difference.theirs == ABSENT and dotted_path in _KEYS_READ_ELSEWHERE


def _is_refused_by_next_loop(trial, difference):
    """Whether little-loops refuses the `next` section, and we warn that `next-loop` will."""
    is_warned_of = any("next-loop" in finding.message for finding in trial.findings)
    return difference.path == ("effective", "next") and difference.theirs is None and is_warned_of


KIND = Kind(
    venv="ll",
    requirements=("little-loops==1.167.0",),
    generate=generate,
    is_config=lambda name: name.endswith(("ll-config.json", "ll.local.md")),
    value_pairs=_value_pairs,
    mistakes=MISTAKES,
    examples=("little-loops", "little-loops-mistakes"),
    exceptions=(
        KnownException("read-elsewhere", allows_difference=_is_read_elsewhere),
        KnownException("next-loop-only", allows_difference=_is_refused_by_next_loop),
    ),
)

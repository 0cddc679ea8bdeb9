"""Holding our warnings for a valid loop against those of little-loops' own validation."""

from collections import Counter

from contract import ValuePair

from agent_config_ls.frameworks.little_loops.loops.locate.built_ins import is_in_index
from agent_config_ls.model.findings import WARNING

# For each of our rules, phrases of which the framework's warning has one.
_PHRASES_BY_RULE = {
    "unquoted-interpolation": ("raw into a shell body",),
    "unused-lint-comment": ("stale marker",),
    "unrouted-verdict": ("routes only on_yes", "classify route: table", "abstention-capable"),
    "shared-tmp-path": ("writes to shared",),
    "swallowed-parse-error": ("(MR-10)",),
    "zero-retry-budget": ("Zero retry budget",),
    "self-written-progress-path": ("reset the stall window",),
    "no-evidence-request": ("evidence-contract keywords",),
    "evaluator-continues-session": ("inherits session_mode",),
    "haiku-generator": ("on a generator state",),
    "suppressed-catalog": ("catalog suppression",),
    "approval-without-timeout": ("has no 'timeout:'",),
    "unexplained-failure": ("has no predecessor",),
    "unreported-abandonment": ("(MR-13)",),
    "input-not-required": ("does not declare required_inputs",),
    "template-without-suffix": ("does not end in '.llat'",),
    "unscored-dimension": ("never scored",),
    "no-baseline": ("no captured baseline",),
    "patched-generated-file": ("Hand-patching",),
    "overwritten-artifact": ("Per-iteration versions",),
    "unverified-image-check": ("screenshot/image",),
    "copied-validator-table": ("shell gate hardcodes",),
    "inert-key": (
        "llm.model_hint has no effect",
        "referenced as a sub-loop",
        "override is ignored",
        "'cost_ceiling' is inert",
        "which never executes",
    ),
    "recommended-key": ("no resolvable pruning_profile",),
}
# We give one hint for these two.
_TOP_LEVEL_ADVICE = ("No 'description' field", "declares no 'scope:'")
# Ours covers more than validation does, such as a `state_defs` that is dropped.
_WIDER_RULE = "inert-key"


def warning_pairs(trial):
    """Yields, for each valid loop, how many warnings of each rule the two sides give.

    We may never give more. We may give fewer only in a loop with another mistake, which may be their cause,
    or with a parent from the index of built-in loops, which has no prompts or scripts.
    """
    for file, warnings in trial.report["warnings"].items():
        analysis = trial.project.analysis(file)
        findings = analysis.validation.findings
        theirs = _count_theirs(warnings)
        ours = Counter(finding.rule for finding in findings if finding.rule in _PHRASES_BY_RULE)
        ours[_WIDER_RULE] = min(ours[_WIDER_RULE], theirs[_WIDER_RULE])
        has_mistake = any(_is_mistake(finding) for finding in findings)
        if has_mistake or any(is_in_index(path) for path in analysis.loop.chain.paths):
            theirs &= ours
        yield ValuePair(f"warnings of {file}", dict(+theirs), dict(+ours))


def _is_mistake(finding):
    """Whether a finding is an error or a warning that is not, or not only, one of the framework's lints."""
    is_lint = finding.rule in _PHRASES_BY_RULE and finding.rule != _WIDER_RULE
    # An unreachable state is only a hint if it is inherited.
    return (finding.severity <= WARNING and not is_lint) or finding.rule == "unreachable-state"


def _count_theirs(warnings):
    counts = Counter()
    for warning in warnings:
        counts.update(rule for rule, phrases in _PHRASES_BY_RULE.items() if _has_any(warning, phrases))
    if any(_has_any(warning, _TOP_LEVEL_ADVICE) for warning in warnings):
        counts["recommended-key"] += 1
    return counts


def _has_any(warning, phrases):
    return any(phrase in warning for phrase in phrases)

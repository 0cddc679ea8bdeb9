"""A report in words, for the text and the Markdown to lay out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from agent_config_ls.model.findings import Finding
from agent_config_ls.model.masking import MASK
from agent_config_ls.model.wording import code, code_span, counted, dotted_path, join_words, printable, sentences
from agent_config_ls.syntax.tree import KeyPath

from .report import Cause, Change, Effect, Report
from .value_lines import diff_lines
from .values import Place

_SENTENCES = {
    "broken": "No longer resolves, so it is not compared.",
    "repaired": "Resolves again, with no old values to compare. The problem was:",
    "unknown": "Edited, but not compared, as it resolves neither before nor now.",
}


class Reach(NamedTuple):
    """A config that a change reaches, and words for what it reaches in there, if that is not all of it."""

    config: str
    parts: str


class Section(NamedTuple):
    """One change or finding: where it is, what it is, the `lines` of its diff, and the configs that it `reaches`."""

    place: str
    sentence: str
    lines: Sequence[str] = ()
    reaches: Sequence[Reach] = ()


def sections(report: Report) -> list[Section]:
    """A section for each change, and then for each new finding."""
    listed = []
    defaults_by_reason = defaultdict(list)
    for change in report.changes:
        if change.cause.status == "changed" and change.cause.reason:
            defaults_by_reason[change.cause.reason].append(change)
        else:
            listed.append(_change_section(report, change))
    listed += [_defaults_section(report, reason, changes) for reason, changes in defaults_by_reason.items()]
    return listed + [_finding_section(report, finding) for finding in report.new_findings]


def summary(report: Report) -> str:
    """A sentence with the totals."""
    since = f"since {code(report.revision)}"
    changes = [change for change in report.changes if change.cause.status != "unknown"]
    configs = {effect.config for change in changes for effect in change.effects}
    totals = []
    if changes:
        totals.append(f"{counted(len(changes), 'change')} in {counted(len(configs), 'config')}")
    if report.new_findings:
        totals.append(counted(len(report.new_findings), "new finding"))
    if not totals:
        return f"No effective config has changed {since}."
    return f"{join_words(totals, 'and')} {since}."


def _change_section(report: Report, change: Change) -> Section:
    cause, effects = change
    place = _place_text(report, cause.place, cause.is_at_revision)
    if cause.status == "changed":
        return _value_section(report, change, place)
    if cause.status in _SENTENCES:
        first, *others = _reaches(report, effects)
        same = "The same holds for the others here." if others else ""
        return Section(first.config, sentences(_SENTENCES[cause.status], printable(cause.reason), same), (), others)
    if not effects[0].kind:
        sentence = sentences(f"This config is {cause.status}.", printable(cause.reason))
        return Section(_place_text(report, cause.place), sentence)
    names = join_words(list(dict.fromkeys(f"{effect.kind} {code(effect.name)}" for effect in effects)), "and")
    configs = dict.fromkeys(effect.config for effect in effects)
    reaches = [Reach(printable(report.name_of(config)), "") for config in configs]
    return Section(place, f"{cause.status.capitalize()} the {names}.", (), reaches)


def _value_section(report: Report, change: Change, place: str) -> Section:
    cause, effects = change
    # A base has `global.model_name` where its children's agents have `model_name`.
    key = min((effect.key for effect in effects), key=len)
    lines = diff_lines(cause.old, cause.new)
    subject = code(dotted_path(key)) if key else "The whole value"
    sentence = sentences(_what_happened(report, cause, subject), _unseen(cause, lines))
    return Section(place, sentence, lines, _reaches(report, effects, key))


def _defaults_section(report: Report, reason: str, changes: list[Change]) -> Section:
    """One section for all the defaults that differ for the same reason, such as another release."""
    lines = []
    for cause, effects in changes:
        key = dotted_path(effects[0].key)
        lines += [f"{line[0]} {key}:{line[1:]}" for line in diff_lines(cause.old, cause.new)]
    reached = dict.fromkeys(effect._replace(key=()) for change in changes for effect in change.effects)
    return Section("", f"These defaults change. {reason}", lines, _reaches(report, list(reached)))


def _what_happened(report: Report, cause: Cause, key: str) -> str:
    if cause.old is None:
        return f"{key} is now set."
    if cause.new is None:
        return f"{key} is no longer set."
    old_origin = cause.old.origin
    new_origin = cause.new.origin
    if new_origin is None:
        return f"The default of {key} changes." if old_origin is None else f"{key} goes back to its default."
    if old_origin is None:
        return f"{key} no longer has its default."
    is_same_line = old_origin.line == new_origin.line or cause.old.line_start == cause.new.line_start
    if old_origin.path == new_origin.path and is_same_line:
        return f"{key} changes."
    return f"{key} changes. It came from {code_span(_place_text(report, old_origin, is_at_revision=True))}."


def _unseen(cause: Cause, lines: list[str]) -> str:
    """A sentence on a difference that the lines do not show, or an empty string."""
    if cause.old is None or cause.new is None:
        return ""
    old = cause.old.shown
    new = cause.new.shown
    if not lines and old == new and MASK in str(new):
        return "The difference is in a secret, which is not shown."
    if isinstance(old, str) and isinstance(new, str) and old.split() == new.split():
        return "Only its white space differs."
    return ""


def _reaches(report: Report, effects: list[Effect], key: KeyPath = ()) -> list[Reach]:
    """Each config among some effects, with its agents, tasks and states by kind. A key other than `key` is named."""
    names_by_config = defaultdict[str, dict[str, list[str]]](lambda: defaultdict(list))
    for effect in effects:
        words = [code(effect.name)] if effect.kind else []
        if effect.key != key:
            words.append(f"as {code(dotted_path(effect.key))}")
        names_by_config[printable(report.name_of(effect.config))][effect.kind].append(" ".join(words))
    reaches = []
    for config, names_by_kind in names_by_config.items():
        groups = [_named_group(kind, names) for kind, names in names_by_kind.items()]
        reaches.append(Reach(config, "; ".join(group for group in groups if group)))
    return reaches


def _named_group(kind: str, names: list[str]) -> str:
    """Words such as "agents `a` and `b`"."""
    noun = f"{kind}s" if kind and len(names) > 1 else kind
    return f"{noun} {join_words(names, 'and')}".strip()


def _finding_section(report: Report, finding: Finding) -> Section:
    place = _place_text(report, Place(finding.span.path, finding.span.line))
    return Section(place, f"New {finding.severity.name.lower()} {code(finding.rule)}: {printable(finding.message)}")


def _place_text(report: Report, place: Place | None, is_at_revision: bool = False) -> str:
    """`file:line`, after the revision as git writes it if the line is an old one. Empty for no place."""
    if place is None:
        return ""
    text = report.name_of(place.path)
    if place.line is not None:
        text += f":{place.line}"
    if is_at_revision:
        text = f"{report.revision}:{text}"
    return printable(text)

"""Comparing one file with what it was at a revision."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.finding_keys import finding_key
from agent_config_ls.model.findings import INFO, Finding
from agent_config_ls.model.wording import sentences
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Document

from ..diagnostics import findings_before_baseline
from ..templates import is_template
from .report import Cause, Effect
from .values import Difference, Place, differences, place_of

_NUMBER = re.compile(r"\d+")


class Version(NamedTuple):
    """A file on one side. It has `parts` if it is a config that loads, and a `failure` if it is one that does not."""

    parts: EffectiveParts | None = None
    failure: str = ""
    assumption: str = ""
    text: str = ""
    is_file: bool = True


class Findings(NamedTuple):
    """What `check` finds in a document, whether or not a baseline lists it."""

    document: Document
    findings: list[Finding]


def version_of(analysis: Analysis) -> Version:
    """The effective config of a file, or why it has none."""
    if is_template(analysis.source):
        return Version()
    try:
        return Version(analysis.effective_parts(), assumption=analysis.assumption)
    except Unavailable as reason:
        return Version(failure=str(reason), text="\n".join(analysis.source.text.splitlines()))


def findings_of(workspace: Workspace, analysis: Analysis) -> Findings:
    """The errors, warnings and infos of a file."""
    findings = findings_before_baseline(workspace, analysis)
    return Findings(analysis.document, [finding for finding in findings if finding.severity <= INFO])


def config_effects(path: Path, old: Version, new: Version) -> Iterator[tuple[Cause, Effect]]:
    """Each way in which a config differs, with its cause."""
    if old.parts is not None and new.parts is not None:
        # A default depends on the framework's release.
        default_reason = new.assumption if new.assumption != old.assumption else ""
        yield from _effects_in_parts(
            Effect(path, is_secondary=new.parts.is_secondary), old.parts, new.parts, default_reason
        )
        return
    was_config = old.parts is not None or bool(old.failure)
    is_config = new.parts is not None or bool(new.failure)
    if is_config and not was_config:
        unread = "The file was there, but no framework read it." if old.is_file else ""
        failure = f"It does not resolve. {new.failure}" if new.failure else ""
        yield Cause("added", place=Place(path), reason=sentences(unread, failure)), Effect(path)
    elif was_config and not is_config:
        unread = "The file is still there, but no framework reads it." if new.is_file else ""
        yield Cause("removed", place=Place(path), reason=unread), Effect(path)
    elif new.failure and not old.failure:
        yield Cause("broken", reason=new.failure), Effect(path)
    elif old.failure and not new.failure:
        yield Cause("repaired", reason=old.failure), Effect(path)
    elif old.text != new.text:
        yield Cause("unknown", reason=new.failure), Effect(path)


def new_findings(old: Findings | None, new: Findings) -> list[Finding]:
    """The findings that a file did not have, or had in a milder form."""
    if old is None:
        return new.findings
    gone = old.findings
    added = new.findings
    # A finding about a whole mapping may lie on its first key, which a new order changes. Its message stays.
    for identity in (_identity_by_place, _identity_by_message):
        old_identity = partial(identity, old.document)
        new_identity = partial(identity, new.document)
        unmatched = _without(gone, old_identity, Counter(map(new_identity, added)))
        added = _without(added, new_identity, Counter(map(old_identity, gone)))
        gone = unmatched
    return added


def _identity_by_place(document: Document, finding: Finding) -> Hashable:
    return finding.severity, finding_key(document, finding)


def _identity_by_message(document: Document, finding: Finding) -> Hashable:
    mapping, _, _ = finding_key(document, finding).place.rpartition(".")
    return finding.severity, finding.rule, mapping, _NUMBER.sub("", finding.message)


def _without(
    findings: list[Finding], identity: Callable[[Finding], Hashable], others: Counter[Hashable]
) -> list[Finding]:
    """The findings, less one for each of the others with the same identity."""
    kept = []
    for finding in findings:
        key = identity(finding)
        others[key] -= 1
        if others[key] < 0:
            kept.append(finding)
    return kept


def _effects_in_parts(
    config: Effect, old: EffectiveParts, new: EffectiveParts, default_reason: str
) -> Iterator[tuple[Cause, Effect]]:
    yield from _value_effects(config, differences(old.own, new.own), default_reason)
    if not old.named and not new.named:
        yield from _value_effects(config, differences(old.handed_down, new.handed_down), default_reason)
    old_parts = _by_name(old)
    new_parts = _by_name(new)
    for (kind, name), part in (old_parts | new_parts).items():
        effect = config._replace(kind=kind, name=name)
        if (kind, name) not in old_parts:
            yield Cause("added", place=place_of(part.span)), effect
        elif (kind, name) not in new_parts:
            yield Cause("removed", place=place_of(part.span)), effect
        else:
            yield from _value_effects(effect, _differences_in_part(old_parts[kind, name], part), default_reason)


def _by_name(parts: EffectiveParts) -> dict[tuple[str, str], NamedPart]:
    return {(part.kind, part.name): part for part in parts.named}


def _differences_in_part(old: NamedPart, new: NamedPart) -> list[Difference]:
    found = list(differences(old.values, new.values))
    places = {difference.new.origin for difference in found if difference.new is not None}
    for key, node in new.used.items():
        for difference in differences(old.used.get(key, node), node, key):
            # The values may show this very line already.
            if difference.new is None or difference.new.origin not in places:
                found.append(difference)
    return found


def _value_effects(effect: Effect, found: Iterable[Difference], default_reason: str) -> Iterator[tuple[Cause, Effect]]:
    for difference in found:
        origins = [value.origin for value in (difference.new, difference.old) if value and value.origin]
        place = next(iter(origins), None)
        reason = default_reason if place is None else ""
        yield Cause("changed", difference.old, difference.new, place, reason), effect._replace(key=difference.key)

"""The scopes of the entries that a subscript names, and of the paths that lead to a crew's files."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import Finding, Fix
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import KeyScope, Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping

from ..python.config_reads import EntryRead
from ..resolve.configs import Config
from ..resolve.crew import Crew
from .hovers import describe_entry
from .new_code import create_entry
from .renaming import entry_refusal


class EntryScope(KeyScope):
    """The top-level keys of one YAML file. A hover shows an entry as each of the `readers` builds it."""

    def __init__(self, crew: Crew, config: Config, readers: list[Crew] | None = None) -> None:
        describe = partial(describe_entry, readers or [crew], config)
        super().__init__(config.section.kind, "unknown-entry", "This raises a KeyError.", config.root, describe)
        self.crew = crew
        self.config = config

    def symbol(self, entry: Entry) -> Symbol:
        symbol = super().symbol(entry)
        symbol.summary = symbol.summary or entry.value.get("role").string or ""
        symbol.new_name_refusal = partial(entry_refusal, self.crew, self.config, symbol.name)
        return symbol

    def may_exist(self, name: str) -> bool:
        # A file that is missing or is no mapping has its own finding.
        document = self.config.document
        if document is None or not isinstance(self.mapping, Mapping) or self.config.reads.is_open:
            return True
        return any(name in span.text for span in document.unparsed_spans)

    def unresolved_finding(self, reference: Reference) -> Finding:
        problem = f"{code(self.config.file_name)} has no entry {code(reference.name)}."
        suggestion = self.known_names.nearest(reference.name)
        advice = "" if suggestion else self.known_names.sentence()
        return self.make_finding(reference, problem, suggestion, advice)

    def finding_for(self, read: EntryRead) -> Finding | None:
        """The finding for a subscript, or None if its entry is there or may be."""
        finding = self.check(Reference(read.key, self))
        if finding is None:
            return None
        builds = [self.crew.builds[call] for call in read.config_of]
        for other in self.crew.configs.values():
            is_meant = any(build.class_name == other.section.class_name for build in builds)
            if other is not self.config and is_meant and other.root.entry(read.key.value):
                attribute = read.method.document.identifier(read.attribute)
                problem = f"{code(read.key.value)} is an entry of {code(other.file_name)}, not of this file."
                message = f"{problem} {self.consequence} Write {code(other.section.attribute)}."
                return replace(finding, message=message, fixes=(change_to(attribute, other.section.attribute),))
        return finding

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        return create_entry(self.crew, self.config, reference.name)


class ConfigPathScope(PathScope):
    """The path in `agents_config` or `tasks_config`, which starts at the folder of the class's file."""

    kind = "file"

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew.files, [crew.python_class.path.parent], lists_files=True)

"""The trees of open files, which follow their edits in place."""

from __future__ import annotations

from typing import Protocol

from .document import Document, Language
from .source import Source
from .yaml_splice import LiveYaml


class LiveTree(Protocol):
    """Reads each new text of one file. A document is void after the next `read`."""

    def read(self, source: Source) -> Document:
        """The document for the file's new text."""


def live_tree(language: Language) -> LiveTree | None:
    """A new one for a language, or None if files of that language are parsed whole."""
    if language == "yaml":
        return LiveYaml()
    if language in ("json", "jsonc"):
        from .json_splice import LiveJson

        return LiveJson(language)
    return None

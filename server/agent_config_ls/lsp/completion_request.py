"""Completion, within what the client can do."""

from __future__ import annotations

import re

from lsprotocol import types

from agent_config_ls.features.completion import Item, complete
from agent_config_ls.features.navigation import spells_out
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.source import Source

from .reading_requests import markup
from .server import Server

_TRIGGERS = [*":/.#\"'{[* "]
_MOST_ITEMS = 200
_KINDS = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "module": types.CompletionItemKind.Module,
    "function": types.CompletionItemKind.Function,
    "class": types.CompletionItemKind.Class,
}
_ITEM = "text_document.completion.completion_item"


def register(server: Server) -> None:
    server.on_document(
        types.TEXT_DOCUMENT_COMPLETION, _completion, types.CompletionOptions(trigger_characters=_TRIGGERS)
    )


def _completion(server: Server, analysis: Analysis, params: types.CompletionParams) -> types.CompletionList:
    offset, path = server.offset(analysis, params.position), analysis.path
    source = server.configs.files.source(path) or analysis.source
    # Left to itself, a client indents every later line of an insertion once more.
    modes = server.supports(f"{_ITEM}.insert_text_mode_support.value_set") or ()
    is_after_space = params.context is not None and params.context.trigger_character == " "
    items = complete(server.configs, path, offset, types.InsertTextMode.AsIs in modes, is_after_space)
    is_cut = len(items) > _MOST_ITEMS
    if is_cut:
        items = [
            item for item in items if spells_out(source.text[item.insertion.start : offset], item.insertion.typed_as)
        ]
    converted = [_item(server, analysis, source, item, rank) for rank, item in enumerate(items[:_MOST_ITEMS])]
    return types.CompletionList(is_incomplete=is_cut, items=converted)


def _item(server: Server, analysis: Analysis, source: Source, item: Item, rank: int) -> types.CompletionItem:
    def edit(start: int, end: int, text: str) -> types.TextEdit:
        return types.TextEdit(server.documents.range(source.span(start, end)), text)

    insertion = item.insertion
    text, is_snippet = insertion.text, bool(insertion.selected and server.supports(f"{_ITEM}.snippet_support"))
    if is_snippet and insertion.selected:
        start, end = insertion.selected
        text = f"{_escaped(text[:start])}${{1:{_escaped(text[start:end])}}}{_escaped(text[end:])}"
    formats = server.supports(f"{_ITEM}.documentation_format")
    return types.CompletionItem(
        label=printable(item.label),
        kind=_KINDS.get(item.kind, types.CompletionItemKind.Reference),
        detail=item.detail or None,
        documentation=markup(server, analysis, item.docs, formats) if item.docs else None,
        tags=[types.CompletionItemTag.Deprecated] if item.is_deprecated else None,
        sort_text=f"{rank:04}",
        filter_text=insertion.typed_as,
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
        insert_text_mode=types.InsertTextMode.AsIs if "\n" in text else None,
        text_edit=edit(insertion.start, insertion.end, text),
        additional_text_edits=None
        if insertion.comma_at is None
        else [edit(insertion.comma_at, insertion.comma_at, ",")],
    )


def _escaped(text: str) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text)

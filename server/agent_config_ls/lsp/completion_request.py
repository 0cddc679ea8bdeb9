"""The completion request, answered within what the client can do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from agent_config_ls.features.navigation import matches_query
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.source import Source

from .reading_requests import markup_content
from .server import Server

if TYPE_CHECKING:
    from agent_config_ls.features.completion import Item

_TRIGGER_CHARACTERS = [":", "/", ".", "#", '"', "'", "{", "[", "*", " "]
_KINDS = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "model": types.CompletionItemKind.Value,
    "starter": types.CompletionItemKind.Snippet,
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "module": types.CompletionItemKind.Module,
    "function": types.CompletionItemKind.Function,
    "class": types.CompletionItemKind.Class,
}
_SUGGEST_COMMAND = "editor.action.triggerSuggest"
_ITEM_CAPABILITIES = "text_document.completion.completion_item"


def register(server: Server) -> None:
    """Add the handler to a server."""
    options = types.CompletionOptions(trigger_characters=_TRIGGER_CHARACTERS)
    server.on_document(types.TEXT_DOCUMENT_COMPLETION, _completion, options)


def _completion(server: Server, analysis: Analysis, params: types.CompletionParams) -> types.CompletionList:
    # Imported on first use, so that the first diagnostics do not wait for it.
    from agent_config_ls.features.completion import MAX_ITEMS, complete

    offset = server.offset(analysis, params.position)
    # The analysis's own source is rewritten in place when completion tries its dummy word. This one is not.
    source = server.configs.files.source(analysis.path) or analysis.source
    # Left to itself, a client indents every later line of an insertion once more.
    insert_modes = server.supports(f"{_ITEM_CAPABILITIES}.insert_text_mode_support.value_set") or ()
    may_span_lines = types.InsertTextMode.AsIs in insert_modes
    is_after_space = params.context is not None and params.context.trigger_character == " "
    items = complete(server.configs, analysis.path, offset, may_span_lines, is_after_space)

    is_incomplete = len(items) > MAX_ITEMS
    if is_incomplete:
        items = [item for item in items if _matches_typed_text(item, source, offset)]
    converted = [_convert(server, analysis, source, item, rank) for rank, item in enumerate(items[:MAX_ITEMS])]
    return types.CompletionList(is_incomplete=is_incomplete, items=converted)


def _matches_typed_text(item: Item, source: Source, offset: int) -> bool:
    typed = source.text[item.insertion.start : offset]
    return matches_query(typed, item.insertion.filter_text)


def _convert(server: Server, analysis: Analysis, source: Source, item: Item, rank: int) -> types.CompletionItem:
    insertion = item.insertion
    converted = types.CompletionItem(
        label=printable(item.label),
        kind=_KINDS.get(item.kind, types.CompletionItemKind.Reference),
        detail=item.detail or None,
        sort_text=f"{rank:04}",
        filter_text=insertion.filter_text,
    )
    if item.docs:
        formats = server.supports(f"{_ITEM_CAPABILITIES}.documentation_format")
        converted.documentation = markup_content(server, analysis, item.docs, formats)
    if item.is_deprecated:
        converted.tags = [types.CompletionItemTag.Deprecated]

    text = insertion.text
    takes_snippets = server.supports(f"{_ITEM_CAPABILITIES}.snippet_support")
    if insertion.snippet is not None and takes_snippets:
        text = insertion.snippet
        converted.insert_text_format = types.InsertTextFormat.Snippet
    if "\n" in text:
        converted.insert_text_mode = types.InsertTextMode.AsIs
    converted.text_edit = types.TextEdit(server.documents.range(source.span(insertion.start, insertion.end)), text)
    other_edits = list(insertion.other_edits)
    if insertion.comma_at is not None:
        other_edits.append(Edit(source.span(insertion.comma_at, insertion.comma_at), ","))
    if other_edits:
        converted.additional_text_edits = [
            types.TextEdit(server.documents.range(edit.span), edit.text) for edit in other_edits
        ]
    # Only a snippet can put the cursor inside quotes or brackets.
    is_cursor_at_value = insertion.snippet is None or takes_snippets
    if item.opens_values and is_cursor_at_value and _can_reopen_completion(server):
        converted.command = types.Command("Suggest values", _SUGGEST_COMMAND)
    return converted


def _can_reopen_completion(server: Server) -> bool:
    """Whether the client runs `_SUGGEST_COMMAND`. The protocol has no capability for that.

    VS Code and its forks do, and are known by their Markdown parser. Another client can list the command under
    `experimental.commands.commands`. One that does neither would show an error for it.
    """
    if server.supports("general.markdown.parser") == "marked":
        return True
    commands = server.supports("experimental.commands.commands")
    return isinstance(commands, list) and _SUGGEST_COMMAND in commands

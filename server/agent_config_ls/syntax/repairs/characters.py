"""The error for lookalike characters where a language wants its own spaces, quotes or punctuation."""

from __future__ import annotations

from ..document import Document, ParseError, Repair, Replacement
from ..lookalikes import character_name, plain_character

# The colon, comma and equals sign of a Chinese or Japanese keyboard.
FULLWIDTH_PUNCTUATION = "\uff1a\uff0c\uff1d"
_ADVICE_BY_PLAIN = {
    "": "Remove it.",
    " ": "Type a plain space.",
    '"': "Type straight quotes.",
    "'": "Type straight quotes.",
}


def lookalike_error(document: Document, replacements: list[Replacement]) -> ParseError:
    """An error that names the first lookalike in some replacements, and whose repair makes them all."""
    written = "".join(replacement.span.text for replacement in replacements)
    lookalikes = [character for character in written if not character.isascii()]
    name = character_name(lookalikes[0])
    plain = plain_character(lookalikes[0])
    problem = f"This {name} only looks like a plain one" if plain else f"There is an invisible {name} here"
    advice = _ADVICE_BY_PLAIN.get(plain, f"Type a plain `{plain}`.")
    consequence = "so the file cannot be read" if document.has_errors else "so it is read as part of a key or a value"
    message = f"{problem}, {consequence}. {advice}"
    title = f"Replace the {name}" if plain else f"Remove the {name}"
    if len(lookalikes) > 1:
        message += f" The file has {len(lookalikes)} such characters."
        title = f"Replace all {len(lookalikes)} lookalike characters"
    first = next(replacement.span for replacement in replacements if lookalikes[0] in replacement.span.text)
    repair = Repair(title, tuple(replacements))
    return ParseError("syntax-error", first, message, repair=repair, affects=document.parsed_span)

"""Writing a value as YAML that PyYAML reads back the same."""

from __future__ import annotations

import io
import re
from functools import cache
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.representer import RoundTripRepresenter

from .yaml_scalars import STRING_TAG, reads_as_itself

# Text of several lines that neither starts with white space nor ends in a blank line.
_FITS_A_BLOCK = re.compile(r"\S(?:[^\n]*\n)+(?<!\n\n)[^\n]*")
_NO_LINE_WRAPPING = 1 << 30


def yaml_text(value: Any) -> str:
    """A plain value as a YAML document in block style."""
    stream = io.StringIO()
    _writer().dump(value, stream)
    return stream.getvalue()


class _Representer(RoundTripRepresenter):
    """Writes for a YAML 1.1 reader, to which `no` is false and `1e-07` is text."""

    def ignore_aliases(self, data: Any) -> bool:
        """Always true, so that a value that is used twice is written out twice."""
        return True

    def represent_text(self, value: str) -> Any:
        """A string as a block, without quotes or in double quotes: the first that reads back the same."""
        is_printable = value.replace("\n", "").isprintable()
        if is_printable and _FITS_A_BLOCK.fullmatch(value):
            style = "|"
        elif is_printable and "\n" not in value and reads_as_itself(value):
            style = None
        else:
            style = '"'
        return self.represent_scalar(STRING_TAG, value, style)

    def represent_like_pyyaml(self, value: Any) -> Any:
        """A scalar as PyYAML would write it."""
        node = yaml.representer.SafeRepresenter().represent_data(value)
        return self.represent_scalar(node.tag, node.value)


_Representer.add_representer(str, _Representer.represent_text)
_Representer.add_representer(float, _Representer.represent_like_pyyaml)
_Representer.add_representer(type(None), _Representer.represent_like_pyyaml)


@cache
def _writer() -> YAML:
    writer = YAML()
    writer.Representer = _Representer
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.width = _NO_LINE_WRAPPING
    return writer

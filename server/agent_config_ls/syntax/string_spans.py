"""Which offsets of a file lie inside a string, where a `#` is text and no comment can be put."""

from __future__ import annotations

from bisect import bisect_left

from .document import Document
from .tree import Scalar


class StringSpans:
    """Where a document's keys and single values are written."""

    def __init__(self, document: Document) -> None:
        self._source = document.source
        scalars = [node for node in document.nodes if isinstance(node, Scalar) and node.end > node.start]
        self._scalars = sorted(scalars, key=lambda scalar: scalar.start)

    def line_start_outside(self, offset: int) -> int:
        """The start of an offset's line or, if a string runs into that, of the line on which the string begins."""
        while True:
            line_start = self._source.line_start(offset)
            scalar = self._around(line_start)
            if scalar is None:
                return line_start
            offset = scalar.start

    def line_end_outside(self, offset: int) -> int:
        """The end of an offset's line or, if a string runs on from there, of the line on which that ends."""
        while True:
            line_end = self._source.line_end(offset)
            scalar = self._around(line_end)
            if scalar is None:
                return line_end
            offset = scalar.end

    def holds(self, offset: int) -> bool:
        """Whether an offset lies in the text of a string. A comment on a block's header line does not."""
        scalar = self._around(offset)
        return scalar is not None and scalar.inner_span.start <= offset

    def _around(self, offset: int) -> Scalar | None:
        """The scalar that starts before an offset and ends after it."""
        following = bisect_left(self._scalars, offset, key=lambda scalar: scalar.start)
        if following == 0 or self._scalars[following - 1].end <= offset:
            return None
        return self._scalars[following - 1]

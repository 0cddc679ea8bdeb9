"""Answering a request in steps, between which the client may edit files or cancel it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.store import Store

from .documents import Documents

T = TypeVar("T")

logger = logging.getLogger(__name__)

# Another program may never stop writing some file.
_MAX_RESTARTS_FOR_DISK = 3


class _Changed(Exception):
    """Something that a request depends on has changed during a pause."""


def answer(method: str, steps: Steps[Any], response: Future[Any]) -> Steps[None]:
    """Give `response` the result of some steps, or their refusal. A failure is logged, and gives null."""
    try:
        result = yield from steps
    except Unavailable as refusal:
        response.set_exception(JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed))
    except JsonRpcException as error:
        response.set_exception(error)
    except Exception:
        logger.exception("%s failed", method)
        response.set_result(None)
    else:
        response.set_result(result)


def while_unedited(documents: Documents, uri: str, steps: Steps[T]) -> Steps[T]:
    """The same steps, which end in an error if the document that they are about is edited or closed."""
    try:
        return (yield from _while_same(partial(_version, documents, uri), steps))
    except _Changed:
        raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified) from None


def from_one_state(store: Store, start: Callable[[], Steps[T]]) -> Steps[T]:
    """The steps that `start` gives, with the disk as it is now. They start again if any file changes between two."""
    yield from store.look_at_inputs()
    for _ in range(_MAX_RESTARTS_FOR_DISK):
        with suppress(_Changed):
            return (yield from _while_same(lambda: (store.edits, store.changes), start()))
    # An edit moves the nodes that have been found so far, so it can never be passed over.
    while True:
        with suppress(_Changed):
            return (yield from _while_same(lambda: store.edits, start()))


def _while_same(state: Callable[[], object], steps: Steps[T]) -> Steps[T]:
    """The same steps, which raise `_Changed` if a function gives another value after a pause than before it."""
    while True:
        try:
            progress = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        before = state()
        yield progress
        if state() != before:
            raise _Changed


def _version(documents: Documents, uri: str) -> int | None:
    file = documents.open.get(uri)
    if file is None:
        return None
    return file.version

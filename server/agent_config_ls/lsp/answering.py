"""Answering a request in steps, between which the client may edit files or cancel it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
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
    version = _version(documents, uri)
    while True:
        try:
            progress = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield progress
        if _version(documents, uri) != version:
            raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)


def from_one_state(store: Store, start: Callable[[], Steps[T]]) -> Steps[T]:
    """The steps that `start` gives, with the disk as it is now. They start again if any file changes between two."""
    yield from store.look_at_inputs()
    steps = start()
    restarts = 0
    while True:
        try:
            progress = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        edits = store.edits
        changes = store.changes
        yield progress
        # An edit moves the nodes that have been found so far, so it can never be passed over.
        if store.edits != edits or (store.changes != changes and restarts < _MAX_RESTARTS_FOR_DISK):
            steps = start()
            restarts += 1


def _version(documents: Documents, uri: str) -> int | None:
    file = documents.open.get(uri)
    if file is None:
        return None
    return file.version

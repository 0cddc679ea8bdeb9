"""pygls's handling of messages, where it must differ from what pygls does by itself."""

from __future__ import annotations

from concurrent.futures import Future
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    """pygls's protocol, with answers that come later, and with an error for each request that it would drop."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer a malformed request with an error. pygls only logs it, which leaves the client waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        """Refuse a request that comes at the wrong time, and drop such a notification."""
        method = getattr(message, "method", None)
        error = None if method is None else self._error_if_untimely(method)
        if error is not None:
            if hasattr(message, "id"):
                self._send_response(message.id, error=error)
        elif method == types.TEXT_DOCUMENT_DID_CHANGE:
            # pygls's own handler keeps a copy of the text that we never read, and leaks a future each time.
            self.fm.features[method](message.params)
        else:
            super().handle_message(message)

    def _error_if_untimely(self, method: str) -> types.ResponseError | None:
        """The protocol's error for a message that may not be sent now, or None if it may."""
        is_initialized = self._workspace is not None
        if method == types.EXIT:
            return None
        if self._shutdown:
            return types.ResponseError(types.ErrorCodes.InvalidRequest, "The server is shut down. Send `exit`.")
        if is_initialized and method == types.INITIALIZE:
            return types.ResponseError(types.ErrorCodes.InvalidRequest, "`initialize` may be sent only once.")
        if not is_initialized and method != types.INITIALIZE:
            return types.ResponseError(types.ErrorCodes.ServerNotInitialized, "Send `initialize` first.")
        return None

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """Wait for a handler's result if it is a future, which `$/cancelRequest` can then cancel.

        pygls would start a coroutine only after the messages that are waiting, so it could see a later text.
        """
        has_result = not future.cancelled() and future.exception() is None
        if has_result and isinstance(future.result(), Future):
            future = future.result()
            self._request_futures[msg_id] = future
        future.add_done_callback(partial(super()._send_handler_result, msg_id=msg_id))

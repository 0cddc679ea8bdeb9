"""A client of a server that runs in the test's own process, where the test can patch it."""

import asyncio
import itertools
import json

from lsprotocol import types

from agent_config_ls.lsp.main import create_server


class InProcessClient:
    """Initializes a server in the folder `root`. `received` holds the server's messages."""

    def __init__(self, root):
        self.root = root
        self.server = create_server()
        self.received = []
        self._ids = itertools.count(1)
        self.server.protocol.set_writer(self, include_headers=False)
        self.request("initialize", rootUri=root.as_uri(), capabilities={"window": {"workDoneProgress": True}})

    def write(self, data):
        """Take a message from the server, which uses this object as its output stream."""
        self.received.append(json.loads(data))

    def send(self, **message):
        """Have the server handle a JSON-RPC message with these fields."""
        protocol = self.server.protocol
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))

    def notify(self, method, **params):
        """Send a notification."""
        self.send(method=method, params=params)

    def request(self, method, **params):
        """Send a request, and return its id."""
        request_id = next(self._ids)
        self.send(id=request_id, method=method, params=params)
        return request_id

    def request_at(self, name, file, line, character, **params):
        """Send the request `textDocument/NAME` for a position in a file, and return its id."""
        position = {"line": line, "character": character}
        return self.request(f"textDocument/{name}", textDocument={"uri": self.uri(file)}, position=position, **params)

    def open(self, file, text):
        """Open a file with a text."""
        document = {"uri": self.uri(file), "languageId": "yaml", "version": 1, "text": text}
        self.notify(types.TEXT_DOCUMENT_DID_OPEN, textDocument=document)

    def change(self, file, text):
        """Give an open file its second version."""
        document = {"uri": self.uri(file), "version": 2}
        self.notify(types.TEXT_DOCUMENT_DID_CHANGE, textDocument=document, contentChanges=[{"text": text}])

    def uri(self, file):
        """The URI of a path that is relative to the root."""
        return (self.root / file).as_uri()

    def responses(self, request_id):
        """The responses that a request has had so far."""
        return [message for message in self.received if message.get("id") == request_id]

    async def response(self, request_id):
        """Wait for the response to a request, and return it."""
        await wait_until(lambda: self.responses(request_id))
        return self.responses(request_id)[0]

    def params_of(self, method):
        """The parameters of each message of a method that the server has sent."""
        return [message["params"] for message in self.received if message.get("method") == method]

    async def wait_until_idle(self):
        """Wait until the server has no job left."""
        await wait_until(lambda: self.server.scheduler.is_idle)


async def wait_until(condition):
    """Let the server run until the condition holds. Fails after twenty seconds."""
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0)

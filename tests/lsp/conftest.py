"""Fixtures that start a server over real stdio."""

import pytest
import pytest_lsp
from pytest_lsp import LanguageClient

from support.editor import PROFILES, SERVER, Editor


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient, capfd):
    """A client of a new server that is not yet initialized. The test fails if the server logs an error."""
    yield
    await lsp_client.shutdown_session()
    assert " ERROR " not in capfd.readouterr().err


@pytest.fixture(params=PROFILES)
async def editor(request, client, tmp_path):
    """An editor with the test's folder open, once as VS Code and once as Neovim."""
    editor = Editor(client)
    await editor.start(request.param, [tmp_path.resolve()])
    return editor

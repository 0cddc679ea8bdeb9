"""Builds `orx.yaml` with the real orxhestra, and runs one turn. Models, MCP servers and remote agents are fakes."""

import asyncio
import importlib
import logging
import warnings
from unittest.mock import AsyncMock

import sqlalchemy.ext.asyncio as sql
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableLambda
from orxhestra import Runner
from orxhestra.agents.a2a_agent import A2AAgent
from orxhestra.composer import Composer
from orxhestra.composer.builders import models
from orxhestra.integrations.mcp import MCPClient
from orxhestra.security.did import DidWebResolver
from orxhestra.sessions import InMemorySessionService

SPEC_FILE = "orx.yaml"
SECONDS_PER_TURN = 30

_real_resolve_provider = models._resolve_provider
_real_create_engine = sql.create_async_engine


def run_framework(root):
    """The report on a workspace.

    failures  the exception, under the spec's name, if there was one
    stage     `load`, or `turn` once everything is built
    spec      the spec as it was loaded, if it was
    agents    the settings of each agent, once all are built
    """
    report = {"failures": {}, "stage": "load", "agents": {}}
    try:
        asyncio.run(_build_and_take_a_turn(root, report))
    except Exception as error:
        report["failures"][SPEC_FILE] = error
    return report


async def _build_and_take_a_turn(root, report):
    spec = Composer._load_spec(root / SPEC_FILE)
    if (root / "extensions.py").exists():
        importlib.import_module("extensions")
    report["spec"] = spec.model_dump()

    composer = Composer(spec)
    main_agent = await composer.build()
    report["agents"] = {name: _settings_of(agent) for name, agent in composer._agents.items()}
    runner = None
    if spec.runner:
        runner = await composer.build_runner(main_agent)
    if spec.server:
        await composer.build_server(main_agent)

    report["stage"] = "turn"
    if runner is None:
        runner = Runner(main_agent, app_name="oracle", session_service=InMemorySessionService())
    # When a member of a parallel agent raises, the turn never ends.
    async with asyncio.timeout(SECONDS_PER_TURN):
        async for _ in runner.astream(user_id="user", session_id="session", new_message="hello"):
            pass


def _settings_of(agent):
    """A built agent's `max_iterations`, model and tool names, as far as its type has them."""
    settings = {}
    if hasattr(agent, "max_iterations"):
        settings["max_iterations"] = agent.max_iterations
    if hasattr(agent, "_model"):
        settings["model"] = agent._model.settings
        settings["tool_names"] = list(agent._tools)
    return settings


class _FakeModel(BaseChatModel):
    """A model that keeps the settings that it was made with, and always gives the same answer."""

    settings: dict

    @property
    def _llm_type(self):
        return "fake"

    def bind_tools(self, tools, **_):
        return self

    def with_structured_output(self, schema, **_):
        return RunnableLambda(lambda _: schema(scratchpad="", thought="", answer="ok"))

    def _generate(self, *_, **__):
        return ChatResult(generations=[ChatGeneration(message=AIMessage('{"answer": "ok"}'))])


def _resolve_fake_provider(provider):
    """A factory of fake models. Any provider that is not built in must still pass the real lookup."""
    if provider not in models._LAZY_PROVIDERS:
        _real_resolve_provider(provider)

    def make_model(model, **settings):
        return _FakeModel(settings={"provider": provider, "name": model, **settings})

    return make_model


def _create_engine_in_memory(url):
    """An in-memory database in place of the one at a URL."""
    # Making the real engine checks the URL and its driver, and connects to nothing.
    _real_create_engine(url)
    return _real_create_engine("sqlite+aiosqlite://")


async def _stream_no_events(*_, **__):
    for event in ():
        yield event


def _set_up():
    """Imports what every fork would otherwise import anew, silences the logs and installs the fakes."""
    for module in ("orxhestra.a2a.server", "orxhestra.security.crypto", "aiosqlite"):
        importlib.import_module(module)
    warnings.simplefilter("ignore")
    logging.disable()
    models._resolve_provider = _resolve_fake_provider
    sql.create_async_engine = _create_engine_in_memory
    MCPClient.list_tools = AsyncMock(return_value=[])
    MCPClient.read_resource = AsyncMock(return_value="text")
    DidWebResolver.resolve = AsyncMock(side_effect=ValueError("offline"))
    A2AAgent.astream = _stream_no_events


_set_up()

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

SECONDS_PER_TURN = 30


class FakeModel(BaseChatModel):
    settings: dict
    _llm_type = property(lambda self: "fake")

    def bind_tools(self, tools, **_):
        return self

    def with_structured_output(self, schema, **_):
        return RunnableLambda(lambda _: schema(scratchpad="", thought="", answer="ok"))

    def _generate(self, *_, **__):
        return ChatResult(generations=[ChatGeneration(message=AIMessage('{"answer": "ok"}'))])


def fake_provider(provider, resolve=models._resolve_provider):
    if provider not in models._LAZY_PROVIDERS:
        resolve(provider)
    return lambda model, **rest: FakeModel(settings={"provider": provider, "name": model, **rest})


def engine_in_memory(url, create=sql.create_async_engine):
    """Making an engine checks the URL and its driver, and connects to nothing."""
    create(url)
    return create("sqlite+aiosqlite://")


async def silence(*_, **__):
    for event in ():
        yield event


def facts(agent):
    known = {"max_iterations": agent.max_iterations} if hasattr(agent, "max_iterations") else {}
    return (
        {**known, "model": agent._model.settings, "tool_names": list(agent._tools)}
        if hasattr(agent, "_model")
        else known
    )


async def run(root, report):
    spec = Composer._load_spec(root / "orx.yaml")
    if (root / "extensions.py").exists():
        importlib.import_module("extensions")
    report["spec"] = spec.model_dump()
    composer = Composer(spec)
    main = await composer.build()
    report["agents"] = {name: facts(agent) for name, agent in composer._agents.items()}
    runner = await composer.build_runner(main) if spec.runner else None
    if spec.server:
        await composer.build_server(main)
    report["stage"] = "turn"
    runner = runner or Runner(main, app_name="oracle", session_service=InMemorySessionService())
    # When a member of a parallel agent raises, the turn never ends.
    async with asyncio.timeout(SECONDS_PER_TURN):
        async for _ in runner.astream(user_id="user", session_id="session", new_message="hello"):
            pass


def judge(root):
    report = {"failures": {}, "stage": "load", "agents": {}}
    try:
        asyncio.run(run(root, report))
    except Exception as error:
        report["failures"]["orx.yaml"] = error
    return report


for module in ("orxhestra.a2a.server", "orxhestra.security.crypto", "aiosqlite"):
    importlib.import_module(module)
warnings.simplefilter("ignore")
logging.disable()
models._resolve_provider = fake_provider
sql.create_async_engine = engine_in_memory
MCPClient.list_tools, MCPClient.read_resource = AsyncMock(return_value=[]), AsyncMock(return_value="text")
DidWebResolver.resolve = AsyncMock(side_effect=ValueError("offline"))
A2AAgent.astream = silence

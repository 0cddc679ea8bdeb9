"""Valid orxhestra specs, with their Python and their skills."""

import yaml
from chance import chance, sample_between, some_of

SPEC_FILE = "orx.yaml"

_AGENT_NAMES = ("triage", "writer", "critic", "clerk", "scout", "editor", "prüfer", "planner_2")
_OTHER_FILES = {
    "shop/__init__.py": "from .orders import find_order\n",
    "shop/orders.py": (
        "from langchain_core.tools import tool\n\n\n"
        "async def find_order(number: str) -> str:\n    return number\n\n\n"
        '@tool\ndef refund(number: str) -> str:\n    """Pay back."""\n    return number\n\n\n'
        '@tool("track_parcel")\ndef track(number: str) -> str:\n    """Follow."""\n    return number\n'
    ),
    "review.py": (
        "from langchain_core.callbacks import BaseCallbackHandler\nfrom pydantic import BaseModel\n\n\n"
        "class Verdict(BaseModel):\n    answer: str\n\n\nclass Tracer(BaseCallbackHandler):\n    pass\n\n\n"
        "def again(event):\n    return False\n\n\n"
        'import json\n\nLIMIT = 3\nSAMPLE = Verdict(answer="ok")\n\n\nclass Note:\n    answer: str\n'
    ),
    "extensions.py": (
        "from langchain_core.tools import Tool\n"
        "from orxhestra.composer import register_builtin_tool, register_provider\n\n"
        'register_provider("gateway", dict)\n'
        'register_builtin_tool("redact", lambda: Tool("redact", str.strip, "Hide."))\n'
    ),
    "skills/tone/SKILL.md": "---\nname: tone\ndescription: How to write.\n---\nBe polite.\n",
    "skills/audit/SKILL.md": "Read the tests first.\n",
    "skills/audit/references/list.md": "Names, errors.\n",
}
_FUNCTIONS = ("shop.find_order", "shop.orders.find_order", "shop.orders.refund", "shop.orders.track")
_BUILT_IN_TOOLS = ("filesystem", "shell", "artifacts", "memory", "exit_loop", "sleep", "human_input")
_SKILLS = {
    "brief": {"name": "brevity", "content": "Be brief."},
    "tone": {"name": "tone", "directory": "skills/tone"},
    "audit": {"name": "audit", "description": "Checks.", "directory": "./skills/audit"},
    "remote": {"name": "remote", "mcp": {"url": "http://localhost:9/mcp"}},
}
_SHARED_ANCHOR = "x-shared: &shared\n  description: Shared.\n  max_iterations: 2\n"


def generate(random):
    """The files of a valid workspace."""
    agent_names = sample_between(random, _AGENT_NAMES, 1, 6)
    spec = _spec(random, agent_names)
    shuffled_entries = random.sample(list(spec.items()), len(spec))
    text = as_yaml(random, dict(shuffled_entries))
    if chance(random, 0.3):
        last_agent = f"\n  {agent_names[-1]}:\n"
        text = _SHARED_ANCHOR + text.replace(last_agent, f"{last_agent}    <<: *shared\n")
    return {**_OTHER_FILES, SPEC_FILE: text}


def as_yaml(random, spec):
    """A spec's text. In one of three, the innermost collections are in flow style."""
    flow_style = random.choice((False, False, None))
    return yaml.safe_dump(spec, sort_keys=False, allow_unicode=True, default_flow_style=flow_style)


def _spec(random, agent_names):
    sections = {}
    sections["defaults"] = some_of(random, 0.5, model=_model(random), max_iterations=random.choice((2, "3", 4.0)))
    model_names = sample_between(random, ("fast", "smart"), 0, 2)
    sections["models"] = {name: _model(random) for name in model_names}
    tool_names = sample_between(random, ("lookup", "files", "writer"), 0, 3)
    sections["tools"] = {name: _tool(random, agent_names=[]) for name in tool_names}
    skill_names = sample_between(random, _SKILLS, 0, 3)
    sections["skills"] = {name: dict(_SKILLS[name]) for name in skill_names}
    sections["agents"] = {}
    for index, name in enumerate(agent_names):
        # An agent refers only to those after it, so there is no cycle.
        sections["agents"][name] = _agent(random, sections, agent_names[index + 1 :])

    spec = {key: section for key, section in sections.items() if section}
    spec["main_agent"] = agent_names[0]
    return spec | _optional_blocks(random)


def _model(random):
    provider = random.choice(("openai", "anthropic", "groq", "google_genai", "gateway"))
    temperature = random.choice((0, 0.2, "1e-1", None))
    extras = some_of(random, 0.3, temperature=temperature, max_tokens=512, timeout=None)
    name = random.choice(("large", "small"))
    return some_of(random, 0.8, provider=provider, name=name) | extras


def _tool(random, agent_names):
    """A tool of any type. It may call, or transfer to, the agents of these names."""
    built_in = {"builtin": random.choice(_BUILT_IN_TOOLS)}
    function = {"function": random.choice(_FUNCTIONS)}
    function |= some_of(random, 0.3, name="renamed", description="Does it.")
    tools = [built_in, function, {"mcp": {"url": "http://localhost:9/mcp"}}]
    if agent_names:
        tools.append({"agent": random.choice(agent_names)})
        targets = random.sample(agent_names, min(len(agent_names), 2))
        tools.append({"transfer": {"targets": targets}})
    return random.choice(tools)


def _agent(random, sections, later_agents):
    agent_types = ["llm", "llm", "react", "a2a"]
    if later_agents:
        agent_types += ["sequential", "sequential", "parallel", "loop"]
    agent_type = random.choice(agent_types)
    if agent_type == "a2a":
        return {"type": agent_type, "url": "http://localhost:9"}
    if agent_type in ("llm", "react"):
        return _agent_with_a_model(random, agent_type, sections, later_agents)
    return _composite_agent(random, agent_type, later_agents)


def _composite_agent(random, agent_type, later_agents):
    limits = {}
    if agent_type == "loop":
        limits = some_of(random, 0.5, max_iterations=2, should_continue="review.again")
    members = sample_between(random, later_agents, 1, min(len(later_agents), 3))
    return {"type": agent_type, "agents": members, **limits}


def _agent_with_a_model(random, agent_type, sections, later_agents):
    tools = sample_between(random, sections["tools"], 0, len(sections["tools"]))
    tools.append(_tool(random, later_agents))
    agent = {}
    # `llm` is the default type, and is mostly left out.
    if agent_type == "react" or chance(random, 0.3):
        agent["type"] = agent_type
    agent |= some_of(
        random,
        0.5,
        instructions=random.choice(("Be brief.", "Check {draft} for {customer}.", 'Reply as {{"ok": true}}.')),
        model=random.choice((_model(random), *sections["models"])),
        tools=tools,
        output_key="draft",
        max_iterations=random.choice((0, 2, "3", None)),
    )
    agent |= some_of(
        random,
        0.25,
        description="Helps.",
        skills=sample_between(random, sections["skills"], 0, len(sections["skills"])),
        planner=random.choice(({}, {"type": "task", "tasks": [{"title": "Start"}]}, {"type": "plan_react"})),
        output_schema="review.Verdict",
        include_contents="none",
    )
    return agent


def _optional_blocks(random):
    """Some of `runner`, `version`, `server`, `identity`, `trust` and `attestation`."""
    blocks = some_of(random, 0.4, runner=_runner(random))
    server = some_of(random, 0.5, version="2.0.1", skills=[{"id": "a", "name": "Answers", "tags": ["b"]}])
    identity = {"signing_key": "desk.key"}
    identity |= random.choice(({}, {"did_method": "web", "did": "did:web:example.com"}))
    trust = some_of(random, 0.5, mode="strict", allow_unsigned="off", require_chain=True)
    blocks |= some_of(random, 0.15, version="1.0.0", server=server, identity=identity, trust=trust)
    if "identity" in blocks and chance(random, 0.5):
        blocks["attestation"] = random.choice(({}, {"provider": "local", "path": "audit"}))
    return blocks


def _runner(random):
    return some_of(
        random,
        0.5,
        app_name="desk",
        session_service=random.choice(("memory", "sqlite+aiosqlite:///chats.db")),
        artifact_service=random.choice(("memory", "file", "file:out", None)),
        compaction=some_of(random, 0.5, char_threshold="9_000", retention_chars=500),
        config=some_of(random, 0.5, callbacks=["review.Tracer"], tags=["a"], metadata={"team": "blue"}),
    )

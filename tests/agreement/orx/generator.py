"""Valid orxhestra specs with their Python, and the slips that only a spec can have."""

import yaml

NAMES = ["triage", "writer", "critic", "clerk", "scout", "editor", "prüfer", "planner_2"]
PYTHON = {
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
        "def again(event):\n    return False\n"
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
FUNCTIONS = ["shop.find_order", "shop.orders.find_order", "shop.orders.refund", "shop.orders.track"]
BUILT_INS = ["filesystem", "shell", "artifacts", "memory", "exit_loop", "sleep", "human_input"]
SKILLS = {
    "brief": {"name": "brevity", "content": "Be brief."},
    "tone": {"name": "tone", "directory": "skills/tone"},
    "audit": {"name": "audit", "description": "Checks.", "directory": "./skills/audit"},
    "remote": {"name": "remote", "mcp": {"url": "http://localhost:9/mcp"}},
}


def generate(random):
    names = random.sample(NAMES, random.randint(1, 6))
    spec = {
        "defaults": _some(random, model=_model(random), max_iterations=random.choice((2, "3", 4.0))),
        "models": {name: _model(random) for name in random.sample(("fast", "smart"), random.randint(0, 2))},
        "tools": {
            name: _tool(random, []) for name in random.sample(("lookup", "files", "writer"), random.randint(0, 3))
        },
        "skills": {name: dict(SKILLS[name]) for name in random.sample(list(SKILLS), random.randint(0, 3))},
    }
    spec["agents"] = {name: _agent(random, spec, names[index + 1 :]) for index, name in enumerate(names)}
    spec = {key: value for key, value in spec.items() if value} | {"main_agent": names[0]} | _blocks(random)
    text = _dumped(random, dict(random.sample(list(spec.items()), len(spec))))
    if random.random() < 0.3:
        shared = "x-shared: &shared\n  description: Shared.\n  max_iterations: 2\n"
        text = shared + text.replace(f"\n  {names[-1]}:\n", f"\n  {names[-1]}:\n    <<: *shared\n")
    return {**PYTHON, "orx.yaml": text}


def _dumped(random, spec):
    return yaml.safe_dump(
        spec, sort_keys=False, allow_unicode=True, default_flow_style=random.choice((False, False, None))
    )


def _some(random, share=0.5, **fields):
    return {key: value for key, value in fields.items() if random.random() < share}


def _model(random):
    provider = random.choice(("openai", "anthropic", "groq", "google_genai", "gateway"))
    extras = _some(random, 0.3, temperature=random.choice((0, 0.2, "1e-1", None)), max_tokens=512, timeout=None)
    return _some(random, 0.8, provider=provider, name=random.choice(("large", "small"))) | extras


def _tool(random, others):
    choices = [
        {"builtin": random.choice(BUILT_INS)},
        {"function": random.choice(FUNCTIONS), **_some(random, 0.3, name="renamed", description="Does it.")},
        {"mcp": {"url": "http://localhost:9/mcp"}},
    ]
    if others:
        choices += [
            {"agent": random.choice(others)},
            {"transfer": {"targets": random.sample(others, min(len(others), 2))}},
        ]
    return random.choice(choices)


def _agent(random, spec, later):
    kind = random.choice(
        ("llm", "llm", "react", "a2a", *(("sequential", "sequential", "parallel", "loop") if later else ()))
    )
    if kind == "a2a":
        return {"type": kind, "url": "http://localhost:9"}
    if kind not in ("llm", "react"):
        limits = _some(random, max_iterations=2, should_continue="review.again") if kind == "loop" else {}
        return {"type": kind, "agents": random.sample(later, random.randint(1, min(len(later), 3))), **limits}
    tools = [*random.sample(list(spec["tools"]), random.randint(0, len(spec["tools"]))), _tool(random, later)]
    return ({"type": kind} if kind == "react" or random.random() < 0.3 else {}) | _some(
        random,
        instructions=random.choice(("Be brief.", "Check {draft} for {customer}.", 'Reply as {{"ok": true}}.')),
        model=random.choice((_model(random), *spec["models"])),
        tools=tools,
        output_key="draft",
        max_iterations=random.choice((0, 2, "3", None)),
    ) | _some(
        random,
        0.25,
        description="Helps.",
        skills=random.sample(list(spec["skills"]), random.randint(0, len(spec["skills"]))),
        planner=random.choice(({}, {"type": "task", "tasks": [{"title": "Start"}]}, {"type": "plan_react"})),
        output_schema="review.Verdict",
        include_contents="none",
    )  # fmt: skip


def _blocks(random):
    runner = _some(
        random,
        app_name="desk",
        session_service=random.choice(("memory", "sqlite+aiosqlite:///chats.db")),
        artifact_service=random.choice(("memory", "file", "file:out", None)),
        compaction=_some(random, char_threshold="9_000", retention_chars=500),
        config=_some(random, callbacks=["review.Tracer"], tags=["a"], metadata={"team": "blue"}),
    )
    blocks = _some(random, 0.4, runner=runner) | _some(
        random,
        0.15,
        version="1.0.0",
        server=_some(random, version="2.0.1", skills=[{"id": "a", "name": "Answers", "tags": ["b"]}]),
        identity={
            "signing_key": "desk.key",
            **random.choice(({}, {"did_method": "web", "did": "did:web:example.com"})),
        },
        trust=_some(random, mode="strict", allow_unsigned="off", require_chain=True),
    )
    if "identity" in blocks and random.random() < 0.5:
        blocks["attestation"] = random.choice(({}, {"provider": "local", "path": "audit"}))
    return blocks


def _on_the_spec(change):
    def slip(random, files):
        spec = yaml.safe_load(files["orx.yaml"])
        name = random.choice(list(spec["agents"]))
        change(random, spec, name, spec["agents"][name])
        files["orx.yaml"] = _dumped(random, spec)

    slip.__name__ = change.__name__
    return slip


@_on_the_spec
def close_a_cycle(random, spec, name, agent):
    target = random.choice((spec["main_agent"], name))
    if "agents" in agent:
        agent["agents"].append(target)
    else:
        agent["tools"] = [random.choice(({"agent": target}, {"transfer": {"targets": [target]}}))]


@_on_the_spec
def change_the_type(random, spec, name, agent):
    agent["type"] = random.choice(("llm", "react", "sequential", "loop", "a2a", "parallel"))


@_on_the_spec
def name_what_is_no_key(random, spec, name, agent):
    agent.update(random.choice(({"tools": ["shell"]}, {"model": "gpt-4o"}, {"skills": ["brevity"]})))


@_on_the_spec
def spoil_a_tool(random, spec, name, agent):
    paths = (
        "shop:find_order",
        "shop/orders.refund",
        "shop.orders",
        "review.Verdict.copy",
        "shop.refund",
        "review.py",
        "",
    )
    broken = ({"builtin": "shell", "agent": name}, {}, {"mcp": {}}, {"transfer": {"targets": []}}, {"custom": {}})
    agent["tools"] = [random.choice((*({"function": path} for path in paths), *broken))]


@_on_the_spec
def show_json_in_instructions(random, spec, name, agent):
    for other in spec["agents"].values():
        other["output_key"] = "draft"
    agent["instructions"] = random.choice(('Reply as {"ok": 1}', "Use {} here", "An open { brace", "Rate {score: 3}"))


@_on_the_spec
def spoil_a_service(random, spec, name, agent):
    sessions = ("database", "sqlite:///chats.db", "postgres://db/chats", "${URL}", "sqlite")
    spec["runner"] = random.choice((*({"session_service": one} for one in sessions), {"artifact_service": "none"}, {}))
    if not spec["runner"]:
        spec["attestation"] = {"provider": "local", **_some(random, path="audit")}


@_on_the_spec
def put_the_id_under_model(random, spec, name, agent):
    random.choice((agent, spec.setdefault("defaults", {})))["model"] = {"provider": "openai", "model": "large"}


def remove_a_file(random, files):
    del files[random.choice(("skills/tone/SKILL.md", "skills/audit/SKILL.md"))]


SLIPS = (
    *(close_a_cycle, change_the_type, name_what_is_no_key, spoil_a_tool, show_json_in_instructions),
    *(spoil_a_service, put_the_id_under_model, remove_a_file),
)

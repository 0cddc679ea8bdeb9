"""The keys of a valid agent."""

from chance import chance, some_of

from .project_code import reference
from .tools import some_tools
from .values import boolean, callback, failure_policy, guardrail, integer, model, prose, shuffled

_TYPES = ("agent", "Agent", "crewai.Agent", "crewai.agent.core.Agent", None)
_ROLES = ("Reporter", "Senior editor", "Fact checker", "Columnist")


def make_agent(random, plan):
    """The keys of an agent. Its `settings` may repeat a top-level key with another value."""
    agent = {"role": random.choice(_ROLES), "goal": prose(random, plan), "backstory": prose(random, plan)}
    if plan.placeholders and chance(random, 0.2):
        agent["role"] += f" for {{{random.choice(plan.placeholders)}}}"
    if chance(random, 0.05):
        agent["backstory"] = ""
    agent |= _options(random, plan)
    if chance(random, 0.45):
        agent["settings"] = _options(random, plan) | some_of(random, 0.1, goal=prose(random, plan))
    elif chance(random, 0.05):
        agent["settings"] = None
    if chance(random, 0.12):
        agent["type"] = random.choice(_TYPES)
    elif chance(random, 0.06):
        agent["type"] = reference(plan, "Correspondent")
        agent |= some_of(random, 0.6, region="islands")
    return shuffled(random, agent)


def make_manager(random, plan):
    """The keys of an agent that ends up with no tools."""
    manager = make_agent(random, plan)
    settings = manager.get("settings") or {}
    if "tools" in settings:
        settings["tools"] = []
    elif "tools" in manager:
        manager["tools"] = random.choice(([], [""], None))
    return manager


def _options(random, plan):
    """Some of the optional keys."""
    usual = some_of(
        random,
        0.35,
        llm=model(random, plan),
        tools=some_tools(random, plan),
        verbose=boolean(random),
        allow_delegation=boolean(random),
        max_iter=integer(random, 3, 30),
    )
    unusual = some_of(
        random,
        0.04,
        function_calling_llm=model(random, plan),
        max_retry_limit=integer(random, 0, 3),
        max_rpm=random.choice((integer(random, 50, 90), None)),
        max_tokens=integer(random, 500, 900),
        max_execution_time=integer(random, 60, 600),
        max_reasoning_attempts=integer(random, 1, 3),
        planning=boolean(random),
        planning_config={"max_attempts": 1},
        reasoning=boolean(random),
        inject_date=boolean(random),
        date_format="%d %B %Y",
        multimodal=boolean(random),
        allow_code_execution=boolean(random),
        code_execution_mode=random.choice(("safe", "unsafe")),
        cache=boolean(random),
        respect_context_window=boolean(random),
        use_better_compaction=boolean(random),
        use_system_prompt=boolean(random),
        system_template="Be brief. {{ .System }}",
        memory=chance(random, 0.5),
        step_callback=callback(random, plan),
        callbacks=[callback(random, plan)],
        guardrail=guardrail(random, plan),
        guardrail_max_retries=integer(random, 0, 5),
        tool_failure_policy=failure_policy(random),
    )
    return usual | unusual

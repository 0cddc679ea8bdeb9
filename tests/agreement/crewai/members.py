"""Valid agents and tasks. Each is added to a plan's first class, with its entry and the methods that it names."""

from chance import chance, sample_between, some_of

from .plan import Member, list_of_calls

# The methods that a name in the YAML can lead to.
NAMED_METHODS = {
    "archive": "@tool\ndef archive(self):\n    return Archive()",
    "counter": "@tool\ndef counter(self):\n    return word_count",
    "quick_model": '@llm\ndef quick_model(self):\n    return LLM(model="gpt-4o-mini", temperature=0.2)',
    "on_step": "@callback\ndef on_step(self):\n    return log_step",
    "shared_cache": "@cache_handler\ndef shared_cache(self):\n    return CacheHandler()",
    "Brief": "@output_pydantic\nclass Brief(BaseModel):\n    summary: str",
    "Record": "@output_json\nclass Record(BaseModel):\n    summary: str",
}
_MODELS = ("gpt-4o", "openai/gpt-4o-mini", "anthropic/claude-3-5-haiku-latest", "ollama/llama3.1", "groq/llama3-8b")
_SENTENCES = ("Find the facts", "Keep it short", "Check each source: twice", "Write for the front page")
_BRACES_FOR_FORMAT = ('as {{"title": "text"}}', "under {{headline}}", "in {{ and }}")
_BRACES_AS_TEXT = ('as {"title": "text"}', "or {} if none", "like { this }", "by {story.title}", "at {0}", "after a }")


def prose(random, plan, key):
    """A sentence for a key, with some of the plan's placeholders and with braces that the release reads as text."""
    words = [random.choice(_SENTENCES)]
    if plan.placeholders and chance(random, 0.5):
        words.append(f"on {{{random.choice(plan.placeholders)}}}")
    if chance(random, 0.08):
        if plan.release.uses_format and key != "expected_output":
            words.append(random.choice(_BRACES_FOR_FORMAT))
        else:
            words.append(random.choice(_BRACES_AS_TEXT))
    if "topic" in plan.placeholders and chance(random, 0.03):
        words.append(random.choice(("and {{topic}}", "for ${topic}", "from {topic[0]}")))
    return " ".join(words) + "."


def named(plan, name):
    """The name of one of `NAMED_METHODS`, which the first class is given."""
    plan.crew.methods[name] = NAMED_METHODS[name]
    return name


def add_agent(random, plan, method):
    """Adds an agent, and returns it."""
    agent = _add_member(random, plan, Member(method, "Agent", "@agent", method))
    role = method.replace("_", " ").title()
    if plan.placeholders and chance(random, 0.3):
        role = f"{{{plan.placeholders[0]}}} {role}"
    _set_text(random, plan, agent, "role", role)
    for key in ("goal", "backstory"):
        _set_text(random, plan, agent, key, prose(random, plan, key))
    _set_options(random, plan, agent, _agent_options(random, plan.release))
    _give_a_model(random, plan, agent)
    if chance(random, 0.5):
        _give_tools(random, plan, agent)
    if chance(random, 0.1):
        plan.set_in_yaml(agent, "step_callback", named(plan, "on_step"))
    if chance(random, 0.04):
        plan.set_in_yaml(agent, "cache_handler", named(plan, "shared_cache"))
    return agent


def add_task(random, plan, method, agent):
    """Adds a task that runs after those that are there, and returns it. `agent` may be None."""
    earlier = list(plan.crew.tasks)
    task = _add_member(random, plan, Member(method, "Task", "@task", method))
    for key in ("description", "expected_output"):
        _set_text(random, plan, task, key, prose(random, plan, key))
    _set_options(random, plan, task, _task_options(random, plan, method))
    if agent:
        _give_an_agent(random, plan, task, agent)
    if earlier and chance(random, 0.4):
        _give_context(random, plan, task, sample_between(random, earlier, 1, min(len(earlier), 2)))
    elif chance(random, 0.05):
        plan.set_literal(random, task, "context", random.choice(([], None)))
    if chance(random, 0.1):
        _give_tools(random, plan, task)
    if chance(random, 0.15):
        _give_an_output_model(random, plan, task)
    if agent and chance(random, 0.1):
        _give_a_guardrail(random, plan, task)
    task.arguments |= some_of(random, 0.05, callback="log_step")
    return task


def _add_member(random, plan, member):
    # The first agent always has an entry, so that there is some YAML.
    if plan.crew.agents and chance(random, 0.07):
        member.key = None
    elif chance(random, 0.15):
        member.key = f"{member.method}_{member.constructor.lower()}"
    if member.key is not None:
        plan.entries_of(member)[member.key] = {}
    if member.is_agent:
        plan.crew.agents.append(member)
    else:
        plan.crew.tasks.append(member)
    return member


def _set_text(random, plan, member, key, text):
    """Puts a required text in the entry, or now and then in the call, or in both."""
    if member.key is None or chance(random, 0.03):
        member.arguments[key] = repr(text)
        return
    plan.set_in_yaml(member, key, text)
    if chance(random, 0.03):
        member.arguments[key] = repr(f"{text} Be fair.")


def _set_options(random, plan, member, options):
    """Sets some options, each to one of its values. An argument may beat the entry, or yield to it by being None."""
    for key, values in some_of(random, 0.12, **options).items():
        plan.set_literal(random, member, key, random.choice(values))
        if key in plan.entry_of(member) and chance(random, 0.25):
            member.arguments[key] = repr(random.choice((*values, None)))


def _agent_options(random, release):
    options = {
        "verbose": (True, False, "yes", 1),
        "allow_delegation": (True, False),
        "max_iter": (3, "10", 15.0),
        "max_rpm": (100, None),
        "max_execution_time": (120, None),
        "cache": (False, "off"),
        "memory": (True, False),
    }
    rare = {"max_tokens": (800,), "respect_context_window": (False,), "max_retry_limit": (0, 5)}
    rare |= {"use_system_prompt": (False,), "code_execution_mode": ("safe", "unsafe")}
    if not release.is_before(1, 0):
        rare |= {"inject_date": (True,), "date_format": ("%d %B",), "reasoning": (False,)}
    if not release.is_before(1, 15):
        rare |= {"tool_failure_policy": ("warn", "raise"), "planning": (False,)}
    return options | some_of(random, 0.4, **rare)


def _task_options(random, plan, method):
    output_files = [f"{method}.md", f"out/{method}.txt"]
    if "topic" in plan.placeholders:
        output_files.append("out/{topic}.md")
    options = {"output_file": output_files, "name": (f"The {method}",), "human_input": (False, "no")}
    options |= some_of(random, 0.4, max_retries=(1, "2"))
    if not plan.release.is_before(1, 0):
        options["markdown"] = (True, False, None)
        options |= some_of(random, 0.4, guardrail_max_retries=(1, 5), create_directory=(True,))
    return options


def _give_a_model(random, plan, agent):
    if chance(random, 0.2):
        plan.set_literal(random, agent, "llm", random.choice(_MODELS))
    elif chance(random, 0.15):
        plan.set_in_yaml(agent, "llm", named(plan, "quick_model"))
    if chance(random, 0.1):
        agent.arguments["llm"] = random.choice(('LLM(model="gpt-4o")', f"self.{named(plan, 'quick_model')}()"))
    if chance(random, 0.05) and not plan.release.is_before(0, 114):
        plan.set_in_yaml(agent, "function_calling_llm", random.choice(("gpt-4o", named(plan, "quick_model"))))


def _give_tools(random, plan, member):
    if chance(random, 0.35):
        names = sample_between(random, ("archive", "counter"), 1, 2)
        plan.set_in_yaml(member, "tools", [named(plan, name) for name in names])
        if chance(random, 0.8):
            return
    member.arguments["tools"] = random.choice(("[Archive()]", "[Archive(), word_count]", "[]"))


def _give_an_agent(random, plan, task, agent):
    """Names a task's agent in the YAML, in Python or in both. The YAML can name only a decorated method."""
    if task.key and agent.decorator and chance(random, 0.7):
        plan.set_in_yaml(task, "agent", agent.method)
        if chance(random, 0.85):
            return
    task.arguments["agent"] = agent.call


def _give_context(random, plan, task, context):
    if task.key and chance(random, 0.55):
        plan.set_in_yaml(task, "context", [other.method for other in context])
        if chance(random, 0.9):
            return
    task.arguments["context"] = list_of_calls(context)


def _give_an_output_model(random, plan, task):
    key, name = random.choice((("output_pydantic", "Brief"), ("output_json", "Record")))
    if plan.release.is_before(1, 0) and chance(random, 0.5):
        plan.set_in_yaml(task, key, named(plan, name))
    else:
        task.arguments[key] = "Story"


def _give_a_guardrail(random, plan, task):
    if plan.release.is_before(1, 0) or chance(random, 0.4):
        task.arguments["guardrail"] = "accept"
    elif chance(random, 0.5):
        plan.set_literal(random, task, "guardrail", "Name two sources.")
    else:
        plan.set_literal(random, task, "guardrails", ["Name two sources.", "Use no jargon."])

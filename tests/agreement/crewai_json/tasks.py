"""The tasks of a valid crew."""

from chance import chance, sample_between, some_of

from .plan import CONDITIONAL_TYPES
from .project_code import reference
from .tools import some_tools
from .values import boolean, callback, failure_policy, guardrail, integer, prose, shuffled, spelt

NOTES_FILE = "data/notes.txt"
_NAMES = ("research", "draft_story", "fact-check", "final edit", "publish")
_TYPES = ("task", "Task", "crewai.Task", "crewai.task.Task", None)
_SCHEMA = {"title": "Brief", "type": "object", "properties": {"summary": {"type": "string"}}, "required": ["summary"]}


def make_tasks(random, plan):
    """The keys of one to four tasks, for a crew whose agents and process are chosen."""
    tasks = []
    for name in sample_between(random, _NAMES, 1, 4):
        task = some_of(random, 0.85, name=name)
        task |= {"description": prose(random, plan), "expected_output": prose(random, plan)}
        if plan.crew.get("process") != "hierarchical" or chance(random, 0.5):
            task["agent"] = random.choice(plan.crew["agents"])
        task |= _context(random, tasks)
        task |= _type_and_timing(random, plan, tasks)
        task |= _output(random, plan)
        task |= _guardrails(random, plan, task)
        task |= _options(random, plan)
        tasks.append(shuffled(random, task))
    return tasks


def _context(random, earlier_tasks):
    names = [task["name"] for task in earlier_tasks if "name" in task]
    if names and chance(random, 0.55):
        return {"context": sample_between(random, names, 1, len(names))}
    return some_of(random, 0.1, context=random.choice(([], None)))


def _type_and_timing(random, plan, earlier_tasks):
    """The keys that make a task conditional, asynchronous or of another type."""
    if earlier_tasks and chance(random, 0.15):
        condition = reference(plan, random.choice(("always", "never")))
        return {"type": random.choice(CONDITIONAL_TYPES), "condition": condition}
    keys = {}
    if chance(random, 0.1):
        keys["type"] = random.choice(_TYPES)
    elif chance(random, 0.05):
        keys["type"] = reference(plan, "Assignment")
        keys |= some_of(random, 0.6, region="islands")
    follows_an_asynchronous_task = earlier_tasks and _is_asynchronous(earlier_tasks[-1])
    if chance(random, 0.2) and not follows_an_asynchronous_task:
        keys["async_execution"] = spelt(random, True)
    elif chance(random, 0.1):
        keys["async_execution"] = random.choice((False, None))
    return keys


def _is_asynchronous(task):
    return bool(task.get("async_execution"))


def _output(random, plan):
    """The keys for a task's output model and output file."""
    keys = {}
    if chance(random, 0.25):
        key = random.choice(("output_json", "output_pydantic", "response_model"))
        keys[key] = random.choice((reference(plan, "Story"), reference(plan, "Feature"), _SCHEMA, "forms.Story"))
        keys |= some_of(random, 0.15, converter_cls=reference(plan, "StoryConverter"))
    if chance(random, 0.25):
        paths = ["story.md", "out/story.md", "/out/story.md", "./out/late edition.txt"]
        paths += [f"out/{{{name}}}.md" for name in plan.placeholders if name.isidentifier()]
        keys["output_file"] = random.choice(paths)
        keys |= some_of(random, 0.2, create_directory=spelt(random, True))
    return keys


def _guardrails(random, plan, task):
    """One guardrail, several or none. A rule in words needs the task to have an agent, whose model judges it."""
    if not chance(random, 0.2):
        return {}
    function = reference(plan, "has_text")
    first = function
    if "agent" in task:
        first = guardrail(random, plan)
    choices = [{"guardrail": first}, {"guardrails": [first, function]}]
    if isinstance(first, str):
        choices.append({"guardrails": first})
    return random.choice(choices)


def _options(random, plan):
    """Some of the remaining optional keys."""
    input_file = random.choice((NOTES_FILE, f"./{NOTES_FILE}", {"source": NOTES_FILE}, "https://example.com/a.pdf"))
    usual = some_of(random, 0.15, tools=some_tools(random, plan), markdown=boolean(random))
    unusual = some_of(
        random,
        0.06,
        callback=callback(random, plan),
        human_input=boolean(random),
        input_files={"notes": input_file},
        prompt_context="The paper is a weekly.",
        allow_crewai_trigger_context=boolean(random),
        guardrail_max_retries=integer(random, 0, 5),
        max_retries=integer(random, 0, 5),
        tool_failure_policy=failure_policy(random),
    )
    return usual | unusual

"""The valid values that agents, tasks and the crew share."""

from chance import chance

from .project_code import reference

_MODELS = ("openai/gpt-4o", "gpt-4o-mini", "anthropic/claude-sonnet-4-5", "ollama/llama3.2", "groq/llama-3.3-70b")
_SENTENCES = (
    "Find what is new",
    "Check every figure twice",
    "Write for a reader in a hurry",
    'Quote the "harbour master" in full',
    "Start from https://example.com/tides // the archive",
    "Keep /* this */ and [that,] as they are",
    "Use two lines:\na heading, then the news",
    "Say café, not coffee shop",
)
# None of these is a placeholder.
_OTHER_BRACES = ('{"title": "text"}', "{}", "{0}", "{ topic }", "${story.title}", "a lone {")


def prose(random, plan):
    """A sentence, which may have a placeholder or other braces."""
    sentence = random.choice(_SENTENCES)
    if plan.placeholders and chance(random, 0.35):
        sentence += f" about {{{random.choice(plan.placeholders)}}}"
    if chance(random, 0.08):
        sentence += f", as in {random.choice(_OTHER_BRACES)}"
    return f"{sentence}."


def boolean(random):
    """A boolean, or a value that pydantic takes for one."""
    return spelt(random, chance(random, 0.5))


def spelt(random, truth):
    """This boolean, or a value that pydantic takes for it."""
    if chance(random, 0.75):
        return truth
    if truth:
        return random.choice(("yes", "true", "On", "1", 1, 1.0))
    return random.choice(("no", "False", "off", "0", 0))


def integer(random, minimum, maximum):
    """An integer in this range, or a value that pydantic takes for one."""
    number = random.randint(minimum, maximum)
    if chance(random, 0.75):
        return number
    return random.choice((str(number), f" {number} ", float(number), f"{number}.0"))


def model(random, plan):
    """A model as text, as an object or as a Python reference."""
    name = random.choice(_MODELS)
    spellings = (
        name,
        name,
        name,
        {"model": name},
        {"model": name, "temperature": 0.2, "max_tokens": 900},
        {random.choice(("model_name", "deployment_name")): name, "base_url": "https://models.example.com/v1"},
        reference(plan, random.choice(("quick_model", "MODEL_NAME"))),
    )
    return random.choice(spellings)


def callback(random, plan):
    """A reference to a function that takes a step or an output."""
    return reference(plan, random.choice(("note", "audit")))


def guardrail(random, plan):
    """A reference to a function, or a rule for a model to judge."""
    return random.choice((reference(plan, "has_text"), "Name a source for each figure."))


def failure_policy(random):
    """A value of `tool_failure_policy`."""
    return random.choice(("ignore", "warn", "raise", None))


def shuffled(random, keys):
    """The same keys, sometimes in another order."""
    items = list(keys.items())
    if chance(random, 0.25):
        random.shuffle(items)
    return dict(items)

"""Mistakes in placeholders and inputs. Each is (random, plan) -> None. Many are harmless."""

from text_mistakes import misspelt

from .plan import put

_TEXT_KEYS = {"agent": ("role", "goal", "backstory"), "task": ("description", "expected_output")}


def use_a_placeholder_with_no_default(random, plan):
    """Writes a placeholder that `inputs` lacks, which `crewai run` asks for."""
    _put_in_a_text(random, plan, f"{{{misspelt(random, 'topic')}}}")


def double_the_braces(random, plan):
    """Writes a name in braces that `crewai run` does not ask for. It raises if other inputs exist and it has none."""
    name = random.choice(("beat", "beat", *plan.placeholders))
    form = random.choice(("{{NAME}}", "{{NAME}}", "{{NAME}}", '{"beat": {NAME}}', "{{ NAME }}"))
    _put_in_a_text(random, plan, form.replace("NAME", name))


def put_braces_in_a_path(random, plan):
    """Writes braces in an `output_file`, where only an identifier may stand between them."""
    name = random.choice(("{slug}", "{word-limit}", "{{slug}}", "{story.title}", "{}"))
    random.choice(plan.tasks)["output_file"] = f"out/{name}.md"


def write_inputs_that_are_no_object(random, plan):
    """Gives `inputs` another type. An empty value counts as none."""
    plan.crew["inputs"] = random.choice((["topic"], "tides", 7, True, [{"topic": "tides"}], [], ""))


def change_a_default(random, plan):
    """Misspells the name of an input, or gives it a value of any type."""
    inputs = plan.crew.get("inputs")
    if not inputs:
        return
    name = random.choice(list(inputs))
    value = inputs.pop(name)
    inputs |= random.choice(({misspelt(random, name): value}, {name: random.choice((None, True, 2.5, "", [], {}))}))


def _put_in_a_text(random, plan, words):
    sort = random.choice(list(_TEXT_KEYS))
    put(plan.any_keys(random, sort), random.choice(_TEXT_KEYS[sort]), f"Write {words} today.")


INPUT_MISTAKES = (
    use_a_placeholder_with_no_default,
    double_the_braces,
    double_the_braces,
    put_braces_in_a_path,
    write_inputs_that_are_no_object,
    change_a_default,
)

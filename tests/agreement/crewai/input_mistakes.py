"""Mistakes in placeholders and inputs. Each is (random, plan) -> None. Some are harmless on some releases."""

from text_mistakes import misspelt

from .kickoffs import HOOK, write_the_inputs_out

_BRACES = (
    '{"title": "text"}',
    "{}",
    "{0}",
    "{ topic }",
    "a lone {",
    "a lone }",
    "{story.title}",
    "{{beat}}",
    "${BEAT}",
)
_UNSUPPORTED_VALUES = ('("wire", "web")', '{"wire", "web"}', 'b"tides"', '["wire", (1, 2)]')


def use_an_unknown_placeholder(random, plan):
    """Puts a placeholder that is misspelt, or that no input has, into any text that is filled in."""
    name = random.choice(("beat", "word-limit", misspelt(random, random.choice(plan.placeholders or ["topic"]))))
    _put_in_a_text(random, plan, f"{{{name}}}")


def put_the_placeholder_in_a_path(random, plan):
    """Puts a placeholder that no input has into an `output_file`."""
    plan.set_literal(random, random.choice(plan.crew.tasks), "output_file", "out/{slug}.md")


def write_other_braces(random, plan):
    """Puts braces into a text that `str.format` refuses, or that look like an escape."""
    _put_in_a_text(random, plan, random.choice(_BRACES))


def _put_in_a_text(random, plan, words):
    member = random.choice(plan.crew.members)
    keys = ("description", "description", "expected_output")
    if member.is_agent:
        keys = ("role", "goal", "backstory")
    plan.set_literal(random, member, random.choice(keys), f"Write {words} today.")


def change_an_input(random, plan):
    """Leaves an input out of one kickoff, or misspells it."""
    inputs = random.choice(plan.kickoffs).inputs
    if not inputs:
        return
    name = random.choice(list(inputs))
    value = inputs.pop(name)
    if random.random() < 0.6:
        inputs[misspelt(random, name)] = value


def pass_no_inputs(random, plan):
    """Calls `kickoff` with no inputs."""
    write_the_inputs_out(plan)
    kickoff = random.choice(plan.kickoffs)
    if kickoff.method != "kickoff_for_each":
        kickoff.arguments = random.choice(("", "inputs=None", "inputs={}"))


def pass_an_unsupported_value(random, plan):
    """Gives a kickoff an input of a type that CrewAI does not fill in."""
    random.choice(plan.kickoffs).inputs["sources"] = random.choice(_UNSUPPORTED_VALUES)


def pass_the_inputs_wrongly(random, plan):
    """Passes a text or a list where a dict is needed, or a dict where a list is."""
    kickoff = random.choice(plan.kickoffs)
    if kickoff.method == "kickoff_for_each":
        kickoff.arguments = 'inputs={"topic": "tides"}'
    else:
        kickoff.arguments = random.choice(('inputs="tides"', 'inputs=[{"topic": "tides"}]'))


def break_the_hook(random, plan):
    """Has a text rely on a hook that returns nothing, has no decorator, misspells the key, or drops other inputs."""
    hooks = (
        HOOK.removesuffix("\n    return inputs"),
        HOOK.removeprefix("@before_kickoff\n"),
        HOOK.replace("edition", misspelt(random, "edition")),
        '@before_kickoff\ndef prepare(self, inputs):\n    return {"edition": "late"}',
    )
    write_the_inputs_out(plan)
    plan.crew.methods["prepare"] = random.choice(hooks)
    _put_in_a_text(random, plan, "{edition}")


INPUT_MISTAKES = (
    # Those that real crews have most often are here twice.
    use_an_unknown_placeholder,
    use_an_unknown_placeholder,
    put_the_placeholder_in_a_path,
    write_other_braces,
    write_other_braces,
    change_an_input,
    change_an_input,
    pass_no_inputs,
    pass_an_unsupported_value,
    pass_the_inputs_wrongly,
    break_the_hook,
)

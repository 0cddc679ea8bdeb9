"""Valid inputs, hooks and kickoffs."""

import json

from chance import chance, sample_between

from .plan import Kickoff
from .writing_main import REQUEST_FILE, RUN_TIME_SOURCES

HOOK = '@before_kickoff\ndef prepare(self, inputs):\n    inputs["edition"] = "late"\n    return inputs'

# The source of each input's value.
_INPUTS = {
    "topic": '"tides"',
    "year": "str(datetime.now().year)",
    "length": "300",
    "sources": '["wire", {"city": None}]',
    "target_reader": 'os.environ.get("READER", "anyone")',
    "house-style": '"plain"',
}
_SOURCE_WEIGHTS = {
    "variable": 50,
    "inline": 26,
    "annotated variable": 4,
    "constant": 4,
    "dict call": 2,
    "assigned by key": 2,
    "read": 3,
    "updated": 2,
    "unpacked": 2,
}
_ROUTE_WEIGHTS = {
    "chain": 30,
    "chain in try": 22,
    "flow": 20,
    "crew in a variable": 12,
    "both in variables": 8,
    "attribute": 5,
    "parameter": 3,
}


def choose_inputs(random, plan):
    """The source of each input, which may be none. The plan is given the placeholders, and perhaps hooks."""
    names = sample_between(random, _INPUTS, 1, 3)
    if chance(random, 0.05):
        names = []
    plan.placeholders = list(names)
    if chance(random, 0.15):
        plan.crew.methods["prepare"] = HOOK
        plan.placeholders.append("edition")
    elif chance(random, 0.05):
        plan.crew.methods["announce"] = "@before_kickoff\ndef announce(self, inputs):\n    return inputs"
    if chance(random, 0.05):
        plan.crew.methods["finish"] = "@after_kickoff\ndef finish(self, result):\n    return result"
    return {name: _INPUTS[name] for name in names}


def add_kickoffs(random, plan, inputs):
    """Has `main.py` start each class with the inputs, and the first perhaps twice."""
    source = _weighted_choice(random, _SOURCE_WEIGHTS)
    if source == "dict call" and "house-style" in inputs:
        source = "variable"
    if not inputs:
        source = "inline"
    is_left_to_the_caller = bool(inputs) and chance(random, 0.04)
    if is_left_to_the_caller:
        source = "inline"
    if is_left_to_the_caller or source in RUN_TIME_SOURCES:
        plan.other_files[REQUEST_FILE] = json.dumps(dict.fromkeys(inputs, "tides"))
    crews = list(plan.crews)
    if chance(random, 0.1):
        crews.append(plan.crew)
    for crew in crews:
        kickoff = Kickoff(crew.name, _weighted_choice(random, _ROUTE_WEIGHTS), source, dict(inputs))
        if is_left_to_the_caller:
            kickoff.route = "left to the caller"
        _choose_call(random, plan, kickoff)
        plan.kickoffs.append(kickoff)
    if chance(random, 0.25):
        plan.training_inputs = dict(sample_between(random, inputs.items(), 0, len(inputs)))


def write_the_inputs_out(plan):
    """Puts inputs that were in a file into the code, so that their known exception cannot excuse a miss."""
    if plan.other_files.pop(REQUEST_FILE, None):
        for kickoff in plan.kickoffs:
            kickoff.source = "variable"
            kickoff.route = "chain"


def _weighted_choice(random, weights):
    (choice,) = random.choices(list(weights), list(weights.values()))
    return choice


def _choose_call(random, plan, kickoff):
    # A copy of a crew loses its manager before 1.0, and `kickoff_for_each` runs copies.
    can_be_copied = "manager_agent" not in plan.crew.arguments or not plan.release.is_before(1, 0)
    if not kickoff.inputs:
        kickoff.arguments = random.choice(("", "", "inputs=INPUTS"))
    elif can_be_copied and chance(random, 0.07):
        kickoff.method = "kickoff_for_each"
        kickoff.arguments = random.choice(("inputs=[INPUTS]", "[INPUTS, INPUTS]"))
    elif kickoff.route != "flow" and chance(random, 0.08):
        kickoff.method = "kickoff_async"
        if not plan.release.is_before(1, 15) and chance(random, 0.5):
            kickoff.method = "akickoff"
    elif chance(random, 0.1):
        kickoff.arguments = "INPUTS"

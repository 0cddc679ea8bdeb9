"""Valid projects of loops: a main loop with its children, a partial base, a flow, a library and a sub-loop."""

import copy

import yaml
from chance import chance, sample_between, some_of

from .linted_parts import LINT_SETTINGS, LINTED_SCRIPTS, LINTED_STATES
from .parts import DEPLOY_LOOP, EVALUATORS, FRAGMENTS, LOOP_SETTINGS, STATE_NAMES, TERMINAL_STATES, VARIABLES


def generate(random):
    """The files of a valid workspace."""
    project = _Project(random)
    project.add_main_loop()
    if chance(random, 0.35):
        project.add_children()
    if chance(random, 0.35):
        project.add_flow()
    if chance(random, 0.35):
        project.add_child_of_built_in()
    if chance(random, 0.3):
        project.split_off_base()
    return {f".loops/{name}.yaml": as_yaml(loop) for name, loop in project.loops.items()}


def as_yaml(loop):
    """A loop's text. A mapping that is used twice becomes an anchor and an alias."""
    return yaml.dump(loop, Dumper=_Dumper, sort_keys=False, width=200, allow_unicode=True)


class _Dumper(yaml.SafeDumper):
    """Writes a text of several lines as a literal block."""

    def represent_str(self, text):
        style = "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _Dumper.represent_str)


class _Project:
    """The loops of a workspace as it is generated, each under its path in `.loops/` without the suffix."""

    def __init__(self, random):
        self.random = random
        self.loops = {}
        # What the main loop must import and define for the states that it has so far.
        self.imports = []
        self.fragments = {}
        # What those states capture, such as `plan_log.output`.
        self.captures = []

    def add_main_loop(self):
        """Adds `main`, a chain of states, with the library and the sub-loops that they use."""
        names = sample_between(self.random, STATE_NAMES, 2, 5)
        states = {}
        for name, next_name in zip(names, [*names[1:], "done"], strict=True):
            states[name] = self._state(name, next_name, all_names=[*names, *TERMINAL_STATES])
        loop = {"name": "main", "description": "Keep the build green", "initial": names[0]}
        loop["context"] = {"branch": "main", "goal": 90, "limits": {"files": 20}}
        for settings in sample_between(self.random, LOOP_SETTINGS, 0, 3):
            loop |= copy.deepcopy(settings)
        for settings in sample_between(self.random, LINT_SETTINGS, 0, 5):
            loop = loop | copy.deepcopy(settings) | {"context": loop["context"] | settings.get("context", {})}
        if self.imports:
            loop["import"] = self.imports
        if self.fragments:
            loop["fragments"] = self.fragments
        loop["states"] = states | copy.deepcopy(TERMINAL_STATES)
        self.loops["main"] = loop

    def add_children(self):
        """Adds a child of the main loop, and perhaps a child of that child."""
        generations = self.random.randint(1, 2)
        parent = "main"
        for name in ("child", "grandchild")[:generations]:
            loop = {"name": name, "from": parent, "max_steps": 12, "states": self._states_of_child(name)}
            if chance(self.random, 0.4):
                loop["context"] = {"limits": {"lines": 400}}
            self.loops[name] = loop
            parent = name

    def add_flow(self):
        """Adds a loop that is written as a `flow`, and perhaps a child of it."""
        first, second, third = self.random.sample(STATE_NAMES, 3)
        definitions = {name: {"action": f"make {name} ${{state.name}}"} for name in (first, second, third)}
        definitions[second]["fragment"] = "shell_exit"
        self.loops["ship"] = {
            "name": "ship",
            "import": ["lib/common.yaml"],
            "initial": first,
            "flow": [first, f"{second}?{third}:{first}", third, "done"],
            "state_defs": definitions,
        }
        if chance(self.random, 0.5):
            change = self.random.choice(({"flow": [first, third, "done"]}, {"state_defs": {third: {"timeout": 5}}}))
            self.loops["ship-fast"] = {"name": "ship-fast", "from": "ship"} | change

    def add_child_of_built_in(self):
        """Adds a loop that inherits from one that comes with little-loops."""
        if chance(self.random, 0.7):
            states = {"tune": {"action": "./tune.sh ${context.prompt_file}", "on_yes": "done", "on_no": "tune"}}
            self.loops["tuned"] = {"name": "tuned", "from": "lib/apo-base", "initial": "tune", "states": states}
        else:
            self.loops["tuned"] = {"name": "tuned", "from": "docs-sync", "max_steps": 9}

    def split_off_base(self):
        """Moves part of the main loop into a base, which then routes to states that only its child has."""
        main = self.loops["main"]
        base_path = self.random.choice(("lib/base", "base"))
        base = {"name": "base", "states": {}}
        for name in self.random.sample(list(main["states"]), 2):
            base["states"][name] = main["states"].pop(name)
        for key in ("context", "import", "fragments"):
            if key in main and chance(self.random, 0.5):
                base[key] = main.pop(key)
        self.loops[base_path] = base
        self.loops["main"] = {"from": base_path} | main

    def _state(self, name, next_name, all_names):
        """A state of any type, which routes to the next and perhaps to one other."""
        other_name = self.random.choice(all_names)
        makers = (
            self._shell_state,
            self._shell_state,
            self._prompt_state,
            self._fragment_state,
            self._fragment_state,
            self._sub_loop_state,
            self._special_state,
            self._linted_state,
            self._linted_state,
        )
        make_state = self.random.choice(makers)
        state = make_state(name)
        answers_yes_or_no = "loop" in state or "learning" in state or state.get("action_type") == "human_approval"
        if answers_yes_or_no:
            state |= {"on_yes": next_name, "on_no": other_name}
        else:
            state |= _routes(self.random, next_name, other_name)
        if chance(self.random, 0.3):
            state |= _limits(self.random, other_name)
        return state

    def _shell_state(self, name):
        state = {"action": self._action(f"./{name}.sh")}
        if chance(self.random, 0.2):
            state |= {"action_type": "shell", "scopes": ["github"]}
        if chance(self.random, 0.5):
            state["evaluate"] = _evaluator(self.random)
        if chance(self.random, 0.5):
            capture = f"{name.replace('-', '_')}_log"
            state["capture"] = capture
            if chance(self.random, 0.2):
                state["append_to_messages"] = _captured_variable(f"{capture}.output")
            field = self.random.choice(("output", "exit_code", "output:shell"))
            self.captures.append(f"{capture}.{field}")
        return state

    def _prompt_state(self, _name):
        states = (
            {"action": "/ll:check-code", "tools": ["check-code", "Read"], "model_hint": "coding"},
            {"action": self._action("Mend what fails in"), "action_type": "prompt", "model": "sonnet"},
            {"action": "/ll:commit", "cost_ceiling": {"cost_ceiling_per_state": 2, "cost_warn_at": 1.5}},
            {"action": "./grade.sh skills/review/SKILL.md", "evaluate": {"type": "exit_code"}},
        )
        return self.random.choice(states)

    def _fragment_state(self, name):
        """A state that uses a fragment of little-loops, of the project's library or of the loop itself."""
        origin = self.random.choice(("built-in", "library", "own"))
        if origin == "built-in":
            self._add_import("lib/common.yaml")
            return {"fragment": "shell_exit", "action": self._action("make test")}
        fragment = self.random.choice(("expect_text", "run_suite"))
        if origin == "library":
            self._add_import("lib/gates.yaml")
            self.loops["lib/gates"] = {"fragments": copy.deepcopy(FRAGMENTS)}
        else:
            self.fragments[fragment] = copy.deepcopy(FRAGMENTS[fragment])
        if fragment == "expect_text":
            return {"fragment": fragment, "action": self._action("./smoke.sh"), "evaluate": {"pattern": "0 failed"}}
        arguments = {"suite": name}
        if chance(self.random, 0.5):
            arguments["jobs"] = 4
        return {"fragment": fragment, "with": arguments}

    def _sub_loop_state(self, name):
        """A state that runs a built-in loop, a loop whose name is computed, or the project's `deploy`."""
        if chance(self.random, 0.4):
            return {"loop": self.random.choice(("docs-sync", "${context.branch}-checks")), "context_passthrough": True}
        path = self.random.choice(("deploy", "steps/deploy"))
        self.loops[path] = copy.deepcopy(DEPLOY_LOOP)
        if name.isidentifier():
            self.captures.append(f"{name}.url.output")
        replicas = self.random.choice((3, "${context.goal}"))
        state = {"loop": path, "with": {"stage": "test", "replicas": replicas}}
        if chance(self.random, 0.2):
            state["worktree"] = "${context.branch}"
        return state

    def _special_state(self, _name):
        """A state that asks for approval, calls an MCP tool, or learns."""
        states = (
            {"action": "May this go out?", "action_type": "human_approval", "timeout": 600},
            {"action": "tracker/search", "action_type": "mcp_tool", "params": {"query": "${context.branch}"}},
            {"type": "learning", "learning": {"targets": ["httpx"], "max_retries": 1}},
        )
        return self.random.choice(states)

    def _linted_state(self, _name):
        """A valid state that validation may warn about."""
        if chance(self.random, 0.4):
            return copy.deepcopy(self.random.choice(LINTED_STATES))
        script = "\n".join(sample_between(self.random, LINTED_SCRIPTS, 1, 4))
        return {"action": script, "evaluate": {"type": "exit_code"}} | some_of(self.random, 0.5, action_type="shell")

    def _states_of_child(self, child_name):
        """A new state, and an override of one of the main loop's states that routes to it where it can."""
        main_states = self.loops["main"]["states"]
        name = self.random.choice([name for name in main_states if name not in TERMINAL_STATES])
        inherited = main_states[name]
        new_name = f"{child_name}_step"
        if "next" in inherited:
            override = self.random.choice(({"next": new_name}, {"next": None, "on_yes": new_name, "on_no": "failed"}))
        elif "route" in inherited:
            override = {"route": {"no": new_name}}
        elif "on_no" in inherited:
            override = {"on_no": new_name}
        else:
            override = {"timeout": 45}
        if "throttle" in inherited:
            override["throttle"] = {"hard_max": 9}
        return {name: override, new_name: {"action": self._action("./extra.sh"), "next": "done"}}

    def _action(self, start):
        """The text of an action: its start and up to three variables, on one line or on a line each."""
        # A capture is listed four times, so that it is chosen more often.
        captured = [_captured_variable(capture) for capture in self.captures] * 4
        variables = sample_between(self.random, [*VARIABLES, *captured], 0, 3)
        if chance(self.random, 0.3):
            return "\necho ".join([start, *variables]) + "\n"
        return " ".join([start, *variables])

    def _add_import(self, library):
        if library not in self.imports:
            self.imports.append(library)


def _routes(random, next_name, other_name):
    routes = (
        {"next": next_name},
        {"next": next_name, "on_error": other_name},
        {"on_yes": next_name, "on_no": other_name},
        {"on_success": next_name, "on_failure": other_name, "on_flaky": "$current"},
        {"route": {"yes": next_name, "no": other_name, "_": "$current", "_error": "failed"}},
    )
    return random.choice(routes)


def _limits(random, fallback):
    """A limit on a state's retries, rate or time, with the state to go to when it is reached."""
    limits = (
        {"max_retries": 2, "on_retry_exhausted": fallback},
        {"max_rate_limit_retries": 3, "on_rate_limit_exhausted": fallback, "rate_limit_long_wait_ladder": [60]},
        {"throttle": {"normal_max": 2, "warn_max": 4, "hard_max": 6}, "on_throttle_hard": fallback},
        {"retryable_exit_codes": [75, 111], "on_error": fallback},
        {"timeout": 120, "description": "May be slow"},
    )
    return random.choice(limits)


def _evaluator(random):
    """An evaluator. Half are not copied, so that two states may share one through an anchor."""
    evaluator = random.choice(EVALUATORS)
    if chance(random, 0.5):
        return evaluator
    return dict(evaluator)


def _captured_variable(path):
    return "${captured." + path + "}"

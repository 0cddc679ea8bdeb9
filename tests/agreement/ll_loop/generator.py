"""Valid projects of loops: a main loop with its heirs, a partial base, a flow, a library and a sub-loop."""

import copy

import yaml

NAMES = ("plan", "build", "check", "repair", "review", "publish", "notify", "clean_up", "re-run", "score")
EVALUATORS = (
    {"type": "exit_code"},
    {"type": "output_numeric", "operator": "le", "target": 3},
    {"type": "output_json", "path": ".failed", "operator": "eq", "target": 0},
    {"type": "output_contains", "pattern": "PASSED", "negate": False},
    {"type": "convergence", "target": "${context.goal}", "tolerance": 0.5, "direction": "maximize"},
    {"type": "llm_structured", "prompt": "Is the work done?", "min_confidence": 0.7},
    {"type": "score_stall", "max_stall": 2, "epsilon": 0.1},
    {"type": "action_stall", "max_repeat": 3},
    {"type": "comparator", "baseline_path": "baseline/"},
    {"type": "classify", "source": "${prev.output}"},
)
VARIABLES = (
    *("${context.branch:shell}", "${context.run_dir}", "${context.limits.files}", "${context.extra:default=none}"),
    *("${state.iteration}", "${loop.elapsed_ms}", "${env.CI?}", "${prev.output:shell?}", "${messages.last(2)}"),
    *("$${HOME}", "$${TMPDIR:-/tmp}", "$USER", "$(date)", "${captured.later.output:default=0}", "${messages}"),
)
SETTINGS = (
    {"max_steps": 30},
    {"max_iterations": 4, "timeout": 900},
    {"backoff": 1.5, "max_edge_revisits": 9},
    {"on_handoff": "spawn", "maintain": False},
    {"llm": {"model": "haiku", "max_tokens": 512, "timeout": 60}},
    {"on_max_steps": "done"},
    {"circuit": {"repeated_failure": {"window": 2, "on_repeated_failure": "failed", "progress_paths": ["out/"]}}},
    {"host_guard": {"warn_pct": 60, "critical_pct": 80, "on_pressure": "route", "pressure_state": "failed"}},
    {"artifact_mode": "template", "artifact_output": {"from": "site/", "to": "site.llat", "on": ["done"]}},
    {"visibility": "internal", "labels": ["ci", "nightly"], "tamper_guard": "fail"},
    {"commands": [{"cmd": "ll-loop run main", "comment": "Run it once"}]},
    {"parameters": {"depth": {"type": "integer", "default": 2}, "mode": {"type": "enum", "values": ["a", "b"]}}},
    {"config": {"handoff_threshold": 70}, "prompt_size_guard": {"warn_chars": 9000}},
)
LIBRARY = {
    "expect_text": {
        "description": "Passes when the output holds a phrase",
        "action_type": "shell",
        "evaluate": {"type": "output_contains", "pattern": "OK"},
        "on_error": "failed",
    },
    "run_suite": {
        "parameters": {"suite": {"type": "string", "required": True}, "jobs": {"type": "integer", "default": 2}},
        "action": "./suite.sh ${param.suite} -j ${param.jobs}",
        "timeout": 300,
    },
    "spare": {"action": "make spare", "max_retries": 2, "on_retry_exhausted": "failed"},
}
DEPLOY = {
    "name": "deploy",
    "parameters": {
        "stage": {"type": "enum", "values": ["test", "live"], "required": True},
        "replicas": {"type": "integer", "default": 1},
    },
    "initial": "push",
    "states": {
        "push": {"action": "./push.sh ${context.stage:shell}", "capture": "url", "next": "done"},
        "done": {"terminal": True},
    },
}
ENDS = {"done": {"terminal": True}, "failed": {"terminal": True, "failure": True}}


def generate(random):
    return {f".loops/{name}.yaml": dumped(loop) for name, loop in Project(random).loops.items()}


class _Dumper(yaml.SafeDumper):
    def represent_str(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def dumped(loop):
    """A mapping that is used twice becomes an anchor and an alias."""
    return yaml.dump(loop, Dumper=_Dumper, sort_keys=False, width=200, allow_unicode=True)


class Project:
    def __init__(self, random):
        self.random, self.loops = random, {}
        self.imports, self.fragments, self.captures = [], {}, []
        self.loops["main"] = self.main()
        for add in (self.add_heirs, self.add_flow, self.add_heir_of_built_in):
            if random.random() < 0.35:
                add()
        if random.random() < 0.3:
            self.split_off_base()

    def chance(self, share):
        return self.random.random() < share

    def main(self):
        names = self.random.sample(NAMES, self.random.randint(2, 5))
        states = {}
        for name, following in zip(names, [*names[1:], "done"], strict=True):
            states[name] = self.state(name, following, [*names, *ENDS])
        loop = {"name": "main", "description": "Keep the build green", "initial": names[0]}
        loop["context"] = {"branch": "main", "goal": 90, "limits": {"files": 20}}
        for setting in self.random.sample(SETTINGS, self.random.randint(0, 3)):
            loop |= copy.deepcopy(setting)
        loop |= {"import": self.imports[:]} if self.imports else {}
        loop |= {"fragments": self.fragments} if self.fragments else {}
        return loop | {"states": states | copy.deepcopy(ENDS)}

    def state(self, name, following, names):
        other = self.random.choice(names)
        make = self.random.choice(
            (self.shell, self.shell, self.prompt, self.from_fragment, self.from_fragment, self.call, self.special)
        )
        state = make(name)
        is_yes_no = "loop" in state or "learning" in state or state.get("action_type") == "human_approval"
        state |= {"on_yes": following, "on_no": other} if is_yes_no else self.routes(following, other)
        return state | (self.limits(other) if self.chance(0.3) else {})

    def routes(self, following, other):
        return self.random.choice(
            (
                {"next": following},
                {"next": following, "on_error": other},
                {"on_yes": following, "on_no": other},
                {"on_success": following, "on_failure": other, "on_flaky": "$current"},
                {"route": {"yes": following, "no": other, "_": "$current", "_error": "failed"}},
            )
        )

    def limits(self, other):
        return self.random.choice(
            (
                {"max_retries": 2, "on_retry_exhausted": other},
                {"max_rate_limit_retries": 3, "on_rate_limit_exhausted": other, "rate_limit_long_wait_ladder": [60]},
                {"throttle": {"normal_max": 2, "warn_max": 4, "hard_max": 6}, "on_throttle_hard": other},
                {"retryable_exit_codes": [75, 111], "on_error": other},
                {"timeout": 120, "description": "May be slow"},
            )
        )

    def text(self, head):
        known = [*VARIABLES, *(f"${{captured.{name}}}" for name in self.captures * 4)]
        words = self.random.sample(known, self.random.randint(0, 3))
        return "\necho ".join([head, *words]) + "\n" if self.chance(0.3) else " ".join([head, *words])

    def shell(self, name):
        state = {"action": self.text(f"./{name}.sh")}
        state |= {"action_type": "shell", "scopes": ["github"]} if self.chance(0.2) else {}
        state |= {"evaluate": self.evaluator()} if self.chance(0.5) else {}
        if self.chance(0.5):
            state["capture"] = capture = f"{name.replace('-', '_')}_log"
            state |= {"append_to_messages": f"${{captured.{capture}.output}}"} if self.chance(0.2) else {}
            self.captures.append(f"{capture}.{self.random.choice(('output', 'exit_code', 'output:shell'))}")
        return state

    def evaluator(self):
        evaluator = self.random.choice(EVALUATORS)
        return evaluator if self.chance(0.5) else dict(evaluator)

    def prompt(self, name):
        return self.random.choice(
            (
                {"action": "/ll:check-code", "tools": ["check-code", "Read"], "model_hint": "coding"},
                {"action": self.text("Mend what fails in"), "action_type": "prompt", "model": "sonnet"},
                {"action": "/ll:commit", "cost_ceiling": {"cost_ceiling_per_state": 2, "cost_warn_at": 1.5}},
                {"action": "./grade.sh skills/review/SKILL.md", "evaluate": {"type": "exit_code"}},
            )
        )

    def from_fragment(self, name):
        kind = self.random.choice(("built-in", "library", "own"))
        if kind == "built-in":
            self.imports += {"lib/common.yaml"} - set(self.imports)
            return {"fragment": "shell_exit", "action": self.text("make test")}
        fragment = self.random.choice(("expect_text", "run_suite"))
        if kind == "library":
            self.imports += {"lib/gates.yaml"} - set(self.imports)
            self.loops["lib/gates"] = {"fragments": copy.deepcopy(LIBRARY)}
        else:
            self.fragments[fragment] = copy.deepcopy(LIBRARY[fragment])
        if fragment == "run_suite":
            return {"fragment": fragment, "with": {"suite": name} | ({"jobs": 4} if self.chance(0.5) else {})}
        return {"fragment": fragment, "action": self.text("./smoke.sh"), "evaluate": {"pattern": "0 failed"}}

    def call(self, name):
        if self.chance(0.4):
            return {"loop": self.random.choice(("docs-sync", "${context.branch}-checks")), "context_passthrough": True}
        place = self.random.choice(("deploy", "steps/deploy"))
        self.loops[place] = copy.deepcopy(DEPLOY)
        self.captures += [f"{name}.url.output"] * name.isidentifier()
        state = {"loop": place, "with": {"stage": "test", "replicas": self.random.choice((3, "${context.goal}"))}}
        return state | ({"worktree": "${context.branch}"} if self.chance(0.2) else {})

    def special(self, name):
        return self.random.choice(
            (
                {"action": "May this go out?", "action_type": "human_approval", "timeout": 600},
                {"action": "tracker/search", "action_type": "mcp_tool", "params": {"query": "${context.branch}"}},
                {"type": "learning", "learning": {"targets": ["httpx"], "max_retries": 1}},
            )
        )

    def add_heirs(self):
        parent = "main"
        for name in ("child", "grandchild")[: self.random.randint(1, 2)]:
            self.loops[name] = {"name": name, "from": parent, "max_steps": 12, "states": self.overrides(name)}
            self.loops[name] |= {"context": {"limits": {"lines": 400}}} if self.chance(0.4) else {}
            parent = name

    def overrides(self, heir):
        states = self.loops["main"]["states"]
        name = self.random.choice([name for name in states if name not in ENDS])
        added, changed = f"{heir}_step", {"timeout": 45}
        if "next" in states[name]:
            changed = self.random.choice(({"next": added}, {"next": None, "on_yes": added, "on_no": "failed"}))
        elif "route" in states[name]:
            changed = {"route": {"no": added}}
        elif "on_no" in states[name]:
            changed = {"on_no": added}
        changed |= {"throttle": {"hard_max": 9}} if "throttle" in states[name] else {}
        return {name: changed, added: {"action": self.text("./extra.sh"), "next": "done"}}

    def add_flow(self):
        first, second, third = self.random.sample(NAMES, 3)
        definitions = {name: {"action": f"make {name} ${{state.name}}"} for name in (first, second, third)}
        definitions[second] |= {"fragment": "shell_exit"}
        flow = [first, f"{second}?{third}:{first}", third, "done"]
        loop = {"name": "ship", "import": ["lib/common.yaml"], "initial": first, "flow": flow}
        self.loops["ship"] = loop | {"state_defs": definitions}
        if self.chance(0.5):
            change = self.random.choice(({"flow": [first, third, "done"]}, {"state_defs": {third: {"timeout": 5}}}))
            self.loops["ship-fast"] = {"name": "ship-fast", "from": "ship"} | change

    def add_heir_of_built_in(self):
        states = {"tune": {"action": "./tune.sh ${context.prompt_file}", "on_yes": "done", "on_no": "tune"}}
        own = {"from": "lib/apo-base", "initial": "tune", "states": states}
        self.loops["tuned"] = {"name": "tuned"} | (own if self.chance(0.7) else {"from": "docs-sync", "max_steps": 9})

    def split_off_base(self):
        """The base routes to states that only its heir has."""
        main, place = self.loops["main"], self.random.choice(("lib/base", "base"))
        moved = self.random.sample(list(main["states"]), 2)
        base = {"name": "base", "states": {name: main["states"].pop(name) for name in moved}}
        base |= {key: main.pop(key) for key in ("context", "import", "fragments") if key in main and self.chance(0.5)}
        self.loops[place], self.loops["main"] = base, {"from": place} | main

"""`diff` against the difference between what `show` prints in two real checkouts, for generated workspaces."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from support.git import commit, git
from support.marked import write_files
from support.random_text import seeds

KINDS = ("lllm", "orx", "ll-config", "ll-loop", "crewai", "crewai-json")
SEEDS = list(seeds(12))
MODEL_KEYS = ("llm", "function_calling_llm", "manager_llm", "planning_llm")
ABSENT = "<absent>"
BROKEN = "<broken>"
CONFIG = (None, None)


@cache
def generated_versions(kind):
    script = Path(__file__).parents[1] / "agreement/versions.py"
    output = subprocess.run([sys.executable, script, kind, *map(str, SEEDS)], capture_output=True, check=True).stdout
    return dict(zip(SEEDS, json.loads(output), strict=True))


def replace_files(root, files):
    for path in root.iterdir():
        if path.name != ".git":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    write_files(root, files)


def without(mapping, *keys):
    return {key: value for key, value in mapping.items() if key not in keys}


class Checkout:
    """Reads the configs of a folder through `show` alone, each as its parts by their kinds and names."""

    def __init__(self, cli, root):
        self.cli = cli
        self.root = root
        listed = json.loads(cli(f"check --show-files --format json {root}").stdout)
        self.titles = {Path(file["path"]).relative_to(root).as_posix(): file["kind"] for file in listed}

    def show(self, file, *options):
        result = self.cli("show --format json --mask-secrets", words=[self.root / file, *options])
        return json.loads(result.stdout, parse_constant=str) if result.status == 0 else BROKEN

    def parts(self, file):
        whole = self.show(file)
        if whole == BROKEN:
            return BROKEN
        match self.titles[file]:
            case "orxhestra spec":
                shared = ("models",) if (whole.get("runner") or {}).get("compaction") else ("models", "defaults")
                return self._with_agents(file, whole, "agent", keys_of(whole.get("agents")), "agents", shared)
            case "LLLM agent config":
                entries = whole.get("agent_configs") if isinstance(whole, dict) else None
                names = [entry.get("name") for entry in items_of(entries) if isinstance(entry, dict)]
                return self._with_agents(file, whole, "agent", names, "agent_configs", ("global",))
            case "little-loops loop":
                return self._with_agents(
                    file, whole, "state", keys_of(whole.get("states")), "states", ("fragments", "import")
                )
            case "CrewAI agents file" | "CrewAI tasks file":
                kind = self.titles[file].split()[1].removesuffix("s")
                return {(kind, name): values for name, values in whole.items()}
            case "CrewAI crew":
                return class_parts(whole, (self.root / file).read_text("utf-8"))
            case "CrewAI crew file":
                return json_crew_parts(whole)
        return {CONFIG: whole}

    def _with_agents(self, file, whole, kind, names, list_key, shared_keys):
        whole = whole if isinstance(whole, dict) else {}
        parts = {CONFIG: without(whole, list_key, *shared_keys)}
        parts["shared", None] = {key: whole[key] for key in shared_keys if key in whole}
        for name in names:
            text = name if isinstance(name, str) else json.dumps(None if isinstance(name, list | dict) else name)
            parts[kind, text] = self.show(file, f"--agent={text}")
        return parts


def keys_of(value):
    return list(value) if isinstance(value, dict) else []


def items_of(value):
    return value if isinstance(value, list) else []


def class_parts(whole, text):
    """The parts of the classes that a file's text defines. `show` has their bases and subclasses too."""
    classes = {"": whole}
    if "crews" not in whole:
        classes = {name: sections for name, sections in whole.items() if re.search(rf"^class {name}\b", text, re.M)}
    parts = {}
    for index, (class_name, sections) in enumerate(classes.items()):
        for section, methods in sections.items():
            for name, values in methods.items():
                parts[section.removesuffix("s"), f"{class_name}.{name}" if index else name] = values
    return parts


def json_crew_parts(whole):
    manager = whole.get("manager_agent")
    agents = whole["agents"] | (manager if isinstance(manager, dict) and "python" not in manager else {})
    parts = {("agent", name): values for name, values in agents.items()}
    written = [task.get("name") for task in whole["tasks"]]
    names = []
    for index, (name, task) in enumerate(zip(written, whole["tasks"], strict=True)):
        is_own_name = isinstance(name, str) and name and written.count(name) == 1
        names.append(name if is_own_name else f"tasks[{index}]")
        parts["task", names[-1]] = task
    parts[CONFIG] = without(whole, "agents") | {"tasks": names}
    if isinstance(manager, dict) and manager.keys() <= agents.keys():
        parts[CONFIG]["manager_agent"] = next(iter(manager))
    return parts


def changed_values(old, new, key=()):
    """Yields the key and both values of each difference, going into mappings and into like lists of them."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from changed_values(old.get(name, ABSENT), new.get(name, ABSENT), (*key, name))
        return
    are_alike = isinstance(old, list) and isinstance(new, list) and len(old) == len(new)
    if are_alike and all(isinstance(item, dict) for item in old + new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changed_values(*pair, (*key, str(index)))
    elif as_text(old) != as_text(new):
        yield key, as_text(old), as_text(new)


def as_text(value):
    return json.dumps(value, sort_keys=True)


def expected_effects(file, old, new):
    """Yields what `diff` should say of a config that has these parts."""
    if BROKEN in (old, new):
        if old != new:
            yield file, None, None, "broken" if new == BROKEN else "repaired"
        return
    has_agents = any(name is not None for _, name in old | new)
    for kind, name in old | new:
        if (kind, name) not in old or (kind, name) not in new:
            yield file, kind, name, "added" if (kind, name) in new else "removed"
        elif kind != "shared" or not has_agents:
            for change in changed_values(old[kind, name], new[kind, name]):
                yield file, name and kind, name, *change


def reported_effects(report):
    for change in report["changes"]:
        old, new = (ABSENT if side is None else side["value"] for side in (change["old"], change["new"]))
        for effect in change["effects"]:
            key = tuple(step if isinstance(step, str) else json.dumps(step) for step in effect["key"])
            details = (key, as_text(old), as_text(new)) if change["status"] == "changed" else (change["status"],)
            if change["status"] != "unknown":
                yield effect["path"], effect["kind"], effect["name"], *details


def is_about_code(effect, checkouts):
    """Whether a change is under a key for which `show` has Python code or a method's name, which `diff` follows."""
    file, kind, name, key, *_ = effect
    for parts in checkouts:
        values = parts[file].get((kind, name)) if isinstance(parts.get(file), dict) else None
        value = values.get(key[0]) if isinstance(values, dict) and isinstance(key, tuple) and key else None
        if isinstance(value, str) and (value.startswith("<") or (key[0] in MODEL_KEYS and value.isidentifier())):
            return True
    return False


def is_config(checkout, file):
    """Whether a file has an effective config of its own, unlike one for which `show` prints that of another."""
    title = checkout.titles.get(file, "")
    if title == "little-loops config":
        is_shadowed = file == "ll-config.json" and ".ll/ll-config.json" in checkout.titles
        return not is_shadowed and not file.startswith(".claude/")
    if title == "CrewAI crew":
        return re.search(r"^@.*CrewBase", (checkout.root / file).read_text("utf-8"), re.M) is not None
    return title.endswith(("spec", "config", "manifest", "loop", "s file", "crew file", "agent file", "local file"))


def current_name(root, old_name, names):
    """A file's name after the edit. Where the disk ignores case, `LLLM.toml` is the same file as `lllm.toml`."""
    if old_name in names or not (root / old_name).exists():
        return old_name
    return next((name for name in names if name.lower() == old_name.lower()), old_name)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_diff_is_the_difference_between_show_in_two_checkouts(cli, tmp_path, monkeypatch, kind, seed):
    versions = generated_versions(kind)[seed]
    root = commit(tmp_path.resolve() / "new/project", versions["old"])
    old_root = tmp_path.resolve() / "old/project"
    git(root, "clone", "--quiet", root, old_root)
    replace_files(root, versions["edited"])
    monkeypatch.chdir(root)
    report = json.loads(cli("diff --format json").stdout)

    monkeypatch.chdir(commit(tmp_path / "elsewhere"))
    checkouts = [Checkout(cli, old_root), Checkout(cli, root)]
    old, new = ({file: each.parts(file) for file in each.titles if is_config(each, file)} for each in checkouts)
    old = {current_name(root, file, new): parts for file, parts in old.items()}
    expected = {(file, None, None, "added" if file in new else "removed") for file in old.keys() ^ new.keys()}
    for file in old.keys() & new.keys():
        expected.update(expected_effects(file, old[file], new[file]))
    reported = set(reported_effects(report))
    if kind == "crewai":
        expected, reported = (
            {each for each in side if not is_about_code(each, (old, new))} for side in (expected, reported)
        )

    # A change that two files show is said for one of them: the crew, or the JSON config.
    titles = checkouts[1].titles
    repeats = {
        effect for effect in expected if titles.get(effect[0], "").endswith(("s file", "agent file", "local file"))
    }
    said = {effect[3:] for effect in reported}
    assert reported - expected == set()
    assert {effect for effect in expected - reported if effect not in repeats or effect[3:] not in said} == set()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_comments_order_and_layout_change_neither_diff_nor_a_baseline(cli, repository, tmp_path, kind, seed):
    versions = generated_versions(kind)[seed]
    root = repository(versions["old"])
    cli("check --write-baseline", words=[tmp_path / "known.toml"])
    replace_files(root, versions["restyled"])
    assert cli("check --statistics --baseline", words=[tmp_path / "known.toml"]).stdout == ""
    result = cli("diff --exit-code")
    assert result.stdout.endswith("No effective config has changed since `HEAD`.\n")
    assert result.status == 0

"""Which files count, what a manifest may say, and how packages see one another."""

from pathlib import Path

import pytest

from support.lllm import agent, config, desk
from support.marked import write_files

AGENTS = "agent_configs: [{name: a, model_name: m, system_prompt: Hi.}]\n"


def recognised(made):
    return sorted(made.name(analysis.path) for analysis in made.workspace.analyses())


@pytest.mark.parametrize("name", ["lllm.toml", ".lllm.toml", "LLLM.toml"])
@pytest.mark.parametrize("folder", ["", "template/"])
def test_manifest_names_and_places(project, folder, name):
    files = {folder + name: "", f"{folder}configs/a.yaml": "base: b\n", f"{folder}configs/b.yml": "{}"}
    made = project(files)
    assert recognised(made) == sorted(files)
    assert made.rules() == []


def test_only_yaml_under_a_config_folder_is_a_config(project):
    configs = ["configs/.hidden.yaml", "configs/_part.yml", "configs/deep/er/v1.2.yaml"]
    others = ["configs/a.json", "configs/b.YAML", "assets/c.yaml", "compose.yaml"]
    made = project({"lllm.toml": "", **dict.fromkeys(configs, "{}"), **dict.fromkeys(others, "{{{")})
    assert recognised(made) == [*configs, "lllm.toml"]


def test_a_number_serves_as_a_prefix(project):
    manifest = '[configs]\npaths = ["configs", {path = "old", prefix = 2025}]'
    assert (
        project({"lllm.toml": manifest, "configs/a.yaml": "base: 2025/b", "old/b.yaml": "{}"}).rules("configs/a.yaml")
        == []
    )


def test_paths_replace_the_default_folder(project):
    made = project({"lllm.toml": '[configs]\npaths = ["conf"]', "conf/a.yaml": "base: b", "configs/b.yaml": "{}"})
    assert recognised(made) == ["conf/a.yaml", "lllm.toml"]
    assert made.rules() == ["unknown-base"]


@pytest.mark.parametrize(
    ("item", "key"),
    [
        ('"more under v1"', "v1/b"),
        ('{path = "more", under = "v1"}', "v1/b"),
        ('{path = "more", prefix = "v1", under = "v2"}', "v1/b"),
        ('"more under v1/"', "v1//b"),
        ('"configs/../more/"', "b"),
    ],
)
def test_prefixes(project, item, key):
    manifest = f'[configs]\npaths = ["configs", {item}]'
    made = project({"lllm.toml": manifest, "configs/a.yaml": f"base: {key}", "more/b.yaml": "rounds: 2"})
    assert made.effective("configs/a.yaml") == {"rounds": 2}


def test_the_later_of_two_files_with_one_key_wins(project):
    made = project(
        {
            "lllm.toml": '[configs]\npaths = ["configs", "local"]',
            "configs/a.yaml": "base: b",
            "configs/b.yaml": "agent_configs: [{name: incomplete}]",
            "local/b.yaml": "rounds: 2",
            "local/b.yml": "rounds: 3",
        }
    )
    assert made.effective("configs/a.yaml") == {"rounds": 3}
    assert made.rules() == ["shadowed-config"] * 2


@pytest.mark.parametrize("value", ["lllm.prod.toml", "{root}/lllm.prod.toml"])
def test_lllm_config_names_a_file(project, monkeypatch, value):
    manifests = {"lllm.toml": '[package]\nname = "dev"', "lllm.prod.toml": '[package]\nname = "prod"'}
    made = project({**manifests, "configs/a.yaml": "base: prod:b", "configs/b.yaml": "{}"})
    monkeypatch.setenv("LLLM_CONFIG", value.format(root=made.root))
    assert "lllm.prod.toml" in recognised(made)
    assert made.rules() == []


def test_lllm_config_names_a_folder_or_nothing(project, monkeypatch):
    files = {"deploy/lllm.toml": '[configs]\npaths = ["../agents"]', "agents/a.yaml": "{}"}
    monkeypatch.setenv("LLLM_CONFIG", "deploy")
    assert "agents/a.yaml" in recognised(project(files))
    monkeypatch.setenv("LLLM_CONFIG", "gone")
    assert recognised(project(files)) == ["deploy/lllm.toml"]


def test_with_no_manifest_the_folder_is_the_package(project):
    made = project(
        {"shop/configs/a.yaml": AGENTS, "shop/configs/b.yaml": "base: shop:a", "shop/configs/c.yaml": "base: z"}
    )
    assert made.rules() == ["unknown-base"]


def test_hydras_configs_get_nothing(project):
    files = {"configs/config.yaml": "defaults:\n  - db: mysql\n", "configs/db/mysql.yaml": "base: [\nglobal:\n"}
    assert recognised(project(files)) == []


def test_packages_side_by_side_are_kept_apart(project):
    made = project(
        {
            "one/lllm.toml": "",
            "one/configs/shared.yaml": "{}",
            "one/configs/a.yaml": "base: shared",
            "two/lllm.toml": "",
            "two/configs/a.yaml": "base: shared",
            "two/configs/b.yaml": "base: one:shared",
        }
    )
    assert [made.name(one.span.path) for one in made.findings()] == ["two/configs/a.yaml", "two/configs/b.yaml"]


@pytest.mark.parametrize(
    ("manifest", "rules"),
    [
        ("lllm_packages/extra/lllm.toml", []),
        ("lllm_packages/extra/.lllm.toml", ["unknown-base"]),
        ("packages/tool_kit/lllm_packages/extra/lllm.toml", ["unknown-base"]),
    ],
)
def test_drop_ins(project, manifest, rules):
    others = f"-- {manifest} --\n-- {manifest.rpartition('/')[0]}/configs/b.yaml --\n{{}}"
    assert project(config("base: extra:b", others)).rules() == rules


def test_packages_and_skills_in_the_home_folder(project, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    shelf = ".lllm/packages/mine"
    files = {f"{shelf}/lllm.toml": "", f"{shelf}/configs/b.yaml": AGENTS, ".claude/skills/pdf/SKILL.md": "Read it."}
    write_files(Path.home(), files)
    assert project(config("base: mine:b\nglobal: {skills: pdf}")).findings() == []


def test_names_and_aliases_are_global_and_cycles_harmless(project):
    made = project(
        {
            "lllm.toml": '[dependencies]\npackages = ["a", "b"]',
            "configs/x.yaml": "base: a:x",
            "a/lllm.toml": '[dependencies]\npackages = [".."]',
            "a/configs/x.yaml": "base: C:x",
            "b/lllm.toml": '[dependencies]\npackages = [{path = "../c", alias = "C", as = "D"}]',
            "c/lllm.toml": "",
            "c/configs/x.yaml": "rounds: 2",
        }
    )
    assert made.effective("configs/x.yaml") == {"rounds": 2}
    assert made.rules() == []


def test_a_dependency_may_inherit_from_a_package_that_only_the_root_loads(project):
    made = project(
        desk("""
        -- lllm_packages/extra/lllm.toml --
        -- lllm_packages/extra/configs/a.yaml --
        base: kit:defaults
        -- packages/tool_kit/configs/defaults.yaml --
        rounds: 2
        """)
    )
    assert made.effective("lllm_packages/extra/configs/a.yaml") == {"rounds": 2}
    assert made.findings() == []


def test_a_package_with_a_dot_needs_full_urls(project):
    files = {"lllm.toml": '[package]\nname = "org.desk"', "configs/b.yaml": "{}"}
    made = project({**files, "configs/a.yaml": "base: org.desk:b", "configs/c.yaml": "base: org.desk.configs:b"})
    assert made.message().endswith("only by a full URL. Did you mean `org.desk.configs:b`?")


def test_a_broken_manifest_brings_no_errors_to_the_configs(project):
    made = project(agent("system_prompt_path: K:scout/system", "-- lllm.toml --\n[dependencies]\npackages = [\n= ="))
    assert made.rules() == ["syntax-error"]


def test_a_byte_order_mark_spoils_the_manifest_only(project):
    made = project({"lllm.toml": "[package]\n", "configs/a.yaml": AGENTS}, bom=True)
    assert made.rules() == made.rules("lllm.toml") == ["byte-order-mark"]


@pytest.mark.parametrize(
    "manifest",
    [
        'configs = ⟨error/wrong-type:["configs"]⟩',
        "[prompts]\npaths = [⟨error/wrong-type:7⟩]",
        '[prompts]\npaths = [{path = "prompts", prefix = ⟨error/wrong-type:2⟩}]',
        "[package]\nname = ⟨error/wrong-type:{}⟩",
        "[package]\nname = ⟨error/wrong-type:[]⟩",
        '[package]\nname = ⟨error/wrong-type:["desk"]⟩\nversion = ⟨warning/wrong-type:1.0⟩',
        '[prompts]\npaths = [⟨error/missing-key:{prefix = "v1"}⟩]',
        '[prompts]\npaths = ["⟨warning/missing-path:promts⟩", "⟨warning/missing-path:prompts/*⟩"]',
        '[prompts]\npaths = ["⟨warning/missing-path:prompts/roles.py⟩"]',
        '[prompts]\npaths = ["⟨warning/missing-path:prompts as v1⟩"]',
        '[prompts]\npaths = ⟨warning/wrong-type:"prompts"⟩',
        '[prompts]\n⟨warning/unknown-key:folders⟩ = ["prompts"]',
        '[⟨warning/unknown-key:prompt⟩]\npaths = ["assets"]',
        '[⟨warning/unknown-key:config⟩]\npaths = ["assets"]',
        '[dependencies]\n⟨warning/unknown-key:paths⟩ = ["packages/tool_kit"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages⟩"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages/tool_kit under K⟩"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages/tool_kit/lllm.toml⟩"]',
        '[package]\nname = "kit"\n[dependencies]\npackages = ["⟨warning/duplicate-package:packages/tool_kit⟩"]',
        '[⟨info/python-in-section:scripts⟩]\npaths = ["tools"]',
    ],
)
def test_mistake_in_a_manifest(check, manifest):
    check(desk(f"-- lllm.toml --\n{manifest}\n-- assets/logo.txt --"))


def test_a_section_that_is_a_list_of_tables(project):
    assert project({"lllm.toml": '[[configs]]\npaths = ["configs"]'}).rules() == ["wrong-type"]


def test_paths_as_a_string_registers_nothing_and_may_scan_the_disk(project):
    made = project(agent("system_prompt_path: roles/writer", '-- lllm.toml --\n[prompts]\npaths = "prompts/"'))
    assert made.rules("configs/default.yaml") == ["unknown-prompt"]
    assert "whole file system" in made.findings("lllm.toml")[0].message


def test_own_and_later_keys_of_a_manifest_are_left_alone(project):
    manifest = """
        owner = "data team"
        [package]
        org = "acme"
        authors = ["A. Writer"]
        manifest_version = 2
        [tactics.essay]
        entry = "flows:Essay"
        [docs]
        path = "README.md"
        [requirements]
        packages = ["httpx"]
        [config]
        schema = "a.json"
        [[runs]]
        name = "smoke"
        [_notes]
        paths = 7
        """
    assert project({"lllm.toml": manifest}).findings() == []


def test_one_config_is_checked_without_reading_the_others(project):
    many = "".join(f"-- configs/many/c{number}.yaml --\nbase: default\n" for number in range(50))
    made = project(agent("system_prompt_path: ⟨:roles/writer⟩\ntools: [essay#polish]", many))
    assert made.findings("configs/many/c7.yaml") == made.findings("configs/default.yaml") == []
    assert made.hover()
    touched = {key[1] for key in made.workspace.store.cells if isinstance(key[1], Path)}
    assert [path.name for path in touched if path.parent.name == "many" and path.suffix == ".yaml"] == ["c7.yaml"]

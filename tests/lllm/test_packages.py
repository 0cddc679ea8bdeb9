"""Which files count, and how packages see one another."""

from pathlib import Path

import pytest

from support.lllm import agent, config, desk
from support.marked import write_files
from support.platforms import set_home

AGENTS = "agent_configs: [{name: a, model_name: m, system_prompt: Hi.}]\n"


def recognised_files(sample):
    """The names of the files that get an analysis, sorted."""
    return sorted(sample.name(analysis.path) for analysis in sample.analyses())


@pytest.mark.parametrize("name", ["lllm.toml", ".lllm.toml", "LLLM.toml"])
@pytest.mark.parametrize("folder", ["", "template/"])
def test_manifest_names_and_locations(project, folder, name):
    files = {folder + name: "", f"{folder}configs/a.yaml": "base: b\n", f"{folder}configs/b.yml": "{}"}
    sample = project(files)
    assert recognised_files(sample) == sorted(files)
    assert sample.rules() == []


def test_only_yaml_under_a_config_folder_is_a_config(project):
    configs = ["configs/.hidden.yaml", "configs/_part.yml", "configs/deep/er/v1.2.yaml"]
    others = ["configs/a.json", "configs/b.YAML", "assets/c.yaml", "compose.yaml"]
    sample = project({"lllm.toml": "", **dict.fromkeys(configs, "{}"), **dict.fromkeys(others, "{{{")})
    assert recognised_files(sample) == [*configs, "lllm.toml"]


def test_a_number_serves_as_a_prefix(project):
    manifest = '[configs]\npaths = ["configs", {path = "old", prefix = 2025}]'
    sample = project({"lllm.toml": manifest, "configs/a.yaml": "base: 2025/b", "old/b.yaml": "{}"})
    assert sample.rules("configs/a.yaml") == []


def test_paths_replace_the_default_folder(project):
    sample = project({"lllm.toml": '[configs]\npaths = ["conf"]', "conf/a.yaml": "base: b", "configs/b.yaml": "{}"})
    assert recognised_files(sample) == ["conf/a.yaml", "lllm.toml"]
    assert sample.rules() == ["unknown-base"]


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
    sample = project({"lllm.toml": manifest, "configs/a.yaml": f"base: {key}", "more/b.yaml": "rounds: 2"})
    assert sample.effective("configs/a.yaml") == {"rounds": 2}


def test_the_later_of_two_files_with_one_key_wins(project):
    sample = project(
        {
            "lllm.toml": '[configs]\npaths = ["configs", "local"]',
            "configs/a.yaml": "base: b",
            "configs/b.yaml": "agent_configs: [{name: incomplete}]",
            "local/b.yaml": "rounds: 2",
            "local/b.yml": "rounds: 3",
        }
    )
    assert sample.effective("configs/a.yaml") == {"rounds": 3}
    assert sample.rules() == ["shadowed-config"] * 2


@pytest.mark.parametrize("value", ["lllm.prod.toml", "{root}/lllm.prod.toml"])
def test_lllm_config_names_a_file(project, monkeypatch, value):
    manifests = {"lllm.toml": '[package]\nname = "dev"', "lllm.prod.toml": '[package]\nname = "prod"'}
    sample = project({**manifests, "configs/a.yaml": "base: prod:b", "configs/b.yaml": "{}"})
    monkeypatch.setenv("LLLM_CONFIG", value.format(root=sample.root))
    assert "lllm.prod.toml" in recognised_files(sample)
    assert sample.rules() == []


def test_lllm_config_names_a_folder_or_nothing(project, monkeypatch):
    files = {"deploy/lllm.toml": '[configs]\npaths = ["../agents"]', "agents/a.yaml": "{}"}
    monkeypatch.setenv("LLLM_CONFIG", "deploy")
    assert "agents/a.yaml" in recognised_files(project(files))
    monkeypatch.setenv("LLLM_CONFIG", "gone")
    assert recognised_files(project(files)) == ["deploy/lllm.toml"]


def test_with_no_manifest_the_folder_is_the_package(project):
    sample = project(
        {"shop/configs/a.yaml": AGENTS, "shop/configs/b.yaml": "base: shop:a", "shop/configs/c.yaml": "base: z"}
    )
    assert sample.rules() == ["unknown-base"]


def test_hydras_configs_get_nothing(project):
    files = {"configs/config.yaml": "defaults:\n  - db: mysql\n", "configs/db/mysql.yaml": "base: [\nglobal:\n"}
    assert recognised_files(project(files)) == []


def test_packages_side_by_side_are_kept_apart(project):
    sample = project(
        {
            "one/lllm.toml": "",
            "one/configs/shared.yaml": "{}",
            "one/configs/a.yaml": "base: shared",
            "two/lllm.toml": "",
            "two/configs/a.yaml": "base: shared",
            "two/configs/b.yaml": "base: one:shared",
        }
    )
    files_with_findings = [sample.name(finding.span.path) for finding in sample.findings()]
    assert files_with_findings == ["two/configs/a.yaml", "two/configs/b.yaml"]


@pytest.mark.parametrize(
    ("manifest", "rules"),
    [
        ("lllm_packages/extra/lllm.toml", []),
        ("lllm_packages/extra/.lllm.toml", ["unknown-base"]),
        ("packages/tool_kit/lllm_packages/extra/lllm.toml", ["unknown-base"]),
    ],
)
def test_drop_ins(project, manifest, rules):
    folder = manifest.rpartition("/")[0]
    others = f"-- {manifest} --\n-- {folder}/configs/b.yaml --\n{{}}"
    assert project(config("base: extra:b", others)).rules() == rules


def test_packages_and_skills_in_the_home_folder(project, monkeypatch, tmp_path):
    set_home(monkeypatch, tmp_path / "home")
    files = {
        ".lllm/packages/mine/lllm.toml": "",
        ".lllm/packages/mine/configs/b.yaml": AGENTS,
        ".claude/skills/pdf/SKILL.md": "Read it.",
    }
    write_files(Path.home(), files)
    assert project(config("base: mine:b\nglobal: {skills: pdf}")).findings() == []


def test_names_and_aliases_are_global_and_cycles_harmless(project):
    sample = project(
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
    assert sample.effective("configs/x.yaml") == {"rounds": 2}
    assert sample.rules() == []


def test_a_dependency_may_inherit_from_a_package_that_only_the_root_loads(project):
    sample = project(
        desk("""
        -- lllm_packages/extra/lllm.toml --
        -- lllm_packages/extra/configs/a.yaml --
        base: kit:defaults
        -- packages/tool_kit/configs/defaults.yaml --
        rounds: 2
        """)
    )
    assert sample.effective("lllm_packages/extra/configs/a.yaml") == {"rounds": 2}
    assert sample.findings() == []


def test_a_package_with_a_dot_needs_full_urls(project):
    files = {"lllm.toml": '[package]\nname = "org.desk"', "configs/b.yaml": "{}"}
    sample = project({**files, "configs/a.yaml": "base: org.desk:b", "configs/c.yaml": "base: org.desk.configs:b"})
    assert sample.message().endswith("only by a full URL. Did you mean `org.desk.configs:b`?")


def test_a_broken_manifest_brings_no_errors_to_the_configs(project):
    sample = project(agent("system_prompt_path: K:scout/system", "-- lllm.toml --\n[dependencies]\npackages = [\n= ="))
    assert sample.rules() == ["syntax-error"]


def test_a_byte_order_mark_spoils_the_manifest_only(project):
    sample = project({"lllm.toml": "[package]\n", "configs/a.yaml": AGENTS}, bom=True)
    assert sample.rules() == sample.rules("lllm.toml") == ["byte-order-mark"]


def test_one_config_is_checked_without_reading_the_others(project):
    many = "".join(f"-- configs/many/c{number}.yaml --\nbase: default\n" for number in range(50))
    sample = project(agent("system_prompt_path: ⟨:roles/writer⟩\ntools: [essay#polish]", many))
    assert sample.findings("configs/many/c7.yaml") == sample.findings("configs/default.yaml") == []
    assert sample.hover()
    paths_read = {path for _, path in sample.workspace.store.inputs}
    configs_read = [path.name for path in paths_read if path.parent.name == "many" and path.suffix == ".yaml"]
    assert configs_read == ["c7.yaml"]

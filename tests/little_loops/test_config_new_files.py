"""The fixes that create a file or a folder which the config names."""

import pytest

from support.little_loops import CONFIG, config_file


@pytest.mark.parametrize(
    ("config", "created"),
    [
        ('{"product": {"goals_file": "⟨:docs/goals.md⟩"}}', "docs/goals.md"),
        ('{"project": {"test_dir": "⟨:checks/⟩"}}', "checks/.gitkeep"),
        ('{"design_tokens": {"path": "⟨:.ll/tokens⟩"}}', ".ll/tokens/.gitkeep"),
    ],
)
def test_a_missing_path_is_created(project, config, created):
    sample = project(config_file(config))
    texts = sample.fix("Create")
    assert list(texts) == [created]
    sample.write(texts)
    assert sample.findings() == []


def test_nothing_is_created_outside_the_project(project):
    sample = project(config_file('{"project": {"test_dir": "⟨:../checks⟩"}}'))
    assert [finding.rule for finding in sample.findings()] == ["absent-input"]
    assert not any("Create" in title for title in sample.actions())


def test_a_config_in_the_old_place_is_copied_to_the_new(project):
    sample = project('-- .claude/ll-config.json --\n⟨:{⟩"project": {"name": "a"}}\n')
    assert sample.fix("Copy") == {CONFIG: '{"project": {"name": "a"}}\n'}

"""The `include` setting."""

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run
from support.git import commit


def test_loops_in_another_folder_find_their_bases_and_libraries(check):
    project = check("""
        -- pyproject.toml --
        [tool.agent-config-ls.include]
        little-loops = ["src/loops/**/*.yaml", "!src/loops/data/*"]
        -- src/loops/lib/gates.yaml --
        fragments:
          gate: {action: make, ⟨warning/unknown-key:colour⟩: red}
        -- src/loops/base.yaml --
        name: base
        description: Builds.
        scope: [src]
        initial: build
        import: [lib/gates.yaml]
        states:
          build: {fragment: gate, next: ⟨error/unknown-state:dnoe⟩}
          done: {terminal: true}
        -- src/loops/data/rows.yaml --
        rows: []
        -- src/other.yaml --
        rows: []
        """)
    assert project.effective("src/loops/base.yaml", "build")["action"] == "make"
    assert project.analysis("src/loops/data/rows.yaml") is None


def test_a_spec_that_lacks_the_usual_keys(check):
    check("""
        -- agent-config-ls.toml --
        include.orxhestra = ["specs/"]
        -- specs/desk.yaml --
        ⟨error/unknown-key:main_agnet⟩: lead
        agents:
          lead: {}
        -- specs/README.md --
        Not YAML.
        """)


def test_lllm_configs_outside_the_config_folders_inherit_from_each_other_and_from_the_package(check):
    project = check("""
        -- agent-config-ls.toml --
        include.LLLM = ["trials/*.yaml"]
        -- lllm.toml --
        -- configs/default.yaml --
        global: {model_name: gpt-99, system_prompt: Hi}
        -- trials/first.yaml --
        base: default
        agent_configs: [{name: writer}]
        -- trials/second.yaml --
        base: first
        -- trials/third.yaml --
        base: ⟨error/unknown-base:frist⟩
        """)
    assert project.effective("trials/second.yaml", "writer")["model_name"] == "gpt-99"


def test_crewai_yaml_that_no_class_reads_has_its_keys_and_types_checked(check):
    project = check("""
        -- agent-config-ls.toml --
        include.crewai = ["team"]
        -- team/people.yaml --
        writer:
          role: Writer
          ⟨warning/unknown-key:backstroy⟩: None
          max_iter: ⟨error/wrong-type:many⟩
          tools: [looked_up_by_code]
        -- team/work.yaml --
        draft: {description: Write, expected_output: Text, agent: writer}
        """)
    assert project.analysis("team/work.yaml").title == "CrewAI tasks file"
    assert project.effective("team/work.yaml", "draft")["async_execution"] is False


def test_a_json_crew_that_does_not_look_like_one_brings_its_agents(project):
    sample = project("""
        -- agent-config-ls.toml --
        include.crewai = ["desk/"]
        -- desk/night.json --
        {"agents": ["writer"]}
        -- desk/agents/deep/writer.json --
        {"role": "Writer"}
        """)
    assert sample.analysis("desk/night.json").title == "CrewAI crew file"
    assert sample.analysis("desk/agents/deep/writer.json").title == "CrewAI agent file"
    sample.write({"agent-config-ls.toml": ""})
    assert sample.analyses() == []


def test_check_says_which_pattern_matches_nothing(project, capsys):
    root = commit(project({"agent-config-ls.toml": 'include.orxhestra = ["spces", "a.yaml"]', "a.yaml": ""}).root)
    assert run(parse_arguments(["check", str(root)])) == 1
    (notice,) = capsys.readouterr().err.splitlines()
    assert "The pattern `spces` of `include` matches no config" in notice

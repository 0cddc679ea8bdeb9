"""YAML anchors, aliases and merge keys."""


def test_a_required_key_may_arrive_through_chained_merges(check):
    sample = check("""
        -- orx.yaml --
        x-named: &named {name: tone}
        x-skill: &skill {<<: *named, content: Be polite.}
        x-remote: &remote {type: a2a, url: "http://localhost"}
        x-main: &main {main_agent: far}
        <<: *main
        skills:
          tone: {<<: *skill}
        agents:
          far: {<<: [*remote, {url: other, description: Far away.}]}
        """)
    assert sample.effective("orx.yaml", "far")["url"] == "http://localhost"


def test_a_chain_of_over_a_thousand_merges_is_followed(project):
    text = "main_agent: a1499\nagents:\n  a0: &a0 {max_iterations: 7}\n"
    for number in range(1, 1500):
        text += f"  a{number}: &a{number}\n    <<: *a{number - 1}\n    description: Step {number}\n"
    sample = project({"orx.yaml": text})
    assert sample.rules() == []
    assert sample.effective("orx.yaml", "a1499")["max_iterations"] == 7


def test_an_anchor_leads_to_its_aliases_and_an_alias_shows_its_value(project):
    sample = project("""
        -- orx.yaml --
        x-a: ⟨anchor:&a⟩ {max_iterations: 3}
        agents: {b: ⟨alias:*a⟩, c: {<<: ⟨merge:*a⟩}}
        """)
    assert sample.references("anchor") == ["alias", "merge"]
    assert "max_iterations: 3" in sample.hover("merge")

"""Widening our config schema with that of the project's own release."""

import json

import pytest

from support.little_loops import (
    CONFIG,
)


class TestInstalledRelease:
    NEWER_SCHEMA = json.dumps(
        {
            "properties": {
                "radar": {"type": "object", "properties": {"range": {"description": "**Far**", "default": 3}}},
                "parallel": {"properties": {"max_workers": {"maximum": 16}}},
                "issues": {"properties": {"next_issue": {"properties": {"strategy": {"enum": ["oldest_first"]}}}}},
                "orchestration": {"properties": {"host_cli": {"enum": ["newhost"]}}},
            }
        }
    )
    CONFIG_FOR_NEWER_RELEASE = """\
-- .ll/ll-config.json --
{
  "radar": {"⟨:range⟩": 5},
  "parallel": {"max_workers": 12},
  "issues": {"next_issue": {"strategy": "oldest_first"}},
  "orchestration": {"model_hints": {"newhost": {"coding": "large"}}},
  "events": {"transports": ["kafka"]}
}
"""

    @pytest.mark.parametrize(
        "site", [".venv/lib/python3.13/site-packages", "venv/Lib/site-packages", "tools/lib/python3.12/site-packages"]
    )
    def test_what_is_newer_is_no_mistake(self, project, site):
        sample = project(self.CONFIG_FOR_NEWER_RELEASE)
        assert len(sample.rules(CONFIG)) == 5
        environment = site.partition("/")[0]
        sample.write(
            {
                f"{environment}/pyvenv.cfg": "",
                f"{site}/little_loops/config-schema.json": self.NEWER_SCHEMA,
                f"{site}/little_loops/transport.py": '_TRANSPORT_REGISTRY: dict = {"kafka": ""}\nraise SystemExit\n',
            }
        )
        assert sample.rules(CONFIG) == []
        assert "```text\n**Far**\n```" in sample.hover()

    @pytest.mark.parametrize(
        "text",
        ["{", "[]", '{"properties": {"scan": 1, "cli": {"type": {}}, "new": {"$ref": "#/x", "type": 3, "enum": 1}}}'],
    )
    def test_a_malformed_schema_leaves_ours_in_force(self, project, text):
        schema = ".venv/lib/python3.13/site-packages/little_loops/config-schema.json"
        assert project({CONFIG: '{"scan": false}', schema: text}).rules(CONFIG) == ["wrong-type"]

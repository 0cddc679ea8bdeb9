"""The index that ships, a project's own copy of the catalogue, and the script that joins releases."""

import json
import random
import string
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from agent_config_ls.model.llms.catalogue import Catalogue, shipped_catalogue
from agent_config_ls.model.llms.index import read_index, shipped_index
from agent_config_ls.model.llms.misspellings import intended_name
from agent_config_ls.model.llms.naming import LITELLM_NAMING
from support import lllm, orx
from support.models import CATALOGUE_FILE, MODELS, SITE_PACKAGES, chat_model, installed_litellm
from support.random_text import seeds

SCRIPT = Path(__file__).parents[2] / "scripts" / "sync_models.py"
COMMON_VENDORS = ("openai", "anthropic", "gemini", "mistral", "xai", "deepseek", "groq", "cohere")
KEYS = string.ascii_lowercase + "-._"
SLIPS_PER_VENDOR = 150
SPEC = orx.spec("model: {provider: openai, name: ⟨:gpt-olw-9⟩}")


def current_names():
    """Every spelling of every model that is not retired."""
    catalogue = shipped_catalogue()
    names = catalogue.spellings(LITELLM_NAMING)
    return [name for name in names if not catalogue.is_retired(catalogue.find(LITELLM_NAMING, name))]


def mistyped(name, chance):
    """A name in which a letter or a separator is left out, preceded by another, replaced, or swapped with the next."""
    index = chance.choice([index for index, character in enumerate(name) if not character.isdigit()])
    before = name[:index]
    after = name[index + 1 :]
    key = chance.choice(KEYS)
    left_out = before + after
    swapped = before + after[:1] + name[index] + after[1:]
    return chance.choice([left_out, before + key + name[index:], before + key + after, swapped])


def agents_with(names):
    """An LLLM config with an agent for each name."""
    lines = [f"  - {{name: a{number}, model_name: {json.dumps(name)}}}" for number, name in enumerate(names)]
    return lllm.config("global:\n  system_prompt: Write.\nagent_configs:\n" + "\n".join(lines))


def test_no_current_name_is_flagged(project):
    names = current_names()
    assert len(names) > 3000
    assert project(agents_with(names)).rules() == []


@pytest.mark.parametrize("vendor", COMMON_VENDORS)
def test_nine_in_ten_slips_are_caught_with_the_right_fix(project, vendor):
    catalogue = shipped_catalogue()
    names = [name for name in current_names() if catalogue.find(LITELLM_NAMING, name).provider == vendor]
    for seed in seeds(1):
        chance = random.Random(seed)
        intended_by_slip = {}
        while len(intended_by_slip) < SLIPS_PER_VENDOR:
            name = chance.choice(names)
            slip = mistyped(name, chance)
            if not catalogue.lists(LITELLM_NAMING, slip):
                intended_by_slip[slip] = name
        findings = project(agents_with(intended_by_slip)).findings()
        fixes = {
            finding.unknown_name: finding.fixes[0].title for finding in findings if finding.rule == "misspelt-model"
        }
        caught = [slip for slip, name in intended_by_slip.items() if fixes.get(slip) == f"Change to `{name}`"]
        assert len(caught) >= 0.9 * SLIPS_PER_VENDOR, intended_by_slip.keys() - set(caught)


def test_a_higher_number_is_never_a_slip():
    catalogue = shipped_catalogue()
    chance = random.Random(0)
    names = [name for name in current_names() if any(character in "12345678" for character in name)]
    for name in chance.sample(names, 300):
        index = chance.choice([index for index, character in enumerate(name) if character in "12345678"])
        newer = name[:index] + str(chance.randint(int(name[index]) + 1, 9)) + name[index + 1 :]
        assert catalogue.lists(LITELLM_NAMING, newer) or intended_name(catalogue, LITELLM_NAMING, newer) is None


@pytest.mark.parametrize("version", ["1.0", shipped_index().releases[-1], "9x"])
def test_an_installed_catalogue_that_is_no_newer_is_not_read(check, version):
    check(SPEC + installed_litellm(version=version))


@pytest.mark.parametrize("content", ["{", "[]", '{"a": 1, "b": {"mode": "chat", "max_output_tokens": "many"}}'])
def test_a_broken_installed_catalogue_leaves_ours(check, content):
    check(orx.spec("model: {provider: openai, name: ⟨info/retired-model:gpt-4-32k⟩}") + installed_litellm(content))


def test_only_an_environment_at_or_above_a_file_counts(check):
    environment = installed_litellm().replace("-- .venv", "-- shop/.venv")
    misspelt = SPEC.replace("⟨:", "⟨warning/misspelt-model:").replace("-- orx", "-- shop/specs/orx")
    check(misspelt + SPEC.replace("-- orx", "-- desk/orx") + environment)


def test_an_installed_catalogue_of_any_size_is_read_again_when_it_changes(project):
    sample = project(SPEC + installed_litellm())
    assert sample.rules() == ["misspelt-model"]
    larger = MODELS | {"gpt-olw-9": chat_model("openai", source=" " * 9_000_000)}
    sample.write({f"{SITE_PACKAGES}/{CATALOGUE_FILE}": json.dumps(larger)})
    assert sample.rules() == []


def sync(folder, date, **releases):
    """Run the script on a wheel for each of the releases, such as `v1={...}`, and return the process."""
    wheels = []
    for version, catalogue in releases.items():
        wheels.append(folder / f"litellm-{version[1:]}.0-py3-none-any.whl")
        with ZipFile(wheels[-1], "w") as wheel:
            wheel.writestr(CATALOGUE_FILE, json.dumps(catalogue))
    command = [sys.executable, SCRIPT, "--index", folder / "index", "--date", date, *wheels]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_script_joins_releases_and_marks_what_was_dropped(tmp_path):
    kept = {"gpt-a": chat_model("openai"), "groq/a": chat_model("groq")}
    dropped = {
        "gpt-dated": chat_model("openai", deprecation_date="2030-05-01"),
        "gpt-gone": chat_model("openai"),
        "gpt-back": chat_model("openai"),
        "groq/unlisted": chat_model("groq"),
    }
    assert sync(tmp_path, "2030-01-01", v10={"gpt-a": kept["gpt-a"]}, v9=kept | dropped).returncode == 0
    newest = {"gpt-a": kept["gpt-a"], "gpt-back": kept["gpt-a"], "gpt-new": kept["gpt-a"], "groq/b": kept["groq/a"]}
    assert sync(tmp_path, "2030-05-01", v11=newest).returncode == 0

    catalogue = Catalogue(read_index(tmp_path / "index"))
    models = {name: catalogue.find(LITELLM_NAMING, name) for name in (*kept, *dropped, *newest)}
    assert [name for name, model in models.items() if catalogue.is_retired(model)] == ["gpt-dated", "gpt-gone"]
    assert models["gpt-gone"].facts.dropped_in == "10.0"
    assert catalogue.spellings(LITELLM_NAMING)[0] == "gpt-new"


def test_the_script_refuses_an_older_release_and_changes_nothing(tmp_path):
    sync(tmp_path, "2030-01-01", v2=MODELS)
    process = sync(tmp_path, "2031-01-01", v1=MODELS)
    assert process.returncode == 2
    assert "takes only newer releases" in process.stderr
    assert read_index(tmp_path / "index").date == "2030-01-01"

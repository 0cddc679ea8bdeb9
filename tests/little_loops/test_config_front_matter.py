"""Front matter in `ll.local.md` that little-loops 1.167.0 drops or fails on."""

import pytest

from support.little_loops import LOCAL, config_file, local_file, nested_json


@pytest.mark.parametrize(
    "text",
    [
        "\n⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n---\n",
        "⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n\nNote: this: is prose\n",
        "# Mine\n---\n⟨warning/dropped-overrides:parallel⟩: {max_workers: 1}\n---\n",
        "⟨warning/dropped-overrides:parallel⟩: {max_workers: 1}\n---\n",
        "---\nparallel: {max_workers: 1}\nproject:\n  test_cmd: echo a⟨warning/dropped-overrides:: b⟩\n---\n",
        "---\n  ⟨warning/dropped-overrides:parallel:⟩\n    max_workers: 1\n  scan: {}\n---\n",
        "---\nproject:\n  test_cmd: |\n    ⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n---\n",
        "---\n⟨warning/dropped-overrides:max_workers=1⟩\n---\n",
        "---\n# ⟨warning/dropped-overrides:---⟩ mine ---\nparallel: {max_workers: 1}\n---\n",
        '---\nparallel: {max_workers: 1}\nproject:\n  test_cmd: "tox ⟨warning/dropped-overrides:---⟩ x"\n---\n',
        "# Notes alone\n\n---\n\nRemember: be brief.\n",
        "---\n# Nothing yet\n---\n",
        "",
    ],
)
def test_front_matter_that_overrides_nothing(check, text):
    sample = check(config_file(nested_json("parallel.max_workers", "4")) + f"-- {LOCAL} --\n{text}")
    assert sample.effective(LOCAL)["parallel"]["max_workers"] == 4


def test_dashes_in_a_last_comment_lose_nothing(check):
    sample = check(local_file("parallel: {max_workers: 1}\n# --- end"))
    assert sample.effective(LOCAL)["parallel"]["max_workers"] == 1


def test_impossible_date_is_not_caught_by_the_loader(check):
    check(local_file("project: {name: ⟨error/syntax-error:2026-13-45⟩}"))

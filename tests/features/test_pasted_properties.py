"""A slip on any line of the clean examples gets one finding, whose fix gives the values back."""

import random
import re

import pytest

from agent_config_ls.model.findings import HINT
from support.random_text import seeds
from support.samples import EXAMPLES

_INDENTED_KEY = r"(?m)^(?P<indentation> +)\"?[a-z_]+\"?:"
# After a nested block, nothing tells how deep a tab was meant to be.
_KEY_UNDER_ITS_SIBLING = r"(?m)^(?P<indentation> +)[a-z_]+: .*\n(?P=indentation)[a-z_]+:"
# Each slip: the suffixes of the files that can have it, where it goes, and what it makes of that text.
SLIPS = {
    "no-break spaces": (".yaml .json .jsonc", _INDENTED_KEY, lambda text: text.replace(" ", "\u00a0")),
    "a tab": (".yaml", _KEY_UNDER_ITS_SIBLING, lambda text: re.sub(r"\n +", "\n\t", text)),
    "one space short": (".yaml", _INDENTED_KEY, lambda text: text[1:]),
    "no space after a colon": (".yaml", r"(?m)^ *[a-z_]+: (?=[\w-]+$)", lambda text: text[:-1]),
    "curly quotes": (".json .jsonc .toml", r'(?<=[:=] )"[\w /.-]+"(?=,?\n)', lambda text: f"“{text[1:-1]}”"),
    "a code fence": (".yaml .json .jsonc .toml", r"(?s).+", lambda text: f"```\n{text}```\n"),
}


@pytest.mark.parametrize("example", [name for name in EXAMPLES if not name.endswith("-mistakes")])
@pytest.mark.parametrize("slip", SLIPS)
def test_one_finding_whose_fix_restores_the_values(project, example, slip):
    suffixes, pattern, mistype = SLIPS[slip]
    sample = project(EXAMPLES[example])
    configs = [analysis for analysis in sample.analyses() if analysis.conventions]
    places = [
        (sample.name(config.path), config.root.plain(), match)
        for config in configs
        if config.path.suffix in suffixes.split()
        for match in re.finditer(pattern, config.source.text)
    ]
    chosen = random.Random(slip).sample(places, min(len(places), len(seeds(8))))
    for file, values, match in chosen:
        text = match.string[: match.start()] + mistype(match[0]) + match.string[match.end() :]
        with sample.temporary_text({file: text}):
            document = sample.analysis(file).document
            if not document.has_errors and document.root.plain() == values:
                continue
            findings = [finding for finding in sample.findings(file) if finding.severity < HINT]
            assert len(findings) == 1, ([finding.message for finding in findings], match[0], match.start())
            assert findings[0].fixes, (findings[0].message, file, match[0], match.start())
            fixed = sample.texts_after(findings[0].fixes[0].edits)
        with sample.temporary_text(fixed):
            assert sample.analysis(file).root.plain() == values, (file, match[0], match.start())

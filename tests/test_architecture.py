"""What import-linter cannot check about its own contracts."""

import tomllib
from pathlib import Path

from agent_config_ls.frameworks import FRAMEWORKS

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"


def test_the_shape_contract_covers_every_framework():
    contracts = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["tool"]["importlinter"]["contracts"]
    (shape,) = [contract for contract in contracts if contract["name"] == "Every framework has one shape"]
    for framework in FRAMEWORKS:
        # What two families of files share has rules too, and no shape of its own.
        packages = [package for package in framework.rule_packages if not package.endswith(".shared")]
        for package in packages:
            assert package.removesuffix(".rules") in shape["containers"]

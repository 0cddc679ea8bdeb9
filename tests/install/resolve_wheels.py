"""Fails unless the dependencies resolve to wheels alone, on each Python and platform that the project claims.

Run by `make test-wheels`, with the path of uv as the argument.
"""

import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
# tree-sitter has no wheel for musl on ARM.
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    WINDOWS_ON_ARM,
)
# PyYAML has no wheel there.
UNCLAIMED = {("3.11", WINDOWS_ON_ARM)}


def resolve(uv, python, platform):
    """uv's finished process for one Python on one platform. Its output lists the releases."""
    command = [uv, "pip", "compile", "--quiet", "--no-header", "--no-annotate", "--only-binary", ":all:"]
    command += ["--python", sys.executable, "--python-version", python, "--python-platform", platform, PYPROJECT]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def main(uv):
    """Prints a line for each claim, and exits with an error if one does not hold."""
    claims = [(python, platform) for python in PYTHONS for platform in PLATFORMS if (python, platform) not in UNCLAIMED]
    failures = 0
    for python, platform in claims:
        result = resolve(uv, python, platform)
        if result.returncode == 0:
            parser = "ruamel.yaml.clib" if "ruamel-yaml-clib==" in result.stdout else "PyYAML"
            print(f"Python {python} on {platform} resolves, with the C parser of {parser}.", flush=True)
        else:
            failures += 1
            print(f"Python {python} on {platform} does not resolve:\n{result.stderr}", flush=True)
    if failures:
        sys.exit(f"{failures} of {len(claims)} do not resolve. Change the dependency, or drop the claim.")


if __name__ == "__main__":
    main(sys.argv[1])

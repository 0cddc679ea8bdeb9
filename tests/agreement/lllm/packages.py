"""Generated LLLM packages and their manifests. resources.py adds their Python, and generator.py their configs."""

import json
import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

from chance import chance

from .resources import write_resources

# For each section, a folder that a manifest may name in place of the default one.
_OTHER_FOLDERS = {"configs": "conf", "prompts": "src/texts", "tools": "kit", "tactics": "flows", "proxies": "apis"}
_MANIFEST_NAMES = ("lllm.toml",) * 6 + (".lllm.toml", "LLLM.toml")


class Mount(NamedTuple):
    """The folder that holds a section's files, and the prefix that their keys get."""

    folder: str
    prefix: str


@dataclass
class Package:
    """A package, with the resources that have been written for it.

    is_dropped_in    whether it lies under `lllm_packages/`, where LLLM finds it unasked
    aliases          the other names that it is given by the packages that depend on it
    dependencies     the packages that its manifest lists
    loaded_packages  the other packages that are loaded when it is the root
    mounts           the `Mount` of each section
    prompts          for each prompt's key, the names of the tools that the prompt brings
    tactics          for each tactic's key, the agents that the tactic needs
    """

    name: str
    folder: str
    is_dropped_in: bool = False
    aliases: list = field(default_factory=list)
    dependencies: list = field(default_factory=list)
    loaded_packages: list = field(default_factory=list)
    mounts: dict = field(default_factory=dict)
    prompts: dict = field(default_factory=dict)
    tools: list = field(default_factory=list)
    tactics: dict = field(default_factory=dict)
    proxies: list = field(default_factory=list)
    configs: list = field(default_factory=list)

    def path(self, section, name):
        """The path, within the workspace, of a section's file."""
        return posixpath.join(self.folder, self.mounts[section].folder, name)

    def key(self, section, name):
        """The key of a section's resource: its name under the section's prefix."""
        return posixpath.join(self.mounts[section].prefix, name)


def make_packages(random, files):
    """Adds packages to `files` and returns them: each after those that it depends on, and the root last."""
    packages = _choose_packages(random)
    for package in packages:
        manifest = _manifest(random, package)
        file_name = "lllm.toml"
        if not package.is_dropped_in:
            file_name = random.choice(_MANIFEST_NAMES)
        files[posixpath.join(package.folder, file_name)] = manifest
        write_resources(random, package, files)
    return packages


def _choose_packages(random):
    """Up to three packages and then the root, with the dependencies between them."""
    house = Package("house", "packages/house_style")
    kit = Package("search-kit", "packages/search_kit")
    extras = Package("extras", "lllm_packages/extras_v2", is_dropped_in=True)
    root = Package(random.choice(("newsroom", "my_system", "desk2")), "")
    others = [package for package in (house, kit, extras) if chance(random, 0.4)]
    if house in others and chance(random, 0.6):
        kit.dependencies = [house]
        kit.loaded_packages = [house]
    root.loaded_packages = others
    for package in others:
        is_loaded_through_kit = kit in others and package in kit.dependencies
        if not package.is_dropped_in and not is_loaded_through_kit:
            root.dependencies.append(package)
    return [*others, root]


def _manifest(random, package):
    """The text of a package's manifest. The package gets its mounts here, and its dependencies their aliases."""
    tables = [f'[package]\nname = "{package.name}"\nversion = "0.1.0"\n']
    if package.dependencies:
        items = [_dependency_item(random, package, dependency) for dependency in package.dependencies]
        tables.append(f"[dependencies]\npackages = {_toml_array(random, items)}\n")
    for section, other_folder in _OTHER_FOLDERS.items():
        package.mounts[section] = Mount(section, prefix="")
        if chance(random, 0.35):
            folder = random.choice((section, other_folder))
            prefix = random.choice(("", "", "v1", "team/a"))
            package.mounts[section] = Mount(folder, prefix)
            path = random.choice((folder, f"{folder}/", f"./{folder}"))
            item = _path_item(random, path, prefix, keyword="under", table_keys=("prefix", "under"))
            tables.append(f"[{section}]\npaths = {_toml_array(random, [item])}\n")
    if chance(random, 0.1):
        tables.append('[schemas]\npaths = []\nowner = "data team"\n')
    return "\n".join(tables)


def _dependency_item(random, package, dependency):
    alias = random.choice(("", dependency.name[0].upper(), f"{dependency.name[:3]}_lib"))
    if alias:
        dependency.aliases.append(alias)
    path = posixpath.relpath(dependency.folder, package.folder or ".")
    return _path_item(random, path, alias, keyword="as", table_keys=("alias", "as"))


def _path_item(random, path, label, keyword, table_keys):
    """A path with its alias or prefix, if it has one: as in `"kit as K"`, or as in `{ path = "kit", alias = "K" }`."""
    is_string = chance(random, 0.7)
    if is_string and label:
        return json.dumps(f"{path} {keyword} {label}")
    if is_string:
        return json.dumps(path)
    if label:
        return f'{{ path = "{path}", {random.choice(table_keys)} = "{label}" }}'
    return f'{{ path = "{path}" }}'


def _toml_array(random, items):
    """An array on one line, or with a line for each item."""
    if chance(random, 0.6):
        return f"[{', '.join(items)}]"
    lines = "".join(f"  {item},\n" for item in items)
    return f"[\n{lines}]"

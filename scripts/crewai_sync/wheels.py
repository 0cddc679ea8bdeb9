"""Finding the classes and type aliases in a wheel by name."""

import ast
import re
from pathlib import Path
from zipfile import ZipFile

_TOP_LEVEL_NAME = re.compile(r"^(?:class (?P<class>\w+)\b|(?P<alias>[A-Z]\w*)(?:: TypeAlias)? = )", re.M)


class Wheel:
    """The Python source in a wheel."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._texts_by_name: dict[str, str] = {}
        self._trees: dict[str, ast.Module] = {}
        with ZipFile(path) as archive:
            files = [name for name in archive.namelist() if name.endswith(".py") and "/templates/" not in name]
            # Of two definitions with one name, the one nearer to the top of the package is the public one.
            for file in sorted(files, key=lambda name: (name.count("/"), name)):
                text = archive.read(file).decode()
                for match in _TOP_LEVEL_NAME.finditer(text):
                    self._texts_by_name.setdefault(match["class"] or match["alias"], text)

    def definition(self, name: str) -> ast.ClassDef | ast.expr | None:
        """The class of a name, or the type that it is an alias of. None if the wheel does not define it."""
        text = self._texts_by_name.get(name)
        if text is None:
            return None
        if text not in self._trees:
            self._trees[text] = ast.parse(text)
        for statement in self._trees[text].body:
            match statement:
                case ast.ClassDef() if statement.name == name:
                    return statement
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value) if (
                    target == name
                ):
                    return value
        return None

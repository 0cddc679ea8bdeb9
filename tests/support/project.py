"""A workspace on disk with the features at hand, asked by the names of its marks."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager

from agent_config_ls.features import navigation
from agent_config_ls.features.code_actions import code_actions
from agent_config_ls.features.completion import complete
from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.features.file_moves import edits_for_moves
from agent_config_ls.features.hover import hover
from agent_config_ls.features.inlay_hints import inlay_hints
from agent_config_ls.features.markup import markdown
from agent_config_ls.features.references import find_references
from agent_config_ls.features.rename import rename
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.findings import HINT, Edit, apply_edits
from agent_config_ls.model.workspace import Workspace

from .marked import write_files


class Project:
    """Places are given as the name of the mark that they start in, or as `file:line` if there is none."""

    def __init__(self, root, files, marks=(), bom=False):
        write_files(root, files, bom)
        self.root, self.files, self.marks = root, files, list(marks)
        self.workspace = Workspace(FRAMEWORKS, [root])

    def analysis(self, file):
        return self.workspace.analysis(self.root / file)

    def findings(self, file=None):
        """In one file, or in all."""
        paths = [self.root / file] if file else [analysis.path for analysis in self.workspace.analyses()]
        return [finding for path in paths for finding in diagnose(self.workspace, path) or ()]

    def rules(self, file=None):
        """The rules of the findings above a hint."""
        return [finding.rule for finding in self.findings(file) if finding.severity < HINT]

    def message(self):
        """That of the only finding above a hint."""
        (finding,) = (finding for finding in self.findings() if finding.severity < HINT)
        return finding.message

    def effective(self, file, agent=None):
        return self.analysis(file).checked_effective(agent).plain()

    def hover(self, mark=""):
        found = hover(*self._at(mark))
        return found and markdown(found.blocks, self.root, lambda span: f"{span.path.name}#L{span.line}")

    def definition(self, mark=""):
        return [self.place(link.target) for link in navigation.definitions(*self._at(mark))]

    def implementations(self, mark=""):
        return sorted(map(self.place, navigation.implementations(self.workspace, *self._at(mark))))

    def references(self, mark=""):
        return sorted(map(self.place, find_references(self.workspace, *self._at(mark), with_definitions=False)))

    def hints(self, file):
        analysis = self.analysis(file)
        return [(span.line, label) for span, label in inlay_hints(analysis, 0, len(analysis.source.text))]

    def completions(self, mark=""):
        found = self.mark(mark)
        return {item.label: item for item in complete(self.workspace, self.root / found.file, found.end)}

    def accept(self, label, mark=""):
        """The file's text after accepting a completion."""
        insertion = self.completions(mark)[label].insertion
        source = self.workspace.files.source(self.root / self.mark(mark).file)
        edits = [Edit(source.span(insertion.start, insertion.end), insertion.text)]
        if insertion.comma_at is not None:
            edits.insert(0, Edit(source.span(insertion.comma_at, insertion.comma_at), ","))
        return apply_edits(source.text, edits)

    def actions(self, mark=""):
        found = self.mark(mark)
        actions = code_actions(self.workspace, self.analysis(found.file), found.start, found.end)
        return {action.fix.title: action.fix for action in actions}

    def fix(self, title, mark=""):
        """The texts of the files that the one action whose title holds these words changes."""
        (fix,) = (fix for name, fix in self.actions(mark).items() if title in name)
        return self.texts_after(fix.edits, fix.new_files)

    def rename(self, name, mark=""):
        return self.texts_after(rename(self.workspace, *self._at(mark), name))

    def move(self, old, new):
        return self.texts_after(edits_for_moves(self.workspace, {self.root / old: self.root / new}))

    def texts_after(self, edits, new_files=()):
        by_file = defaultdict(list)
        for edit in edits:
            by_file[edit.span.path].append(edit)
        changed = {path: apply_edits(found[0].span.source.text, found) for path, found in by_file.items()}
        return {self.name(path): text for path, text in (*changed.items(), *new_files)}

    @contextmanager
    def temporary_text(self, texts):
        """With these files as unsaved buffers."""
        with ExitStack() as stack:
            for file, text in texts.items():
                stack.enter_context(self.workspace.temporary_text(self.root / file, text))
            yield

    def write(self, texts):
        write_files(self.root, texts)
        self.workspace.refresh()

    def mark(self, name):
        return next(mark for mark in self.marks if mark.name == name)

    def name(self, path):
        return path.relative_to(self.root).as_posix()

    def place(self, span):
        file = self.name(span.path)
        holding = (mark.name for mark in self.marks if mark.file == file and mark.start <= span.start <= mark.end)
        return next(holding, f"{file}:{span.line}")

    def _at(self, name):
        mark = self.mark(name)
        return self.analysis(mark.file), mark.inside


def assert_fixes_work(project):
    """Every quick fix removes its finding and leaves files that parse. Returns how many were tried."""

    def count(file, rule, message):
        """Findings with these words, then of this rule: an edit can move another one into the same words."""
        messages = [one.message for one in project.findings(file) if one.rule == rule]
        return messages.count(message), len(messages)

    trials = [
        (
            project.name(finding.span.path),
            finding.rule,
            finding.message,
            fix.title,
            project.texts_after(fix.edits, fix.new_files),
        )
        for finding in project.findings()
        for fix in finding.fixes
    ]
    for file, rule, message, title, texts in trials:
        before, was_broken = count(file, rule, message), project.analysis(file).document.has_errors
        with project.temporary_text(texts):
            assert count(file, rule, message) < before, f"{title} leaves {message}\n{texts}"
            assert was_broken or "syntax-error" not in [rule for name in texts for rule in project.rules(name)], texts
    return len(trials)

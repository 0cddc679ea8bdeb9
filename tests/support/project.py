"""A workspace on disk whose features a test asks by the names of its marks, and assertions about its findings."""

import re
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from agent_config_ls.features import navigation
from agent_config_ls.features.code_actions import code_actions
from agent_config_ls.features.completion import complete
from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.features.file_moves import edits_for_moves
from agent_config_ls.features.fixes import FileFixes
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.features.hover import hover
from agent_config_ls.features.inlay_hints import inlay_hints
from agent_config_ls.features.markup import markdown
from agent_config_ls.features.references import find_references
from agent_config_ls.features.rename import rename
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import HINT, Edit, apply_edits
from agent_config_ls.model.steps import finish
from agent_config_ls.model.workspace import Workspace

from .marked import write_files

_VALUE_IN_HOVER = re.compile(r"^ *- `(?P<value>.*?)` \((?:\[`)?(?P<origin>[^`)]*)", re.M)


class Project:
    """Files written under `root`, and a workspace over them.

    A `file` is a path relative to the root. A `mark` is the name of the mark where the cursor is, by default
    the one with no name. A location is the name of the mark that a span starts in, or else `file:line`.
    """

    def __init__(self, root, files, marks=(), bom=False):
        write_files(root, files, bom)
        self.root = root
        self.files = files
        self.marks = list(marks)
        self.workspace = Workspace(FRAMEWORKS, [root])

    def analysis(self, file):
        """The analysis of a file, or None if it belongs to no framework."""
        return self.workspace.analysis(self.root / file)

    def analyses(self):
        """The analysis of every config."""
        return finish(self.workspace.visit(lambda analysis: [analysis]))

    def findings(self, file=None):
        """The findings in one file, or in every config."""
        if file:
            return list(diagnose(self.workspace, self.root / file) or ())
        paths = [analysis.path for analysis in self.analyses()]
        findings = []
        for path in paths:
            findings.extend(diagnose(self.workspace, path) or ())
        return findings

    def rules(self, file=None):
        """The rule of each finding that is more severe than a hint."""
        return [finding.rule for finding in self.findings(file) if finding.severity < HINT]

    def message(self):
        """The message of the finding that is more severe than a hint. Fails unless there is exactly one."""
        (finding,) = [finding for finding in self.findings() if finding.severity < HINT]
        return finding.message

    def effective(self, file, agent=None):
        """The effective config of a file, or of one of its agents, as plain values."""
        return self.analysis(file).checked_effective(agent).plain()

    def hover(self, mark=""):
        """The hover's Markdown, with links written as `a.yaml#L3`, or None if there is no hover."""
        analysis, offset = self._cursor(mark)
        answer = hover(analysis, offset)
        if answer is None:
            return None
        return markdown(answer.blocks, self.root, lambda span: f"{span.path.name}#L{span.line}")

    def definition(self, mark=""):
        """The locations that go-to-definition leads to."""
        analysis, offset = self._cursor(mark)
        return [self._location(link.target) for link in navigation.definitions(analysis, offset)]

    def implementations(self, mark=""):
        """The sorted locations of the keys that override the one at the mark."""
        analysis, offset = self._cursor(mark)
        spans = finish(navigation.implementations(self.workspace, analysis.path, offset))
        return sorted(self._location(span) for span in spans)

    def references(self, mark=""):
        """The sorted locations of the references, without the definitions."""
        spans = finish(find_references(self.workspace, *self.position(mark), with_definitions=False))
        return sorted(self._location(span) for span in spans)

    def hints(self, file):
        """The line and the label of each inlay hint in a file."""
        analysis = self.analysis(file)
        return [(span.line, label) for span, label in inlay_hints(analysis, 0, len(analysis.source.text))]

    def completions(self, mark=""):
        """The completions at the end of the mark, by label."""
        cursor = self.mark(mark)
        return {item.label: item for item in complete(self.workspace, self.root / cursor.file, cursor.end)}

    def accept(self, label, mark=""):
        """The file's text after accepting a completion."""
        insertion = self.completions(mark)[label].insertion
        source = self.workspace.files.source(self.root / self.mark(mark).file)
        edits = [Edit(source.span(insertion.start, insertion.end), insertion.text), *insertion.other_edits]
        if insertion.comma_at is not None:
            edits.insert(0, Edit(source.span(insertion.comma_at, insertion.comma_at), ","))
        return apply_edits(source.text, edits)

    def actions(self, mark=""):
        """The fix of each code action for the marked text, by title."""
        selection = self.mark(mark)
        actions = code_actions(self.workspace, self.analysis(selection.file), selection.start, selection.end)
        return {action.fix.title: action.fix for action in actions if not action.refusal}

    def actions_in(self, file):
        """The fix of each code action that is on offer anywhere in a file."""
        analysis = self.analysis(file)
        actions = code_actions(self.workspace, analysis, 0, len(analysis.source.text))
        return [action.fix for action in actions if not action.refusal]

    def refusals(self, mark=""):
        """The reason of each code action that is refused for the marked text, by title."""
        selection = self.mark(mark)
        actions = code_actions(self.workspace, self.analysis(selection.file), selection.start, selection.end)
        return {action.fix.title: action.refusal for action in actions if action.refusal}

    def fix(self, title, mark=""):
        """The changed texts, by file, after the only code action whose title contains `title`."""
        (fix,) = [fix for fix in self.actions(mark).values() if title in fix.title]
        return self.texts_after(fix.edits, fix.new_files)

    def rename(self, name, mark=""):
        """The changed texts, by file, after renaming the symbol at the mark. A moved file's old name has None."""
        edits, moves = finish(rename(self.workspace, *self.position(mark), name))
        texts = self.texts_after(edits)
        for old, new in moves.items():
            texts[self.name(old)] = None
            texts[self.name(new)] = self.workspace.files.text(old)
        return texts

    def move(self, old, new):
        """The changed texts, by file, after updating the references to a file or folder that moves."""
        edits, _ = finish(edits_for_moves(self.workspace, {self.root / old: self.root / new}))
        return self.texts_after(edits)

    def texts_after(self, edits, new_files=()):
        """The texts, by file, that edits and new files would give. Nothing is written."""
        edits_by_path = defaultdict(list)
        for edit in edits:
            edits_by_path[edit.span.path].append(edit)
        texts = {}
        for path, file_edits in edits_by_path.items():
            original = file_edits[0].span.source.text
            texts[self.name(path)] = apply_edits(original, file_edits)
        for path, text in new_files:
            texts[self.name(path)] = text
        return texts

    @contextmanager
    def temporary_text(self, texts):
        """Open these texts, by file, as unsaved buffers for the length of a `with` block."""
        with ExitStack() as stack:
            for file, text in texts.items():
                stack.enter_context(self.workspace.temporary_text(self.root / file, text))
            yield

    def write(self, texts):
        """Write these texts, by file, to disk, and let the workspace see them."""
        write_files(self.root, texts)
        self.workspace.refresh()

    def mark(self, name):
        """The first mark with this name."""
        for mark in self.marks:
            if mark.name == name:
                return mark
        raise LookupError(f"There is no mark named {name!r}.")

    def position(self, name):
        """The path of a mark's file, and an offset inside the mark."""
        mark = self.mark(name)
        return self.root / mark.file, mark.inside

    def name(self, path):
        """The path relative to the root, as `files` spells it."""
        return path.relative_to(self.root).as_posix()

    def _location(self, span):
        file = self.name(span.path)
        for mark in self.marks:
            if mark.file == file and mark.start <= span.start <= mark.end:
                return mark.name
        return f"{file}:{span.line}"

    def _cursor(self, name):
        """The analysis of a mark's file, and an offset inside the mark."""
        mark = self.mark(name)
        return self.analysis(mark.file), mark.inside


def values_in(hover_text):
    """The values that a hover lists, each as `key: value # origin`."""
    return [f"{row['value']} # {row['origin']}" for row in _VALUE_IN_HOVER.finditer(hover_text)]


def assert_findings_match_marks(project):
    """Assert that the findings are exactly the marks `⟨severity/rule:text⟩`.

    A hint counts only if some mark names its rule as a hint.
    """
    marks = [mark for mark in project.marks if "/" in mark.name]
    marked_labels = {mark.name for mark in marks}
    expected = [_labelled_text(project, mark.name, mark.file, mark.start, mark.end) for mark in marks]

    findings = project.findings()
    actual = []
    for finding in findings:
        span = finding.span
        label = f"{finding.severity.name.lower()}/{finding.rule}"
        if finding.severity < HINT or label in marked_labels:
            actual.append(_labelled_text(project, label, project.name(span.path), span.start, span.end))
    assert sorted(actual) == sorted(expected), [finding.message for finding in findings]


def assert_fixes_work(project, allows_refusals=False):
    """Assert that every quick fix removes its finding and leaves files that parse. Returns how many were tried."""
    # Trying a fix edits the workspace, which can change the spans of earlier findings. So all are read first.
    trials = _fix_trials(project, allows_refusals)
    if allows_refusals:
        assert [trial.title for trial in trials] == _titles_in_json_report(project)
    for trial in trials:
        counts_before = _finding_counts(project, trial)
        was_broken = project.analysis(trial.file).document.has_errors
        with project.temporary_text(trial.texts):
            counts_after = _finding_counts(project, trial)
            assert counts_after < counts_before, f"{trial.title} leaves {trial.message}\n{trial.texts}"
            if not was_broken:
                for file in trial.texts:
                    assert "syntax-error" not in project.rules(file), trial.texts
    return len(trials)


def _labelled_text(project, label, file, start, end):
    """A finding or a mark in a form that sorts by position and reads well in a failure."""
    return file, start, label, project.files[file][start:end]


class _FixTrial(NamedTuple):
    """A finding's file, rule and message, with the title of one of its fixes and the texts that the fix gives."""

    file: str
    rule: str
    message: str
    title: str
    texts: dict


def _fix_trials(project, allows_refusals):
    trials = []
    guard = Guard(project.workspace)
    for finding in project.findings():
        file = project.name(finding.span.path)
        for proposed in finding.fixes:
            try:
                fix = FileFixes(guard, project.analysis(file)).checked(proposed, finding)
            except Unavailable as refusal:
                assert allows_refusals, f"{proposed.title} is refused: {refusal}\n{finding.span.source.text}"
                continue
            texts = project.texts_after(fix.edits, fix.new_files)
            trials.append(_FixTrial(file, finding.rule, finding.message, fix.title, texts))
    return trials


def _titles_in_json_report(project):
    """The titles of the fixes that pass when those of a whole file are tried together."""
    guard = Guard(project.workspace)
    titles = []
    for analysis in project.analyses():
        for fixes in FileFixes(guard, analysis).checked_for_each(project.findings(analysis.path)):
            titles += [fix.title for fix in fixes]
    return titles


def _finding_counts(project, trial):
    """How many of the file's findings have the trial's message, and how many have its rule.

    The second count breaks a tie, since an edit can give another finding of that rule the same message.
    """
    messages = [finding.message for finding in project.findings(trial.file) if finding.rule == trial.rule]
    return messages.count(trial.message), len(messages)

"""Telling the editor to ask again when an answer that it keeps on show has changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.steps import Steps

from .documents import Documents
from .scheduler import Job, Priority, Scheduler
from .watch_list import WatchList


class Question(NamedTuple):
    """A request about a document. `details`, such as a range, tell it from others of the same method."""

    method: str
    uri: str
    details: Hashable


class ShownAnswer(NamedTuple):
    """The `value` that `answer` gave for a document's analysis, and how to tell the editor that it has changed."""

    value: object
    answer: Callable[[Analysis | None], object]
    notify: Callable[[], object]


class ShownAnswers(WatchList[Question, object]):
    """Follows each answer until it changes. The editor then asks again if it still shows it."""

    def __init__(self, documents: Documents, scheduler: Scheduler) -> None:
        super().__init__(documents, scheduler)
        self._answers: dict[Question, ShownAnswer] = {}
        # An ordered set, since one notice may cover many answers.
        self._notices: dict[Callable[[], object], None] = {}

    def follow(self, question: Question, shown: ShownAnswer) -> None:
        """Follow an answer that has just been given."""
        self.remove(question)
        self._answers[question] = shown
        self._analysis(question, self.watch(question))

    def forget(self, method: str, uri: str) -> None:
        """Stop following the answers of a method for a document."""
        for question in list(self._answers):
            if (question.method, question.uri) == (method, uri):
                self._forget(question)

    def new_job(self) -> Job:
        return Job(Priority.SHOWN_ANSWERS, self._check_pending())

    def compute(self, key: Question, files: Files) -> object:
        file = self.documents.open.get(key.uri)
        # Two URIs of one file take the text from each other with each request, which must not lead to more requests.
        if file is not None and not self.documents.is_in_workspace(file):
            return None
        return self._answers[key].answer(self._analysis(key, files))

    def use(self, key: Question, result: object) -> None:
        shown = self._answers[key]
        if result != shown.value:
            self._forget(key)
            if result is not None:
                self._notices[shown.notify] = None

    def _forget(self, question: Question) -> None:
        self.remove(question)
        del self._answers[question]

    def _analysis(self, question: Question, files: Files) -> Analysis | None:
        return self.documents.workspace.analysis(self.documents.path(question.uri), files)

    def _check_pending(self) -> Steps[None]:
        while self.pending:
            yield from self.update_next()
            yield None
        for notify in self._notices:
            notify()
        self._notices.clear()

"""A workspace that is written from a plan, so that a mistake can change the plan rather than the text."""

import functools


class PlannedFiles(dict):
    """A project's texts by path, with the plan from which `texts_of(plan)` wrote them."""

    def __init__(self, plan, texts_of):
        super().__init__()
        self.plan = plan
        self.texts_of = texts_of
        self.write()

    def write(self):
        """Replaces the texts with what the plan says now."""
        self.clear()
        self.update(self.texts_of(self.plan))


def edits_the_plan(edit):
    """Makes a mistake of `edit(random, plan)`, after which the files are written again."""

    @functools.wraps(edit)
    def mistake(random, files):
        edit(random, files.plan)
        files.write()

    return mistake

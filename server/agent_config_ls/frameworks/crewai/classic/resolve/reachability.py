"""Which of a crew's methods ever run."""

from __future__ import annotations

from ...catalog import changes
from ..python.classes import Member
from .crew import Crew


def methods_that_run(crew: Crew) -> set[Member]:
    """The methods that CrewAI or the project's code calls, directly or through others."""
    members = crew.python_class.members
    reached = set()
    pending = methods_called_by_crewai(crew)
    pending += [member for member in members.values() if _is_used_outside(crew, member)]
    while pending:
        method = pending.pop()
        if method not in reached:
            reached.add(method)
            pending += [members[attribute.attr] for attribute in method.own_attributes if attribute.attr in members]
            pending += _overridden_by(crew, method)
    return reached


def methods_called_by_crewai(crew: Crew) -> list[Member]:
    """The `@crew` methods, those that they gather, and those that YAML names."""
    members = crew.python_class.members
    methods = crew.python.decorated("crew")
    if methods:
        for decorator in ("agent", "task", "before_kickoff", "after_kickoff"):
            methods += crew.collected(decorator)
    if crew.release.has(changes.NAMES_ARE_LOOKED_UP):
        for name in (*crew.agents.names, *crew.tasks.names):
            member = members.get(name.scalar.value)
            if member is not None and member.decorator == name.name_key.decorator:
                methods.append(member)
    return methods


def _is_used_outside(crew: Crew, member: Member) -> bool:
    """Whether Python itself, or code that need not be traced to the class, may call a method."""
    if member.name.startswith("__") or member.may_be_decorated:
        return True
    own_uses = len(crew.python_class.own_attributes.get(member.name, []))
    all_uses = sum(len(document.variables.attributes.get(member.name, [])) for document in crew.python.documents)
    return all_uses > own_uses


def _overridden_by(crew: Crew, method: Member) -> list[Member]:
    """The methods of the same name in base classes, if a method may call them through `super()`."""
    if len(crew.python_class.lineage) == 1 or "super(" not in method.document.span(method.node).text:
        return []
    return [base.own_members[method.name] for base in crew.python_class.lineage if method.name in base.own_members]

"""The values of the calls that make LLLM's prompts and tools."""

from __future__ import annotations

import ast
import string

from agent_config_ls.model.python_imports import PythonName
from agent_config_ls.syntax.python import argument

from .values import Evaluate, Function, Prompt, TacticTool, Text, Tool, Value, as_text, text_of


def new_prompt(evaluate: Evaluate, definition: PythonName, call: ast.Call) -> Prompt:
    """The value of `Prompt(...)`."""
    prompt = _prompt_from_arguments(evaluate, definition, call)
    if call.args or not _may_pass(call, "path") or not _may_pass(call, "prompt"):
        prompt.problem = "needs `path=` and `prompt=`, both by keyword"
    _check_braces(prompt)
    return prompt


def extended_prompt(evaluate: Evaluate, definition: PythonName, call: ast.Call, parent: Prompt) -> Prompt:
    """The value of `parent.extend(...)`, which keeps the text and the tools that the call leaves out."""
    prompt = _prompt_from_arguments(evaluate, definition, call)
    if not _may_pass(call, "prompt"):
        prompt.text = parent.text
    if not _may_pass(call, "function_list"):
        prompt.tools = parent.tools
    _check_braces(prompt)
    return prompt


def declared_tool(evaluate: Evaluate, definition: PythonName, call: ast.Call) -> Tool:
    """The value of `Function(...)`."""
    name = as_text(evaluate(definition, argument(call, None, "name")))
    description = text_of(evaluate(definition, argument(call, None, "description")))
    # A callable can also be linked to it later.
    is_callable = _may_pass(call, "function") or "link_function" in definition.module.source.text
    return Tool(definition, text_of(name), description, is_callable, name)


def function_tool(evaluate: Evaluate, definition: PythonName, call: ast.Call, function: Value) -> Tool:
    """The tool that `@tool(...)` or `Function.from_callable(...)` makes of a function."""
    name_argument = as_text(evaluate(definition, argument(call, None, "name")))
    name = text_of(name_argument)
    if not _may_pass(call, "name") and isinstance(function, Function):
        name = getattr(function.definition.binding.value, "name", None)
    description = text_of(evaluate(definition, argument(call, 0, "description")))
    if not description:
        description = text_of(evaluate(definition, argument(call, None, "description")))
    if isinstance(function, Function):
        definition = function.definition
    return Tool(definition, name, description, name_argument=name_argument)


def tactic_tool(evaluate: Evaluate, method: PythonName, call: ast.Call) -> TacticTool:
    """The tool that `@tactictool(...)` makes of a method."""
    name = as_text(evaluate(method, argument(call, 0, "name")))
    description = text_of(evaluate(method, argument(call, None, "description")))
    return TacticTool(method, method.binding.name, text_of(name), description, _may_pass(call, "config"), name)


def without_call(decorator: ast.expr) -> ast.expr:
    """`tool` for both `@tool` and `@tool(...)`."""
    if isinstance(decorator, ast.Call):
        return decorator.func
    return decorator


def _prompt_from_arguments(evaluate: Evaluate, definition: PythonName, call: ast.Call) -> Prompt:
    path = as_text(evaluate(definition, argument(call, None, "path")))
    text = text_of(evaluate(definition, argument(call, None, "prompt")))
    prompt = Prompt(definition, path, text, tools=[])
    function_list = evaluate(definition, argument(call, None, "function_list"))
    if not isinstance(function_list, list):
        return prompt
    for item in function_list:
        if isinstance(item, Tool):
            prompt.tools.append(item)
        elif isinstance(item, Text):
            prompt.tools.append(item.value)
        elif isinstance(item, Function) and item.has_bare_tool_decorator:
            prompt.problem = "lists a `@tool` that has no parentheses"
    return prompt


def _check_braces(prompt: Prompt) -> None:
    """Record a problem if the prompt's text is no valid format string."""
    try:
        list(string.Formatter().parse(prompt.text or ""))
    except ValueError:
        prompt.problem = "has an unmatched brace, which must be doubled"


def _may_pass(call: ast.Call, keyword: str) -> bool:
    """Whether a call may give a keyword something other than `None`, as it may through `**`."""
    for passed in call.keywords:
        is_none = isinstance(passed.value, ast.Constant) and passed.value.value is None
        if passed.arg in (keyword, None) and not is_none:
            return True
    return False

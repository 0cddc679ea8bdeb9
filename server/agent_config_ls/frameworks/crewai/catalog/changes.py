"""The releases in which CrewAI's behaviour changed. Each name says what holds from that release on."""

from packaging.version import Version

MANAGER_IS_CHECKED = Version("0.30")
LEADING_SLASH_IS_REMOVED = Version("0.30")
CREW_IS_CHECKED = Version("0.41")
NAMES_ARE_LOOKED_UP = Version("0.51")
# Before, `config` was spread into the keyword arguments, so a key that was given twice raised.
KEYWORDS_BEAT_YAML = Version("0.55")
LLM_MAY_BE_A_MODEL_NAME = Version("0.60")
# Before, inherited `@agent` and `@task` methods joined the crew too.
ONLY_OWN_METHODS_JOIN = Version("0.74")
HOOKS_RUN = Version("0.83")
TOOLS_ARE_CHECKED = Version("0.85")
# It also gets placeholders. There and in `expected_output`, one that has no input is left as text.
OUTPUT_FILE_IS_CHECKED = Version("0.95")
# Before, a missing file raised, and a `Path` worked as well as a `str`.
MISSING_FILE_IS_EMPTY = Version("0.98")
INPUT_TYPES_ARE_CHECKED = Version("0.100.1")
# Before, text went through `str.format`.
OTHER_BRACES_ARE_TEXT = Version("0.114")
# Before, it had to name an `@agent` method.
FUNCTION_CALLING_LLM_IS_A_MODEL = Version("0.114")
MANAGER_CAN_BE_COPIED = Version("0.114")
AGENT_TOOLS_MAY_BE_NULL = Version("0.117")
TIME_LIMIT_IS_CHECKED = Version("0.117")
# Before, one of `system_template` and `prompt_template` called for both, and for `response_template`.
TEMPLATES_ARE_OPTIONAL = Version("0.118")
PLACEHOLDERS_TAKE_HYPHENS = Version("0.120.1")
# `@CrewBase` became a metaclass. A subclass is a crew of its own, a file that is no mapping counts as empty, only
# text is looked up in `tools` and `cache_handler`, and a name under `output_json` or `output_pydantic` fails.
CREW_BASE_IS_A_METACLASS = Version("1.0")
# Before, every model was called through LiteLLM.
NATIVE_CLIENTS = Version("1.0")
TASK_TOOLS_MAY_BE_NULL = Version("1.4")
SYSTEM_PROMPT_FLAG_IS_CHECKED = Version("1.4")
# Before, a `@before_kickoff` method got whatever was passed.
INPUTS_MUST_BE_A_MAPPING = Version("1.9")
# Before, looking up an `LLM` a second time merely found nothing.
MODELS_ARE_UNHASHABLE = Version("1.13")
OUTPUT_MODEL_NAMES_ARE_DROPPED = Version("1.14.3")
# An agent whose `max_iter` is below 1 ends in a RecursionError. This is the first release that was seen to.
NO_ITERATIONS_RECURSE = Version("1.15.30")
# In its previews. The first stable release with them is 1.15.0.
JSON_CREWS = Version("1.14.8")
DEFINITION_IS_READ = Version("1.15.1")
PLATFORM_TOOLS = Version("1.15.22")
# A JSON file may start with a byte order mark. 1.15.30 is the last release that was seen to fail on one.
BOM_IS_SKIPPED = Version("1.15.31")

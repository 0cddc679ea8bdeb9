"""The command, and small orxhestra specs, for the tests of the command line."""

import sys

COMMAND = [sys.executable, "-m", "agent_config_ls"]

CLEAN_SPEC = "main_agent: lead\nagents:\n  lead: {}\n"
SPEC_WITH_WARNING = CLEAN_SPEC + "colour: red\n"
SPEC_WITH_ERROR = "main_agent: laed\nagents:\n  lead: {}\n"

"""The JSON Schemas, installed as `agent_config_ls.schemas`."""

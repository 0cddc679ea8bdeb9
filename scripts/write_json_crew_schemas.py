"""Writes the schemas of a JSON crew and of its agent files. Usage: write_json_crew_schemas.py OUTPUT_FOLDER"""

import json
import sys
from pathlib import Path

from agent_config_ls.frameworks.crewai.catalog.constants import ClassName
from agent_config_ls.frameworks.crewai.catalog.release import release_for
from agent_config_ls.frameworks.crewai.json_crews.catalog.schemas import block_schema

FILES: dict[ClassName, str] = {"Crew": "`crew.jsonc`", "Agent": "A file under `agents/`"}
DIFFERENCES = (
    "It also takes numbers and booleans written as text, and the fields of a class that `type` refers to. "
    "It refuses a `$schema` key, so name this schema in your editor's settings."
)

if __name__ == "__main__":
    release = release_for(None)
    for class_name, files in FILES.items():
        description = f"{files} of a JSON crew, as CrewAI {release.version} reads it. {DIFFERENCES}"
        header = {"$schema": "http://json-schema.org/draft-07/schema#", "description": description}
        text = json.dumps(header | block_schema(class_name, release).raw, indent=2)
        path = Path(sys.argv[1]) / f"crewai-json-{class_name.lower()}.schema.json"
        path.write_text(text + "\n", encoding="utf-8", newline="\n")

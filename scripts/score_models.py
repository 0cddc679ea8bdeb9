"""Print the models that our index has and an older one lacks, if the older one would have called them misspelt.

Make the older index with `sync_models.py --index`.
"""

import argparse
from pathlib import Path

from agent_config_ls.model.llms.catalogue import Catalogue
from agent_config_ls.model.llms.index import read_index, shipped_index
from agent_config_ls.model.llms.misspellings import intended_name
from agent_config_ls.model.llms.naming import LITELLM_NAMING


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path, help="the folder of an index of older releases")
    older = Catalogue(read_index(parser.parse_args().index))

    added = [name for name in _checked_names() if not older.lists(LITELLM_NAMING, name)]
    misspelt = 0
    for name in added:
        intended = intended_name(older, LITELLM_NAMING, name)
        if intended is not None:
            misspelt += 1
            print(f"{name} is taken for {intended}")
    print(f"{misspelt} of the {len(added)} models added after LiteLLM {older.release} are called misspelt.")


def _checked_names() -> list[str]:
    """Each chat model in its usual spelling, except those of local providers and deployments, which always pass."""
    names = []
    for provider, rows in shipped_index().providers.items():
        names += [LITELLM_NAMING.spellings(provider, name)[0] for name, row in rows.items() if row is not None]
    return [name for name in names if not LITELLM_NAMING.is_own_name(name)]


if __name__ == "__main__":
    main()

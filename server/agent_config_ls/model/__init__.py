"""What every framework shares: files, caches, schemas, merging, symbols and findings."""

"""The findings for configs and manifests. `rules.toml` documents each rule."""

"""Files past each limit: the name of the file, a maker of its text, and words of the finding."""

_LAUGHS = "a0: &a0 [x, x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12))
_TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))
_CONFIG = ".ll/ll-config.json"

OVERSIZED = {
    "size": ("orx.yaml", lambda: "# padding\n" * 1_000_000, "larger than"),
    "values": ("orx.yaml", lambda: "a: [" + "1," * 900_000 + "]\n", "more than 200,000"),
    "values, for the slow parser": ("orx.yaml", lambda: "a: [b:c, " + "1," * 900_000 + "]\n", "more than 200,000"),
    "flow nesting": ("orx.yaml", lambda: "a: " + "[" * 100_000, "nested"),
    "block nesting": ("orx.yaml", lambda: "".join(" " * n + "a:\n" for n in range(1500)), "nested"),
    "nesting through aliases": ("orx.yaml", lambda: _TOWER, "nested"),
    "billions of values": ("orx.yaml", lambda: _LAUGHS, "aliases expand"),
    "anchor in itself": ("orx.yaml", lambda: "agents: &a\n  b:\n    <<: *a\n", "holds itself"),
    "JSON nesting": (_CONFIG, lambda: "[" * 100_000, "nested"),
    "JSON values": (_CONFIG, lambda: "[" + "1," * 900_000 + "1]", "more than 200,000"),
    "TOML nesting": ("lllm.toml", lambda: "a = " + "[" * 50_000 + "]" * 50_000, "nested"),
    "TOML dotted nesting": ("lllm.toml", lambda: "a" + ".a" * 50_000 + " = 1\n", "nested"),
}

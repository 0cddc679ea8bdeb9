"""The scope of the names in `proxy.activate_proxies`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code

from ..catalog import BUNDLED_PROXIES
from ..python.discovery import Resource
from ..python.values import Class, text_of
from ..resolve.resources import ResourceIndex
from .key_moves import url_after_move
from .key_names import key_name_reference
from .resources import resource_symbol


class ActiveProxyScope(Scope):
    """The proxies of all packages. LLLM matches them by key, by full URL or by the decorator's `path`."""

    kind = "proxy"
    rule = "unknown-proxy"
    severity = WARNING
    consequence = "LLLM skips it without a warning."

    def __init__(self, resources: ResourceIndex) -> None:
        self.resources = resources

    def find(self, name: str) -> Symbol | None:
        proxy = self._find_proxy(name)
        if proxy is None:
            return None
        return resource_symbol(self.resources, proxy, name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for proxy in self.resources.all_in("proxies"):
            yield resource_symbol(self.resources, proxy, proxy.key)

    def may_exist(self, name: str) -> bool:
        if name in BUNDLED_PROXIES and self.resources.python_mentioning("proxies.builtin"):
            return True
        key = name.rpartition(":")[2]
        for registry in self.resources.registries:
            for package_name in registry.packages_by_name:
                if self.resources.may_exist(f"{package_name}.proxies:{key}", "proxies"):
                    return True
        return False

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        key = name.rpartition(":")[2]
        if key != name and self.find(key):
            return self.make_finding(reference, f"{code(name)} matches no proxy: use its key or its full URL.", key)
        if name in BUNDLED_PROXIES:
            problem = f"The built-in proxy {code(name)} exists only after `load_builtin_proxies()`."
            return self.make_finding(reference, problem)
        return super().unresolved_finding(reference)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        proxy = self._find_proxy(reference.name)
        if proxy is None or reference.name == _decorator_path(proxy):
            return None
        url = url_after_move(self.resources, self.resources.full_url(proxy), "proxies", moved)
        if url is None or url == self.resources.full_url(proxy):
            return None
        return url if ":" in reference.name else url.partition(":")[2]

    def renamed_part(self, reference: Reference) -> Reference:
        proxy = self._find_proxy(reference.name)
        if proxy is None:
            return reference
        return key_name_reference(self.resources, proxy, reference, reference.name)

    def _find_proxy(self, name: str) -> Resource | None:
        if ":" in name:
            return self.resources.find(name, "proxies")
        for proxy in self.resources.all_in("proxies"):
            if name in (proxy.key, _decorator_path(proxy)):
                return proxy
        return None


def _decorator_path(proxy: Resource) -> str | None:
    """The `path` that `@ProxyRegistrator` gives a proxy, or None if it has none that can be told."""
    if isinstance(proxy.value, Class):
        return text_of(proxy.value.attribute("_proxy_path"))
    return None

#!/usr/bin/env python3
"""Checks that imports point one way: no two modules of one folder need each other, however indirectly.

Usage: imports.py SOURCE_FOLDER
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]


def leaves(tree: str) -> Iterator[Module]:
    """Each path that a `use` tree names."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in re.findall(r"[{},]|\w+", re.sub(r"\bas \w+", "", tree)) + [","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in "},":
            path += (token,)
            continue
        elif path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = ()


def imports(module: Module, source: str) -> Iterator[tuple[bool, Module]]:
    """Whether each import is passed on, and its path from the crate's root."""
    for public, tree in re.findall(r"^(pub(?:\(\w+\))? )?use ([^;]+);", source, re.MULTILINE):
        for path in leaves(tree):
            base = () if path[0] == "crate" else module
            while path and path[0] in ("crate", "self", "super"):
                base, path = base[:-1] if path[0] == "super" else base, path[1:]
            yield bool(public), base + path


def main(root: Path) -> None:
    sources: dict[Module, str] = {}
    for file in root.rglob("*.rs"):
        parts = file.relative_to(root).with_suffix("").parts
        if not any(part.endswith("tests") for part in parts):
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            sources[module] = file.read_text().partition("#[cfg(test)]\nmod tests {")[0]
    found = {module: list(imports(module, source)) for module, source in sources.items()}
    # A name that a folder takes from one of its files stands for that file.
    aliases = {
        (*module, path[-1]): path
        for module, paths in found.items()
        for _, path in paths
        if path[: len(module) + 1] in sources and len(path) > len(module) + 1
        if path[: len(module)] == module
    }

    needs: dict[Module, set[Module]] = defaultdict(set)
    for module, paths in found.items():
        for _, path in paths:
            for length in range(1, len(path) + 1):
                path = aliases.get(path[:length], path[:length]) + path[length:]
            fork = next((i for i, (a, b) in enumerate(zip(module, path)) if a != b), None)
            if fork is not None and path[: fork + 1] in sources:
                needs[module[: fork + 1]].add(path[: fork + 1])
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as cycle:
        sys.exit("import cycle: " + " <- ".join("::".join(module) for module in cycle.args[1]))
    print(f"ok: no cycle among {sum(map(len, needs.values()))} imports")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

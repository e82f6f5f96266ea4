"""Measures each figure beside its baseline, and prints a Markdown table."""

import argparse
import platform
import sys
from importlib import import_module

from .table import machine, markdown

# By module, so that the unit's rows import none of the hub's libraries.
MODULES = {
    "unit": ("press", "unit-long-game", "idle", "start-up"),
    "tournament": ("pairing", "standings"),
    "pods": ("pods",),
    "teams": ("teams",),
    "league": ("league",),
    "club": ("season", "long-history", "large-pages"),
    "history": ("years",),
    "hub": (
        "hub-long-game",
        "sync",
        "sync-slow-disk",
        "sync-while-pairing",
        "sync-while-reporting",
    ),
    "network": ("proxy", "hub-start-up"),
}
EVERY = [name for names in MODULES.values() for name in names]


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    choices = "; ".join(f"{module} ({', '.join(names)})" for module, names in MODULES.items())
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all by default: {choices}")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to see that it runs")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in (*MODULES, *EVERY):
            parser.error(f"there is no benchmark {name!r}. Choose from: {choices}")
    if platform.system() != "Linux":
        parser.error("the benchmarks read /proc, so they need Linux")

    rows = []
    for module, names in MODULES.items():
        for name in names:
            if not arguments.names or {module, name} & set(arguments.names):
                print(f"Measuring {name}...", file=sys.stderr, flush=True)
                measure = getattr(import_module(f".{module}", __package__), name.replace("-", "_"))
                rows += measure(arguments.quick)
    print(f"{machine()}\n\n{markdown(rows, judged=not arguments.quick)}")


if __name__ == "__main__":
    main()

"""Flips one bit for each of a range of seeds: `python -m tools.bit_drill 1 1000 --jobs 2`."""

import argparse
import logging
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tools.drill.flips import Outcome, flip


def run(seed: int) -> Outcome:
    logging.disable()  # the hub and the units tell of each damage that they find
    try:
        return flip(seed)
    except Exception:
        return Outcome("stopped", [traceback.format_exc()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int, nargs="?")
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    seeds = range(asked.first, (asked.last or asked.first) + 1)
    failed, totals = 0, Counter[str]()
    with ProcessPoolExecutor(asked.jobs) as pool:
        for seed, (what, failures) in zip(seeds, pool.map(run, seeds), strict=True):
            failed += bool(failures)
            totals[what] += 1
            for failure in failures[:5]:
                print(f"seed {seed}, {what}: {failure}", flush=True)
    for what, count in sorted(totals.items()):
        print(f"{count:>6,} {what}")
    print(f"Seeds {seeds[0]} to {seeds[-1]}: {failed} failed.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()

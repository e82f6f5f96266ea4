"""Runs the fault drill over a range of seeds: `python -m tools.fault_drill 1 1000 --jobs 2`.

Every third seed plays a league, and every eleventh has teams, unless `--only` says otherwise.
"""

import argparse
import logging
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tools.drill import Findings, drill, league_drill

_LEAGUE_EVERY, _TEAMS_EVERY = 3, 11  # which share no factor with the number of games, or of kits


def run(seed: int, players: int, rounds: int, only: str | None) -> Findings:
    is_league = only == "leagues" if only else seed % _LEAGUE_EVERY == 0
    has_teams = only == "teams" if only else seed % _TEAMS_EVERY == 0
    play = league_drill if is_league else partial(drill, teams=has_teams)
    logging.disable(logging.WARNING)  # units say so each time that they take a new id
    try:
        return play(seed, players, rounds)
    except Exception:
        return Findings([traceback.format_exc()], 0, Counter(), Counter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int, nargs="?")
    parser.add_argument("--players", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=("leagues", "rounds", "teams"))
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    seeds = range(asked.first, (asked.last or asked.first) + 1)
    failed, totals = 0, Counter[str]()
    with ProcessPoolExecutor(asked.jobs) as pool:
        one = partial(run, players=asked.players, rounds=asked.rounds, only=asked.only)
        found = pool.map(one, seeds)
        for done, (seed, findings) in enumerate(zip(seeds, found, strict=True), 1):
            failed += bool(findings.failures)
            totals += Counter(entries=findings.entries) + findings.results + findings.faults
            for failure in findings.failures[:5]:
                print(f"seed {seed}: {failure}", flush=True)
            if done % 50 == 0:
                print(f"{done} seeds, {failed} failed", flush=True)
    for name, count in totals.most_common():
        print(f"{count:>10,} {name}")
    print(f"Seeds {seeds[0]} to {seeds[-1]}: {failed} failed.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()

"""Checks that every release's data opens, and that the latest one's programs and units work."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from . import finished_events, groups, members, programs, stored_data
from .version import PROJECT, Broken, Version

RELEASES = ("31846b6", "99bdf45")  # the latest is last
Check = Callable[[Version, Version, Path], None]
OF_EVERY_RELEASE: list[Check] = [
    stored_data.a_stopped_event_plays_on,
    finished_events.finished_events_rank_the_same,
    members.members_seasons_and_cards_go_on,
    stored_data.card_settings_read_the_same,
]
OF_THE_LATEST: list[Check] = [
    programs.names_and_flags_remain,
    programs.rulesets_play_the_same,
    programs.routes_remain,
    programs.released_units_play_on_todays_hub,
    stored_data.a_released_unit_plays_beside_tables_units,
    groups.released_units_play_in_teams_and_drafts,
]


def _holds(check: Check, release: Version, scratch: Path) -> bool:
    title = check.__name__.replace("_", " ").replace("todays", "today's")
    try:
        check(release, Version(PROJECT), Path(mkdtemp(dir=scratch)))
    except Broken as broken:
        print(f"BROKEN  {title}: {broken}")
        return False
    print(f"holds   {title}")
    return True


def main() -> None:
    passed: list[bool] = []
    for commit in RELEASES:
        print(f"Against {commit}:")
        checks = OF_EVERY_RELEASE + OF_THE_LATEST if commit == RELEASES[-1] else OF_EVERY_RELEASE
        with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
            release = Version.unpack(commit, Path(folder) / "release")
            jobs = [pool.submit(_holds, check, release, Path(folder)) for check in checks]
            passed += [job.result() for job in jobs]
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()

"""Works the teams' standings out afresh from an event's file, with none of the hub's own code.

It knows only what bots do: they play every board, and nobody drops or forfeits.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tanteo_rules import Json
from tanteo_rules.core.ruleset import TournamentRules

_OUTCOMES = ("wins", "draws", "losses")


def misranked_teams(file: Json, rows: Sequence[Json], rules: TournamentRules) -> list[str]:
    """Those that are missing from `rows`, or whose record, points or place there is wrong."""
    team_of = {player["id"]: player["team"] for player in file["players"]}
    records: dict[str, Counter[str]] = {team: Counter() for team in team_of.values()}
    reached: Counter[str] = Counter()  # in the cut: one for each match, and one more for a win
    for round in file["rounds"]:
        for team, outcome in _outcomes(round, team_of):
            if not round.get("cut"):
                records[team][outcome] += 1
            elif outcome == "wins" or team in round.get("team_winners", ()):
                reached[team] += 2
            else:
                reached[team] += 1
    wrong = records.keys() - {row["team"] for row in rows}
    above = None
    for row in rows:
        team = row["team"]
        wins, draws, losses = record = [records[team][outcome] for outcome in _OUTCOMES]
        points = wins * rules.win + draws * rules.draw + losses * rules.loss
        merit = reached[team], points
        is_out_of_place = above is not None and merit > above
        if is_out_of_place or [*record, points] != [row[key] for key in (*_OUTCOMES, "points")]:
            wrong.add(team)
        above = merit
    return sorted(wrong)


def _outcomes(round: Json, team_of: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each team that is in the round, with what its match adds to."""
    boards: dict[str, int] = defaultdict(int)
    rival: dict[str, str] = {}
    for table in round["tables"]:
        first = team_of[table["a"]]
        if table["b"] is None:
            boards[first] += 1
            continue
        second = team_of[table["b"]]
        rival[first], rival[second] = second, first
        if winner := _winner(table):
            boards[team_of[table[winner]]] += 1
    for team in {*boards, *rival}:
        against = boards[rival[team]] if team in rival else 0
        if boards[team] == against:
            yield team, "draws"
        else:
            yield team, "wins" if boards[team] > against else "losses"


def _winner(table: Json) -> str | None:
    first, second = table["score"]
    if first == second:
        return table.get("winner")
    return "a" if first > second else "b"

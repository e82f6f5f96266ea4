"""The screens of a team event and of a draft."""

from tests.device.screens.stage import from_menu

TEAMS = ["Los Lobos", "Osas del Norte"]
_OURS = ["Íñigo", "Zoë Diallo", "Amir", "Lucía", "Kofi", "Jürgen Weiß", "Noor", "Tomás"]
_THEIRS = ["Mei", "Ola Berg", "Aiko Sato", "Björn", "Carmen", "Dev", "Eva", "Femi"]
_POD = {"pod": 2, "seat": 5, "between": ["Lucía Ortega", "Jürgen Weiß"]}
_IN_AN_EVENT = {"player": "Íñigo Muñoz", "status": "waiting", "event": "Liga", "event_id": "e"}


def team_match(*scores, done=0, **more):
    """As the hub sends it. The last `done` boards have ended."""
    boards = []
    for index, (ours, theirs) in enumerate(scores):
        has_ended = index >= len(scores) - done
        won_by = int(theirs > ours) if has_ended and ours != theirs else None
        board = {"table": 5 + index, "players": [_OURS[index], _THEIRS[index]]}
        boards.append({**board, "score": [ours, theirs], "done": has_ended, "won_by": won_by})
    winners = [board["won_by"] for board in boards]
    won = [winners.count(0), winners.count(1)]
    is_over = done == len(scores)
    return {
        "teams": TEAMS,
        "won": won,
        "totals": [sum(side) for side in zip(*scores, strict=True)],
        "done": is_over,
        "won_by": int(won[1] > won[0]) if is_over and won[0] != won[1] else None,
        "awaits_winner": False,
        "boards": boards,
        **more,
    }


def _at_a_board(stage, unit):
    stage.seat("magic", team=TEAMS[0], team_match=team_match((0, 0), (1, 1), (1, 0)))
    stage.play("ok", "down", 4)
    stage.hear(team_match=team_match((0, 0), (1, 1), (2, 0), done=1))
    yield "team-notice"
    stage.play("menu")
    yield "team-menu"
    unit.link.connected = False
    yield "team-menu-offline"
    stage.play("right")
    yield "team-boards"
    stage.hear(team_match=team_match((1, 0), (0, 2), (1, 1), (2, 0), done=3))
    unit.link.connected = False
    yield "team-four-offline"
    stage.play("back", "back")
    unit.act({"do": "report", "score": [2, 1]})
    stage.hear(team_match=team_match((2, 1), (1, 1), (2, 0), done=1))
    stage.play(7)
    yield "team-sent"
    result = {"score": [2, 1], "drawn": 0, "forfeit": None}
    stage.hear(status="agreed", result=result, outlook="table")
    stage.hear(team_match=team_match((2, 1), (1, 2), (2, 0), done=3))
    stage.hear(team_rank={"rank": 2, "teams": 8, "points": 6})
    yield "team-agreed"
    level = team_match((2, 1), (1, 2), (1, 1), done=3, awaits_winner=True)
    stage.hear(team_match=level, team_rank=None)
    yield "team-level"


def _eight_boards(stage, unit):
    scores = (12, 9), (45, 38), (7, 21), (60, 60), (0, 5), (71, 71), (100, 88), (64, 100)
    stage.both("plain-vp", team=TEAMS[0], team_match=team_match(*scores, done=2))
    stage.play("ok", 4)
    stage.hear(team_match=team_match(*scores, done=3))
    yield "team-two-notice"
    from_menu(unit, "boards")
    yield "team-eight"
    stage.play("down", "down")
    yield "team-eight-names"
    stage.play("back", "back")
    stage.hear(status="agreed", result={"score": [12, 9], "drawn": 0, "forfeit": None})
    stage.play(7)
    yield "team-two-agreed"


def _without_a_board(stage, unit):
    stage.hear(**_IN_AN_EVENT, team=TEAMS[0])
    yield "team-waiting"
    stage.play("right")
    yield "team-no-match"
    stage.play("ok")
    stage.hear(named_clock={"name": "Briefing", "remaining_s": 300, "running": False})
    yield "team-clock"
    match = team_match((0, 0), (1, 1), (2, 0), done=1)
    stage.hear(named_clock=None, round=1, reserve=True, team_match=match)
    yield "team-reserve"
    stage.hear(team_match=team_match((0, 2), (1, 2), (2, 0), done=3), outlook="none_planned")
    stage.hear(team_rank={"rank": 5, "teams": 8, "points": 3})
    yield "team-between"
    bye = team_match((2, 0), (2, 0), done=2, teams=TEAMS[:1])
    stage.hear(reserve=False, status="bye", outlook="table", team_match=bye, team_rank=None)
    yield "team-bye"
    final = {"event": "Liga", "player": "Íñigo Muñoz", "rank": 7, "players": 24, "points": 6}
    team = {"team": TEAMS[0], "team_rank": {"rank": 2, "teams": 8, "points": 9}}
    stage.view = {"code": "K7QM", "status": "unclaimed"}
    stage.hear(final={**final, **team})
    yield "team-final"


def _drafting(stage, unit):
    name = {"en": "Deck building", "es": "Construir el mazo"}[unit.language]
    stage.hear(**_IN_AN_EVENT, pod=_POD)
    yield "draft-seat"
    stage.hear(named_clock={"name": name, "remaining_s": 1450, "running": True})
    yield "draft-clock"
    stage.hear(named_clock={"name": name, "remaining_s": 0, "running": True})
    stage.play(4)
    yield "draft-time"
    stage.play("ok")
    stage.hear(pod={"pod": 12, "seat": 64, "between": ["Mei Chen"] * 2})
    yield "draft-of-two"
    stage.hear(pod=None, named_clock={"name": name * 3, "remaining_s": 86400, "running": False})
    yield "named-clock"
    stage.hear(player=None, on_table=5)
    yield "named-clock-table"


TEAMS_ACTS = _at_a_board, _eight_boards, _without_a_board, _drafting

"""A team event and a draft at each stage of a day, with awkward names."""

from tests.support import tour

TEAMS = [
    "Los Dragones Incombustibles de la Montaña Carmesí",
    "<b>Lobos</b> a/b & c",
    "=1+1",
    "نسور الصحراء",
    "Wolfeschlegelsteinhausenbergerdorff 🎲",
]
WON, LOST, DRAWN = [2, 0], [1, 2], [1, 1]


def _made(api, ruleset, players, settings):
    file = {"name": tour.NAME, "ruleset": ruleset, "seed": 1, "players": players}
    return "/events/" + api.ok("POST", "/events", {**file, "settings": settings})["id"]


def entered(api, ruleset="magic", **settings):
    """Five trios. The first has a reserve, and the last is one short."""
    teams = [team for team in TEAMS for _ in range(3)]
    teams[-1] = TEAMS[0]
    players = [{**player, "team": team} for player, team in zip(tour.field(15), teams, strict=True)]
    return _made(api, ruleset, players, {"team_size": 3, "sign_up": True, **settings})


def play(api, event, number, scores=(WON, LOST, WON), tables=None):
    """Starts a round. Its tables, or the first so many, get these scores in turn."""
    boards = [table for table in api.start(event, number)["tables"] if table["b"]]
    for at, table in enumerate(boards[:tables]):
        result = {"score": scores[at % len(scores)]}
        api.ok("PUT", f"{event}/rounds/{number}/tables/{table['table']}/result", result)


def in_play(api, ruleset="magic", **settings):
    """Round 2, in which one table has a result and one a forfeit."""
    event = entered(api, ruleset, **settings)
    play(api, event, 1)
    play(api, event, 2, tables=1)
    api.ok("PUT", f"{event}/rounds/2/tables/2/result", {"forfeit": "a"})
    return event


def in_cut(api):
    """Both semi-finals have ended level, and the first has had its winner named."""
    event = entered(api)
    play(api, event, 1)
    api.ok("POST", f"{event}/players", {"name": "Late", "team": TEAMS[-1]})
    api.ok("POST", f"{event}/cut", {"size": 4})
    play(api, event, 2, (WON, LOST, DRAWN))
    file = api.ok("GET", event)
    named = next(it for it in file["players"] if it["id"] == file["rounds"][1]["tables"][0]["b"])
    api.ok("PUT", f"{event}/rounds/2/team-winners", {"team": named["team"]})
    return event


def seated(api, count=17):
    event = _made(api, "magic", tour.field(count), {"draft_pod": 8, "sign_up": True})
    api.ok("POST", f"{event}/pods")
    return event


def draft_in_play(api, count=17):
    """Round 2, in which one table has a result."""
    event = seated(api, count)
    play(api, event, 1)
    play(api, event, 2, tables=1)
    return event

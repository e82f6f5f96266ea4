"""Events at each stage of a day, and the address of every page."""

from pathlib import Path

from tanteo_hub.service.commands.people.links import member_tokens
from tanteo_hub.service.commands.people.players import change_player
from tanteo_hub.service.commands.seasons import create_season, put_in_season
from tests.support.phones import id_of, own_page

SURVEY = Path(__file__).with_name("survey.js").read_text()
NOT_PAGES = ("/api/", "/static/", "/export/", "/backups/", "/panel", "/suggestions")
NOT_PAGES += ("/foresight", "/results.html", "/service-worker.js")
NAME = "Liga de otoño de la Asociación Dados del Sur"
LONG = [
    "María de los Ángeles Fernández-Villaverde y Quiñones",
    "Wolfeschlegelsteinhausenbergerdorff",
]
FACTIONS = [None, "Dragones de la Montaña Carmesí", "Ice"]
NAMED_WINNER = {"score": [1, 1], "winner": "b"}


def field(count):
    names = [*LONG, "Mei Lin", "Mei Lin", *(f"Player {n}" for n in range(5, count + 1))]
    return [
        {"id": f"p{n}", "name": name, "club": "Dados Sur", "member": f"m{n}"}
        | {"faction": FACTIONS[n % 3]}
        for n, name in enumerate(names, 1)
    ]


def entered(api, ruleset, count):
    players = [{**player, "checked_in": True} for player in field(count)]
    settings = {"check_in": True, "sign_up": True}
    file = {"name": NAME, "ruleset": ruleset, "seed": 1, "players": players, "settings": settings}
    return "/events/" + api.ok("POST", "/events", file)["id"]


def _play(api, event, table, **actions):
    """Both seats get a unit, and then each does its actions."""
    units = {side: api.give(event, table[side], f"{id_of(event)}-{table[side]}") for side in "ab"}
    for side, own in actions.items():
        ticket = api.sync(units[side])[1]["view"]["ticket"]
        entries = [{"seq": n, "ticket": ticket, "action": a} for n, a in enumerate(own, 1)]
        api.sync(units[side], entries=entries)


def in_play(api, ruleset, count=13):
    """Round 1, with an announcement. Its tables have a dispute, a call for a judge, a result,
    a change asked, a named winner and a double forfeit."""
    event = entered(api, ruleset, count)
    tables = api.start(event)["tables"]
    won, lost = ({"do": "report", "score": score} for score in ([2, 0], [0, 2]))
    _play(api, event, tables[0], a=[won], b=[won])
    _play(api, event, tables[1], a=[{"do": "call_judge"}])
    _play(api, event, tables[3], a=[won], b=[lost, {"do": "undo"}, won])
    for table, result in {3: {"score": [2, 1]}, 5: NAMED_WINNER, 6: {"forfeit": "both"}}.items():
        api.ok("PUT", f"{event}/rounds/1/tables/{table}/result", result)
    api.ok("PUT", f"{event}/announcement", {"text": "Lunch is at two"})
    return event


def in_cut(api, count=9, size=4):
    """The cut's first round has started."""
    event = entered(api, "crystal-force", count)
    for table in api.start(event)["tables"]:
        if table["b"]:
            api.ok("PUT", f"{event}/rounds/1/tables/{table['table']}/result", {"score": [2, 1]})
    api.ok("POST", f"{event}/cut", {"size": size})
    api.start(event, 2)
    return event


def finished(api):
    """One semi-final had a named winner, and the final was forfeited."""
    event = in_cut(api, 4)
    api.ok("PUT", f"{event}/rounds/2/tables/1/result", NAMED_WINNER)
    api.ok("PUT", f"{event}/rounds/2/tables/2/result", {"score": [2, 0]})
    api.start(event, 3)
    api.ok("PUT", f"{event}/rounds/3/tables/1/result", {"forfeit": "a"})
    api.ok("POST", f"{event}/finish")
    return event


def addresses(server, event, only_its_own=False):
    """From the hub's own routes, so that no new page can be left out.

    `only_its_own` leaves out those that are the same whatever the event is.
    """
    token = own_page(server, event, "p1").removeprefix("/p/")
    call = server.writer.call
    call(change_player, id_of(event), "p1", {"member": "m1"})
    season = call(create_season, f"{NAME} {id_of(event)}").id
    call(put_in_season, [id_of(event)], season)
    values = {"id": id_of(event), "token": token, "number": 1, "table": 1, "season": season}
    queries = {
        "edit": "?player=p1",
        "matches": "?player=p1",
        "player": f"?event={id_of(event)}&player=p1",
        "record": "?member=m1",
        "restore": f"?backup={_a_backup(server)}",
    }
    for rule in server.app.url_map.iter_rules():
        if only_its_own and not rule.arguments:
            continue
        if "GET" in rule.methods and not any(part in rule.rule for part in NOT_PAGES):
            card = {"token": call(member_tokens)["m1"]} if rule.rule.startswith("/m/") else {}
            path = rule.build({name: (values | card)[name] for name in rule.arguments})[1]
            yield path + queries.get(path.rpartition("/")[2], "")


def _a_backup(server):
    hub = server.app.extensions["tanteo"]
    hub.backup_scheduler.back_up()
    return hub.keeper.sources()[0].key

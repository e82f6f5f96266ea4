"""Team events and drafts, as files."""

from string import ascii_uppercase


def team_file(teams=4, size=3, ruleset="magic", players=None, **settings):
    """Teams A, B and so on, whose players are A1, A2... `players` gives some another number."""
    entries = [
        {"id": f"{team}{board}", "name": f"Player {team}{board}", "team": team}
        for team in ascii_uppercase[:teams]
        for board in range(1, (players or {}).get(team, size) + 1)
    ]
    settings = {"team_size": size, **settings}
    return {
        "name": "Trios",
        "ruleset": ruleset,
        "seed": 1,
        "players": entries,
        "settings": settings,
    }


def draft_file(players=17, pod=8, seed=1, **settings):
    entries = [{"id": f"p{n}", "name": f"Player {n}"} for n in range(1, players + 1)]
    settings = {"draft_pod": pod, **settings}
    return {
        "name": "Draft",
        "ruleset": "magic",
        "seed": seed,
        "players": entries,
        "settings": settings,
    }


def by_teams(tables):
    """The tables of a round in JSON, by the two teams that meet at them. Byes are left out."""
    matches = {}
    for table in tables:
        if table["b"]:
            matches.setdefault((table["a"][0], table["b"][0]), []).append(table)
    return matches

"""The organiser's part in a simulated event, played through the HTTP API."""

from typing import Any

from tanteo_device.http import HubClient
from tanteo_rules import Json

from ..problems import Problem

_FIRST = "Íñigo Mei Ola Zoë Amir Lucía Kofi Jürgen Noor Tomás Aiko Björn Carmen Dev Eva Femi"
_LAST = (
    "Muñoz Chen Berg Diallo Haddad Ortega Novák Weiß Rossi Álvarez Sato Lind Peña Rao Kaya Obi Cruz"
)
_TEAMS = "Lobos Ravens Linces Otters Halcones Badgers Toros Herons"


def made_up_players(count: int) -> list[dict[str, str]]:
    first, last = _FIRST.split(), _LAST.split()
    different = len(first) * len(last)
    return [
        {
            "id": f"p{n + 1}",
            "name": f"{first[n % len(first)]} {last[n % len(last)]}"
            + (f" {n // different + 1}" if n >= different else ""),
        }
        for n in range(count)
    ]


def in_teams(players: list[dict[str, str]], teams: int) -> list[dict[str, str]]:
    """Dealt out in turn, so that no team has more than one player more than another."""
    words = _TEAMS.split()
    names = words[:teams] + [
        f"{words[n % len(words)]} {n // len(words) + 1}" for n in range(len(words), teams)
    ]
    return [{**player, "team": names[n % teams]} for n, player in enumerate(players)]


class Organiser:
    def __init__(self, url: str, key: str) -> None:
        try:
            self._hub = HubClient(url)
        except ValueError as error:
            raise Problem("bad_address", "is not valid (%(cause)s)", cause=error).at(
                "--hub"
            ) from None
        self._key = key
        self.event_id = ""

    def call(self, method: str, path: str, body: object = None) -> Any:
        """`path` is below the event, once there is one."""
        prefix = f"/api/v1/events/{self.event_id}".rstrip("/")
        try:
            status, answer = self._hub.call(method, prefix + path, body, self._key)
        except OSError as error:
            raise Problem("no_hub", "The hub cannot be reached: %(cause)s", cause=error) from None
        if status >= 400:
            cause = answer.get("message") if isinstance(answer, dict) else status
            raise Problem("hub_refused", "The hub refused: %(cause)s", cause=cause)
        return answer

    def make_event(
        self, name: str, ruleset: object, players: int, seed: int, settings: Json | None = None
    ) -> None:
        entered = made_up_players(players)
        if settings and (size := settings.get("team_size")):
            entered = in_teams(entered, players // size)
        event = {"name": name, "ruleset": ruleset, "seed": seed, "players": entered}
        if settings:
            event["settings"] = settings
        self.event_id = self.call("POST", "", {"format": 1, **event})["id"]

    def hand_out(self, player: str, code: str) -> None:
        self.call("PUT", f"/players/{player}/unit", {"code": code})

    def start_round(self, number: int) -> None:
        self.call("POST", "/rounds", {"number": number})
        self.call("POST", f"/rounds/{number}/start")

    def name_winners(self) -> int:
        """Give each level match of the cut to the team with the higher total. Returns how many."""
        live = self.call("GET", "/live")
        level = [match for match in live.get("team_matches", ()) if match["awaits_winner"]]
        for match in level:
            first, second = match["totals"]
            team = match["teams"][0 if first >= second else 1]
            self.call("PUT", f"/rounds/{live['round']}/team-winners", {"team": team})
        return len(level)

    def is_at_the_final(self) -> bool:
        live = self.call("GET", "/live")
        return len(live.get("team_matches") or [*live["tables"], *live["byes"]]) == 1

    def close(self) -> None:
        self._hub.close()

"""What is to be simulated."""

from typing import NamedTuple

from tanteo_rules import Json, Ruleset

from ..tournament.formats.pod_field import table_sizes


class Plan(NamedTuple):
    ruleset: Ruleset
    players: int
    rounds: int  # a league has as many matches as these would
    seed: int = 1
    link: str = "http"
    faults: bool = False
    units: str = "player"  # or "table": who has one each
    league: bool = False
    team_size: int | None = None  # the players who are left over are reserves
    draft_pod: int | None = None
    cut: int | None = None  # its size

    @property
    def mistake(self) -> str:
        """Why the command's options cannot be played, if they cannot."""
        kinds = {"--teams": self.team_size, "--draft": self.draft_pod, "--league": self.league}
        chosen = [option for option, value in kinds.items() if value]
        if len(chosen) > 1:
            return f"{chosen[0]} and {chosen[1]} cannot be used together. Choose one."
        if self.ruleset.has_larger_tables and (self.team_size or self.draft_pod):
            return f"{chosen[0]} is for games of two seats, and {self.ruleset.id} has more."
        if self.team_size and self.entrants < 2:
            return f"Two teams of {self.team_size} need --players {2 * self.team_size} or more."
        return "" if self.cut is None else self._mistake_in_cut(self.cut)

    def _mistake_in_cut(self, size: int) -> str:
        sizes = self.ruleset.tournament.cut_sizes
        if self.league:
            return "--cut follows rounds, so it cannot be used with --league."
        if size not in sizes:
            return f"--cut must be one of: {', '.join(map(str, sizes))}."
        if size > self.entrants:
            who = "teams" if self.team_size else "players"
            return f"--cut {size} needs {size} {who}, and there are {self.entrants}."
        return ""

    @property
    def entrants(self) -> int:
        """The teams, or else the players."""
        return self.players // (self.team_size or 1)

    @property
    def settings(self) -> Json:
        if self.league:
            return {"system": "open"}
        chosen = {"team_size": self.team_size, "draft_pod": self.draft_pod}
        return {name: value for name, value in chosen.items() if value}

    @property
    def table_sizes(self) -> list[int]:
        """In each round before the cut."""
        if self.ruleset.has_larger_tables:
            return table_sizes(self.players, self.ruleset.tournament.seats)
        return [2] * (self.entrants // 2 * (self.team_size or 1))

    @property
    def tables(self) -> int:
        return len(self.table_sizes)

    @property
    def all_tables(self) -> int:
        """In the whole event. For a cut at larger tables, it is an estimate."""
        seats = self.ruleset.tournament.seats
        in_the_cut = (self.cut - 1) // (seats - 1) if self.cut else 0
        return self.rounds * self.tables + in_the_cut * (self.team_size or 1)

    @property
    def unit_count(self) -> int:
        return self.tables if self.units == "table" else self.players

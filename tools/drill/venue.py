"""The drill's hub and units together, and an organiser who does only what a real one could."""

from collections import Counter
from contextlib import suppress
from random import Random

from tanteo_device.sim.faults import Weather
from tanteo_hub.problems import NotFound
from tanteo_hub.service.commands import events, rounds
from tanteo_hub.service.commands.people import players
from tanteo_hub.service.commands.play import held_games, results
from tanteo_hub.service.commands.units import give_unit, leave_on_table
from tanteo_hub.service.state.hosted_event import Place
from tanteo_hub.service.state.hub import ORGANISER, Hub
from tanteo_hub.simulate.organiser import made_up_players
from tanteo_hub.simulate.plan import Plan
from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.model import Event
from tanteo_hub.tournament.tables import Result, Table
from tanteo_rules import Json

from .fake_clock import FakeClock
from .hub import DrilledHub
from .oracle import Journals, Press
from .unit import DrilledUnit, Wire

# Short games, since a fault matters as much in the tenth press as in the hundredth.
_HOUSE_RULES: tuple[Json, ...] = (
    {"extends": "crystal-force", "counters": {"life": {"start": 7}}, "tournament": {"best_of": 1}},
    {"extends": "life-20", "counters": {"life": {"start": 4}}},
    {"extends": "gg18", "turns": {"usual": 2}},
    {"extends": "wh40k-11", "turns": {"last": 2}},
    {"extends": "m4e-gg0", "turns": {"last": 3}},
    {"extends": "commander", "counters": {"life": {"start": 5}}},
    {"extends": "board-game", "tracks": {"points": {"cap": 12}}, "tournament": {"seats": 5}},
)
# The share of the players, and of the tables, that have a unit.
_KITS = ((1, 0), (0.6, 0), (0, 1), (0.5, 0.6))
_CHESS = (None, None, 1)  # minutes for each player
Holder = str | int  # a player's id, or a table's number
ROUND_S = 240  # after which the organiser enters the results that are missing


class Venue:
    HOST = DrilledHub
    SYSTEM = "swiss"

    def __init__(self, seed: int, size: int, late: int = 0, teams: bool = False) -> None:
        """The last `late` of the players are entered after the backup `before_latecomers`.

        With `teams`, a game of two seats is played by teams of two or three.
        """
        self._in_teams = teams
        self.random = Random(seed)
        self.clock = FakeClock()
        self.faults: Counter[str] = Counter()
        self.weather = Weather(self.random, self.faults, rate=0, most_delay_s=40)
        self.host = self.HOST(self.clock, self.random)
        self.journals: Journals = {}
        self.units: list[DrilledUnit] = []
        self.round_began_at = 0.0
        self.open_event(seed, size, late)

    def open_event(self, seed: int, size: int, late: int = 0) -> None:
        """With new units, which have yet to be handed out."""
        ruleset = {"id": "drill", **_HOUSE_RULES[seed % len(_HOUSE_RULES)]}
        field = made_up_players(size)
        is_duel = ruleset["extends"] not in ("commander", "board-game")
        team_size = self.random.choice((2, 3)) if self._in_teams and is_duel else None
        for place, player in enumerate(field if team_size else ()):
            player["team"] = f"Team {place // team_size + 1}"
        self._latecomers = field[size - late :]
        file: Json = {
            "name": "Drill",
            "ruleset": ruleset,
            "seed": seed,
            "players": field[: size - late],
        }
        file["settings"] = {"system": self.SYSTEM, "chess_minutes": self.random.choice(_CHESS)}
        file["settings"]["team_size"] = team_size
        if not is_duel:
            del file["settings"]["chess_minutes"]
        self.id = self.host.do(events.create_event, read_event(file))
        self.before_latecomers = self.host.back_up()
        self.enter_latecomers()
        self.held: dict[Holder, DrilledUnit] = {}
        of_players, of_tables = _KITS[seed % len(_KITS)]
        for player in self.event.players:
            if self.random.random() < of_players or not self.held:
                self.lend(player.id)
        for table in range(1, Plan(self.event.ruleset, size, 1).tables + 1):
            if self.random.random() < of_tables:
                self.lend(table)

    def enter_latecomers(self) -> None:
        """In any order, and with ids that nobody has had."""
        entries = [
            {
                "id": f"{self.random.getrandbits(48):012x}",
                "name": it["name"],
                "team": it.get("team"),
            }
            for it in self.random.sample(self._latecomers, len(self._latecomers))
        ]
        if entries:
            self.host.do(players.add_players, self.id, entries)

    def wait(self, seconds: float) -> None:
        """And then for as long as the hub is down."""
        self.clock.run_for(seconds)
        while not self.host.up:
            self.clock.run_for(1)

    @property
    def event(self) -> Event:
        return self.host.hub.hosted(self.id).event

    def switch_on(self, card: bytes = b"") -> DrilledUnit:
        wire = Wire(self.clock, self.host, self.weather, serial=self.random.random() < 0.3)
        self.units.append(DrilledUnit(self.clock, wire, self.random, card))
        return self.units[-1]

    def lend(self, holder: Holder) -> None:
        """A unit from the box. Any earlier one stays switched on."""
        if holder in self.held:
            self.held[holder].in_hand = False
        drilled = self.held[holder] = self.switch_on()
        drilled.in_hand, drilled.simulated.bot.shares = True, self.random.random() < 0.6

    def table_of(self, holder: Holder) -> Table | None:
        """In the round that is being played. A bye is none."""
        tables = self.event.round(self.event.started).tables
        return next((t for t in tables if holder in (t.number, *t.seats) and not t.is_bye), None)

    def units_at(self, table: Table) -> list[DrilledUnit]:
        return [self.held[each] for each in (*table.seats, table.number) if each in self.held]

    def copy_journal(self, drilled: DrilledUnit) -> None:
        """From the card's bytes, and not from the unit's memory."""
        stored = drilled.simulated.reread()
        pruned = self.journals.get(stored.unit, [])[: stored.first_seq - 1]
        self.journals[stored.unit] = pruned + stored.entries

    def hand_out(self) -> None:
        """Type in the code of each unit that shows one."""
        for holder, drilled in self.held.items():
            view = drilled.stored.view
            if view.code and not (view.player or view.on_table):
                self.type_code(holder)

    def type_code(self, holder: Holder) -> None:
        command = leave_on_table if isinstance(holder, int) else give_unit
        with suppress(NotFound):
            self.host.do(command, self.id, holder, self.held[holder].stored.view.code)

    @property
    def round_is_over(self) -> bool:
        return all(table.done for round in self.event.rounds[-1:] for table in round.tables)

    @property
    def has_draft(self) -> bool:
        return len(self.event.rounds) > self.event.started

    @property
    def next_round(self) -> int:
        """The one in which the next match to begin will be."""
        return self.event.started + 1

    def pair_round(self) -> None:
        self.host.do(rounds.pair_round, self.id)

    def discard_draft(self) -> None:
        self.host.do(rounds.discard_draft, self.id, len(self.event.rounds))

    def start_round(self) -> None:
        self.host.do(rounds.start_round, self.id, len(self.event.rounds))
        self.round_began_at = self.clock.now()

    def bring_games_back(self) -> None:
        """Those that the desk lists."""
        hub = self.host.hub
        for position, games in held_games.held_games(hub, hub.hosted(self.id)).items():
            for side in games:
                self.host.do(self._bring_back, Place(position, side))
                self.faults["game_brought_back"] += 1

    def _bring_back(self, hub: Hub, place: Place) -> list[Press]:
        hosted = hub.hosted(self.id)
        number, table = hosted.event.started, hosted.table_at(place)
        folded = hub.match(hosted, table).entries[place.side]
        before = len(folded)
        held_games.bring_back_seat(hub, hosted, place, ORGANISER)
        presses = [(entry.unit, entry.seq) for entry in folded[before:]]
        self.host.oracle.brought_back((number, table.number, place.side), presses)
        return presses

    def time_played(self, table: Table) -> float:
        return self.clock.now() - self.round_began_at

    def call_time(self) -> None:
        number = self.event.started
        for table in self.event.round(number).tables:
            if table.number and not table.done and self.time_played(table) >= ROUND_S:
                score = self.random.sample([1, *[0] * (len(table.seats) - 1)], len(table.seats))
                at = self.id, number, table.number
                entered = self.host.do(results.enter_result, *at, Result(score=score))
                self.host.oracle.entered((number, table.number), entered.result)

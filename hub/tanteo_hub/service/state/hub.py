"""The hub's state: its events, units and club, with the log's authors and the desk's reminders.

Saving a change here stores it, brings the tickets into line, and notes whom to tell.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from random import Random, SystemRandom
from typing import Literal

from ...names import folded
from ...problems import NotFound
from ...store import entries as store
from ...store.checks import Group
from ...store.database import Database
from ...store.event_extras import erase_event
from ...store.events import save_event, save_match, save_past_player, save_round_head
from ...store.members import Entry, save_register
from ...store.mending.findings import Finding, load_findings
from ...store.notes import Note, add_note
from ...tournament.club.members import Register
from ...tournament.draft_pods import with_latecomers_seated
from ...tournament.formats import check_edit
from ...tournament.model import Event, Player
from ...tournament.standings import standings
from ...tournament.tables import Table
from ...tournament.teams.matches import match_of
from .club import Club
from .hosted_event import Floor, HostedEvent
from .match import Match
from .matches_aside import with_matches_kept
from .proposals import Proposal
from .revocations import REVOCATIONS, Revocations
from .round_clock import Clock
from .shelf import Shelf
from .ticketing import Ticketing
from .unit_registry import Unit, UnitRegistry
from .update_orders import Order

ORGANISER = "organiser"
_SIGNED = "\t"
# What the desk asks until it is answered: whether to delete the backups that name someone who was
# erased, and whether to renew the links after a restore that could not tell which were revoked.
Reminder = Literal["earlier_backups", "links_in_doubt"]
_REMINDERS = "reminders"
_TITLES = ("organiser", "organizer", "organizador", "organizadora")


def reminders_in(db: Database) -> frozenset[Reminder]:
    return frozenset(db.meta(_REMINDERS) or ())


def reads_as_organiser(name: str) -> bool:
    return folded(name) in _TITLES


def signature(player_id: str) -> str:
    """How the log stores a player as an author. No judge's name can begin so."""
    return _SIGNED + player_id


def signer(author: str) -> str | None:
    return author.removeprefix(_SIGNED) if author.startswith(_SIGNED) else None


@dataclass
class Changes:
    """Whom to tell, once a commit has succeeded."""

    units: set[str] = field(default_factory=set)  # their view may differ
    events: set[str] = field(default_factory=set)  # their pages are out of date
    tables: set[tuple[str, str]] = field(default_factory=set)  # only figures moved: event and key
    backup_soon: bool = False  # something changed that units cannot give back


class Hub:
    def __init__(
        self, db: Database, now: Callable[[], float], random: Random | None = None
    ) -> None:
        self.db = db
        self.now = now
        self.today: Callable[[], str] = lambda: date.today().isoformat()
        self.random = random or SystemRandom()
        self.update_orders: dict[str, Order] = {}  # by unit; not stored, so no rollback loses them
        self._load()

    def _load(self) -> None:
        self.changes = Changes()
        self.listening_since = self.now()
        self.db.check_whole(Group("meta"), self.db.read("meta"))
        self.findings = load_findings(self.db)  # of damage, until the organiser has read them
        self.reminders = reminders_in(self.db)
        self.revocations = Revocations.load(self.db)
        self.units = UnitRegistry(self.db, self.random)
        self.events = Shelf(self.db)
        self.club = Club(self.db, self.events)
        self.tickets = Ticketing(self.db, self.units, self.events, self.match, self.token)

    def commit(self) -> Changes:
        self.db.commit()
        self.events.tidy()
        changes, self.changes = self.changes, Changes()
        return changes

    def rollback(self) -> None:
        """Forget all since the last commit, in memory too."""
        self.db.rollback()
        self._load()

    def play_time(self, hosted: HostedEvent) -> float:
        return hosted.floor.clock.play_time(self.now())

    def token(self, bits: int = 96) -> str:
        return f"{self.random.getrandbits(bits):0{bits // 4}x}"

    def open_order(self, unit: Unit) -> Order | None:
        order = self.update_orders.get(unit.id)
        return order if order and order.is_open else None

    def hosted(self, id: str) -> HostedEvent:
        if id not in self.events and self.lacking(Group("event", id)):
            raise NotFound(
                "no_event",
                "This event was set aside, because the hub's disk was damaged. Ask the organiser.",
            )
        return self.events[id]

    def note(self, event: str | None, author: str, kind: str, **details: object) -> None:
        """Give people by their ids, as `player` or `players`, and never by name."""
        add_note(self.db, event, Note(self.now(), author, kind, details))

    def keep(self, name: str, value: object) -> None:
        """Store something that is no part of an event itself, such as its judges."""
        self.db.set_meta(name, value)
        self.changes.backup_soon = True

    def set_reminder(self, reminder: Reminder, is_due: bool) -> None:
        due = self.reminders | {reminder} if is_due else self.reminders - {reminder}
        if due != self.reminders:
            self.reminders = due
            self.keep(_REMINDERS, sorted(due))

    def revoke(self, more: Revocations) -> None:
        if more.secrets or more.erasures:
            self.revocations = self.revocations.joined(more)
            self.keep(REVOCATIONS, self.revocations.to_json())

    def save_register(self, register: Register) -> None:
        """The events at hand take the new names and marks now, and the rest when they are read."""
        save_register(self.db, self.events.register, register)
        self.events.register = register
        self.changes.backup_soon = True
        for hosted in self.events.at_hand.values():
            if (named := register.naming(hosted.event)) is not hosted.event:
                hosted.event = named
                self.changes.events.add(hosted.id)
                self.tell(self.units.in_event(hosted.id))

    def rewrite_player(self, entry: Entry, **changes: object) -> None:
        """Changes who a player is, which moves no rank. A finished event need not be opened."""
        if hosted := self.events.at_hand.get(entry.event):
            player = hosted.event.player(entry.player.id).but(**changes)
            event = self.club.register.naming(hosted.event.with_player(player))
            self._store(hosted, event, hosted.floor)
            self.tell(self.units.in_event(hosted.id))
        else:
            save_past_player(self.db, entry.event, entry.position, entry.player.but(**changes))
            self.club.forget_results(entry.event)
        self.changes.events.add(entry.event)
        self.changes.backup_soon = True

    def _with_members(self, before: Event | None, event: Event) -> Event:
        """Each `member` of the event has a record, and has the name and mark that it gives."""
        if before and before.players is event.players:
            return event
        known = before.by_id if before else {}
        news = [it for it in event.players if _says_more(known.get(it.id), it)]
        if records := self.club.records_from(event, news):
            self.save_register(self.club.register.with_members(records))
        return self.club.register.naming(event)

    def host(self, event: Event) -> HostedEvent:
        event = self._keyed(self._with_members(None, with_latecomers_seated(event)))
        clock = Clock.full(event)
        hosted = HostedEvent(self.token(40), event, Floor(clock=clock))
        save_event(self.db, hosted.id, None, event, hosted.floor.model_dump(mode="json"))
        self.events.put(hosted)
        self.changes.events.add(hosted.id)
        self.changes.backup_soon = True
        return hosted

    def erase(self, hosted: HostedEvent) -> None:
        """No backup is hurried for this: it would only push out one that still has the event."""
        erase_event(self.db, hosted.id)
        self.events.remove(hosted.id)
        self.club.forget_results(hosted.id)
        self.changes.events.add(hosted.id)

    def save(
        self, hosted: HostedEvent, event: Event | None = None, floor: Floor | None = None
    ) -> None:
        """Store any edit. Tickets are issued and ended to match, and everyone concerned is told."""
        before, event = hosted.event, event or hosted.event
        check_edit(before, event)
        event = with_latecomers_seated(event)
        event = with_matches_kept(self.db, hosted, event, self.match, self.play_time(hosted))
        event = self._with_members(before, event)
        started = event.rounds[: event.started]
        moved = started != before.rounds[: before.started] or event.finished != before.finished
        self._store(hosted, self._keyed(event) if moved else event, floor or hosted.floor)
        self.changes.events.add(hosted.id)
        self.changes.backup_soon = True
        hosted.ranks = None
        if moved:
            hosted.find_places()
            _forget_unseated(hosted)
        self._reseat(self.units.in_event(hosted.id))

    def save_table(self, hosted: HostedEvent, table: Table) -> None:
        """`save`, for a change that moves nobody. Only its own units hear, unless ranks move."""
        before, had_ranks = hosted.event.table(table.key), hosted.between_rounds
        if table.decided and table.live.chess.running:
            table = table.with_live(chess=table.live.chess.stopped(self.play_time(hosted)))
        if table.result != before.result and table.live.call_taken_at is not None:
            table = table.with_live(call_taken_at=None)  # whatever the judge came for is over
        self._store_match(hosted, hosted.event.with_match(table), table.key)
        if table != before and table.with_live(chess=before.live.chess) == before:
            self.changes.tables.add((hosted.id, table.key))
        else:
            self.changes.events.add(hosted.id)
        self.changes.backup_soon |= _needs_backup(before, table)
        if hosted.event.round_of(table.key) == hosted.event.started and table.done != before.done:
            hosted.unfinished += -1 if table.done else 1
        if table.result != before.result and (had_ranks or hosted.between_rounds):
            hosted.ranks = None
            self.tell(self.units.in_event(hosted.id))
        else:
            self.tell(self.tickets.at(hosted, table))
            if table.result != before.result:
                self.tell_team_match(hosted, table)

    def tell_team_match(self, hosted: HostedEvent, board: Table) -> None:
        """Where there are teams: every page, and every counter that shows this board's match."""
        event = hosted.event
        if not event.has_teams:
            return
        match = match_of(event, event.round_of(board.key), event.team_of(board.seats[0]))
        assert match is not None
        held = self.units.held_in(hosted.id)
        players = (player.id for team in match.teams for player in event.teams[team])
        self.tell(held[id] for id in players if id in held)
        for table in match.boards:
            self.tell(self.tickets.at(hosted, table))
        self.changes.events.add(hosted.id)

    def add_table(self, hosted: HostedEvent, table: Table) -> None:
        """`save`, for one more match of an open league, which reads none of the others."""
        round = hosted.event.round(1).with_added(table)
        save_round_head(self.db, hosted.id, 1, round)
        self._store_match(hosted, hosted.event.with_round(1, round), table.key)
        self.changes.events.add(hosted.id)
        self.changes.backup_soon = True
        if not table.done:
            hosted.unfinished += 1
        hosted.seat(table)
        self._reseat(self.tickets.at(hosted, table))
        _forget_unseated(hosted)

    def leave_table(self, hosted: HostedEvent, table: Table) -> None:
        """The unit on which this league match was begun goes on without it."""
        units = self.tickets.at(hosted, table)
        del hosted.keys[table.arranged.on_table or 0]
        self.save_table(hosted, table.with_arranged(left=True))
        self._reseat(units)

    def save_proposals(self, hosted: HostedEvent, proposals: Iterable[Proposal]) -> None:
        """Only the units of those concerned hear."""
        before, now = hosted.floor.proposals, self.now()
        kept = tuple(it for it in proposals if it.is_remembered(now))
        if kept == before:
            return
        self._store(hosted, hosted.event, hosted.floor.but(proposals=kept))
        self.changes.events.add(hosted.id)
        held = self.units.held_in(hosted.id)
        for proposal in set(before) ^ set(kept):
            self.tell(held[id] for id in proposal.seats if id in held)
            self.changes.backup_soon |= not proposal.is_invitation

    def tell(self, units: Iterable[Unit]) -> None:
        self.changes.units.update(unit.id for unit in units)

    def _store(self, hosted: HostedEvent, event: Event, floor: Floor) -> None:
        save_event(self.db, hosted.id, hosted.event, event, floor.model_dump(mode="json"))
        self.club.forget_results(hosted.id)
        hosted.event, hosted.floor = event, floor
        self.events.put(hosted)

    def _store_match(self, hosted: HostedEvent, event: Event, key: str) -> None:
        if event.finished:  # whose placings are stored too
            self._store(hosted, event, hosted.floor)
            return
        save_match(self.db, hosted.id, event, key)
        self.club.forget_results(hosted.id)
        hosted.event = event

    def _keyed(self, event: Event) -> Event:
        """Every table of a started round has a key for its logs."""
        for number, round in enumerate(event.rounds[: event.started], 1):
            if not all(table.key for table in round.tables):
                tables = tuple(t if t.key else t.but(key=self.token()) for t in round.tables)
                event = event.with_round(number, round.but(tables=tables))
        return event

    def match(self, hosted: HostedEvent, table: Table, round: int | None = None) -> Match:
        """A table that is not in the event just now needs the number of its `round`."""
        if table.key not in hosted.matches:
            event, entries = hosted.event, store.folded_entries(self.db, table.key)
            setup = event.setup_of(round or event.round_of(table.key))
            match = Match(event.ruleset, setup, table.sides, entries)
            match.damaged = self.lacking(Group("match", table.key)) is not None
            hosted.matches[table.key] = match
        return hosted.matches[table.key]

    def lacking(self, group: Group) -> Finding | None:
        """What says that an event is lost, or some of a match's entries."""
        for finding in self.findings:
            if finding.group == group and finding.fate == "lacking":
                return finding
        return None

    def ranks(self, hosted: HostedEvent) -> dict[str, tuple[int, int]]:
        """Each player's rank and points, once the round is over: half a round would mislead."""
        if hosted.ranks is None:
            rows = standings(hosted.event) if hosted.between_rounds else ()
            hosted.ranks = {row.player.id: (row.rank, row.points) for row in rows}
        return hosted.ranks

    def hand(
        self,
        unit: Unit,
        event: str | None = None,
        player: str | None = None,
        table: int | None = None,
        invited: bool = False,
    ) -> None:
        """Give a unit to a player or a table number of an event, or with none to nobody.

        An `invited` one also takes the seats there that have no counter, whatever they hold.
        """
        left, was_in = self.tickets.beside(unit), unit.event
        self.units.hand(unit, event, player, table)
        self.changes.events.update(id for id in (was_in, event) if id)
        self.changes.backup_soon = True
        concerned = dict.fromkeys([*left, *self.tickets.beside(unit)])
        self._reseat(list(concerned), unit if invited else None, unit)

    def refresh_seat(self, unit: Unit, invited: bool = False) -> None:
        """After a change in what the unit can play, or to invite it as `hand` does."""
        if unit.event:
            self.changes.events.add(unit.event)
        self._reseat(self.tickets.beside(unit), unit if invited else None)

    def _reseat(
        self, units: list[Unit], invited: Unit | None = None, handed: Unit | None = None
    ) -> None:
        self.tell(units)
        self.tickets.reseat(units, invited, handed)


def _forget_unseated(hosted: HostedEvent) -> None:
    seated = hosted.seated_at
    hosted.matches = {key: match for key, match in hosted.matches.items() if key in seated}


def _says_more(before: Player | None, player: Player) -> bool:
    """Whether a player who is new or changed may add something to their member's record."""
    if before is None:
        return True
    if before is player:
        return False
    was = before.member, before.club, before.faction
    return was != (player.member, player.club, player.faction)


def _needs_backup(before: Table, table: Table) -> bool:
    """What is live soon stops mattering, and a request for a change comes back from the units."""
    was = before.agreement
    lasting = table.with_agreement(change_asked=was.change_asked, withdrawn=was.withdrawn)
    return lasting.but(live=before.live) != before

"""Making an event, changing its settings, finishing it, running it again and deleting it."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from tanteo_rules import Json
from tanteo_rules.loading.earlier import corrected

from ...names import next_name
from ...store import event_extras
from ...store.entries import pack_old_matches
from ...tournament.draft_pods import unseated
from ...tournament.model import Event
from ...tournament.settings import Settings
from ...tournament.standings import FinalRank, final_ranks
from ...tournament.teams.entrants import entrants
from ...tournament.teams.rosters import spelt_alike, with_numbered_teams
from ...tournament.values import Day
from ...validation import MaybeName, Model, Name, checked
from ..state.club import find_season, season_with
from ..state.hosted_event import HostedEvent
from ..state.hub import ORGANISER, Hub
from ..state.unit_registry import Unit
from .people.members import as_members
from .people.players import paired_ids, welcome
from .play.late_presses import play_late_presses
from .play.settling import settle_last_round
from .rounds import discard_draft
from .seasons import check_joining, put_in_season
from .units import can_be_lent, free_units, hand_units, lay_units, return_to_leagues

K = TypeVar("K")
# What a player does not take to the next event.
_AFRESH = {
    "dropped": False,
    "checked_in": False,
    "penalty": 0,
    "byes": (),
    "bonuses": (),
    "pod": None,
    "pod_seat": None,
}


class _Named(Model):
    name: Name
    date: Day | None = None
    team_word: MaybeName = None


def create_event(hub: Hub, event: Event, by: str = ORGANISER, season: str | None = None) -> str:
    joined = find_season(hub.club.seasons, season).id if season else None
    welcome(hub, event.players, event.date)
    hosted = hub.host(event)
    put_in_season(hub, [hosted.id], joined)
    hub.note(hosted.id, by, "event_made")
    return hosted.id


def with_settings(event: Event, changes: Json) -> Event:
    """Started rounds keep their own terms.

    `changes` may also hold the `name` and `date`, and a `team_word`. With that, those who have no
    team are put in numbered ones.
    """
    settings = checked(Settings, {**event.settings.model_dump(), **changes})
    named = checked(_Named, {"name": event.name, "date": event.date, **changes})
    changed = event.with_terms_kept().but(name=named.name, date=named.date, settings=settings)
    if settings.check_in and not event.settings.check_in:
        # Whoever has already played is here, and must not vanish from the next round.
        here = paired_ids(event, event.started)
        present = (p.but(checked_in=True) if p.id in here else p for p in event.players)
        changed = changed.but(players=tuple(present))
    if event.settings.draft_pod and not settings.draft_pod:
        changed = unseated(changed)
    if changed.has_teams and not event.has_teams:
        changed = changed.but(players=spelt_alike(changed.players))
        if named.team_word:
            changed = with_numbered_teams(changed, named.team_word)
    return changed


def change_settings(hub: Hub, id: str, changes: Json, by: str = ORGANISER) -> Event:
    """As `with_settings`, and `changes` may also hold the `season`."""
    hosted = hub.hosted(id)
    before, floor = hosted.event, hosted.floor
    event = with_settings(before, changes)
    check_joining(hub, {id: event}, changes.get("season"))  # so that a refusal changes nothing
    if floor.clock.is_full(before) and not (hosted.between_rounds or event.finished):
        event = _with_new_minutes(event)
        floor = floor.but(clock=floor.clock.reset(event))
    if (event.name, event.date, event.settings) != (before.name, before.date, before.settings):
        hub.save(hosted, event, floor)
        hub.note(id, by, "settings_changed")
    if "season" in changes:
        put_in_season(hub, [id], changes["season"])
    return hosted.event


def _with_new_minutes(event: Event) -> Event:
    """For a round in play whose clock has not begun to run, and so follows the settings."""
    if not (number := event.started):
        return event
    return event.with_round(number, event.round(number).but(minutes=None)).with_terms_kept()


def finish_event(hub: Hub, id: str, by: str = ORGANISER) -> None:
    """Stops the clocks, discards any draft, and frees the units, remembering who had which."""
    hosted = hub.hosted(id)
    if hosted.event.finished:
        return
    if len(hosted.event.rounds) > hosted.event.started:
        discard_draft(hub, id, len(hosted.event.rounds), by)
    _tell_final_ranks(hub, hosted)
    held = hub.units.held_in(id).items()
    event_extras.save_last_units(hub.db, id, {p: unit.id for p, unit in held})
    lying = hub.units.on_tables(id).items()
    event_extras.save_last_table_units(hub.db, id, {table: unit.id for table, unit in lying})
    freed = free_units(hub, id)
    for table in hosted.tables:
        if table.live.chess.running:
            paused = table.with_live(chess=table.live.chess.stopped(hub.play_time(hosted)))
            hub.save_table(hosted, paused)
    floor = hosted.floor.but(clock=hosted.floor.clock.stopped(hub.now()), named_clock=None)
    hub.save(hosted, hosted.event.but(finished=True), floor)
    hub.note(id, by, "event_finished")
    return_to_leagues(hub, freed)
    pack_old_matches(hub.db, {other.id for other in hub.events.in_play})


def _tell_final_ranks(hub: Hub, hosted: HostedEvent) -> None:
    event = hosted.event
    ended = event.but(finished=True)
    ranks = final_ranks(ended)
    team_ranks = final_ranks(entrants(ended)) if event.has_teams else {}
    for id, unit in hub.units.held_in(hosted.id).items():
        team = event.team_of(id)
        if id not in ranks and team not in team_ranks:
            continue
        own = ranks.get(id, FinalRank(0, len(ranks), 0))  # a reserve who never played has none
        unit.final = {"event": event.name, "player": event.by_id[id].name, **own._asdict()}
        if team in team_ranks:
            rank, teams, points = team_ranks[team]
            unit.final["team"] = team
            unit.final["team_rank"] = {"rank": rank, "teams": teams, "points": points}


def reopen_event(hub: Hub, id: str, by: str = ORGANISER) -> None:
    """Players and tables get their counters back, unless someone else has them by now."""
    hosted = hub.hosted(id)
    if hosted.event.finished:
        hub.save(hosted, hosted.event.but(finished=False))
        hand_units(hub, id, _still_free(hub, event_extras.last_units(hub.db, id)))
        lay_units(hub, id, _still_free(hub, event_extras.last_table_units(hub.db, id)))
        hub.note(id, by, "event_reopened")
        play_late_presses(hub)
        settle_last_round(hub, hosted, by)


def _hand_last_units(hub: Hub, finished: str, id: str) -> None:
    hand_units(hub, id, _units_left_behind(hub, finished))
    lay_units(hub, id, _still_free(hub, event_extras.last_table_units(hub.db, finished)))


def _units_left_behind(hub: Hub, finished: str) -> dict[str, Unit]:
    """By player. A phone's tab is a unit too, but it goes home with its player."""
    free = _still_free(hub, event_extras.last_units(hub.db, finished))
    return {player: unit for player, unit in free.items() if not unit.is_phone}


def _still_free(hub: Hub, ids: Mapping[K, str]) -> dict[K, Unit]:
    units = {key: hub.units.by_id.get(id) for key, id in ids.items()}
    known = {key: unit for key, unit in units.items() if unit}
    return {key: unit for key, unit in known.items() if not unit.event or can_be_lent(hub, unit)}


def last_codes(hub: Hub, id: str) -> dict[str, str]:
    """By player: the units that running this event again would hand out."""
    last = _units_left_behind(hub, hub.hosted(id).id)
    return {player: unit.code for player, unit in last.items()}


def last_table_codes(hub: Hub, id: str) -> dict[int, str]:
    """The same, by table number."""
    last = event_extras.last_table_units(hub.db, hub.hosted(id).id)
    return {table: unit.code for table, unit in _still_free(hub, last).items()}


def name_after(hub: Hub, id: str) -> str:
    """One to propose for the next event, which no other of its season has."""
    seasons = hub.club.seasons
    season, listings = season_with(seasons, id), hub.club.listings().items()
    taken = (it.name for other, it in listings if season_with(seasons, other) is season)
    return next_name(hub.hosted(id).event.name, taken)


def run_again(
    hub: Hub,
    id: str,
    name: str,
    regulars: Collection[str],
    units: bool = True,
    by: str = ORGANISER,
    date: str | None = None,
    *,
    ringers: Collection[str] = (),
    show_setups: bool = False,
) -> str:
    """A new event with this one's game, settings and season, and these of its players.

    Being a ringer and showing the setups were choices for one night, so they must be asked for.
    """
    last = hub.hosted(id).event
    named = checked(_Named, {"name": name, "date": date})
    players = []
    for player in last.players:
        if player.id in regulars and not player.person.is_erased:
            member = hub.club.members.get(player.member or "")
            club = member.club if member else player.club
            players.append(player.but(**_AFRESH, club=club, ringer=player.id in ringers))
    event = Event(
        named.name,
        corrected(last.ruleset),
        seed=hub.random.getrandbits(31),
        players=tuple(as_members(hub, players, ())),
        settings=last.settings.but(setups=(), show_setups=show_setups),
        date=named.date,
    )
    season = season_with(hub.club.seasons, id)
    new = create_event(hub, event, by, season.id if season else None)
    if units:
        _hand_last_units(hub, id, new)
    return new


def delete_event(hub: Hub, id: str, by: str = ORGANISER) -> None:
    name = hub.hosted(id).event.name
    freed = free_units(hub, id)
    put_in_season(hub, [id], None)
    hub.erase(hub.hosted(id))
    return_to_leagues(hub, freed)
    hub.note(None, by, "event_deleted", name=name)

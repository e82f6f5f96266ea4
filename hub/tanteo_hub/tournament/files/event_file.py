"""The event file: reading one with every cross-check, and writing one that reads back the same."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from tanteo_device.text_files import text_of
from tanteo_rules import (
    Json,
    RulesError,
    Ruleset,
    parse_setup,
    resolve_ruleset,
    shipped,
    shipped_ids,
)
from tanteo_rules.loading.earlier import resolve_as_it_was, with_tournament

from ...problems import MOST_PLAYERS, MOST_ROUNDS, Problem, TooMuch, from_rules_within
from ...validation import Model, Name, checked
from ..draft_pods import check_seats
from ..formats import check_settings, format_of
from ..formats.knockout import check_cut_size
from ..model import EDITION, FIRST_EDITION, Event, Lot, Player
from ..results import checked_result
from ..settings import Settings
from ..table_numbers import free_numbers
from ..tables import Agreement, Round, Table
from ..teams.checks import check_has_team, check_round
from ..teams.rosters import spelt_alike
from ..values import Day, Id
from .misplaced_keys import check_places
from .table_json import RoundInFile, write_round
from .upgrades import FORMAT, upgraded

# These are the same in file and event, and left out if unset.
_PLAIN = ("date", "cut", "finished", "redraws", "leavers")
_CLOSED = Agreement(closed=True)


class _RankedBy(Model):
    """An export's record of its rules, so that no later release ranks it otherwise."""

    edition: Annotated[StrictInt, Field(ge=FIRST_EDITION, le=EDITION)] = EDITION
    tournament: dict[str, Any] | None = None  # in place of the ruleset's


class _EventFile(Model):
    name: Name
    ruleset: Any
    date: Day | None = None
    seed: Annotated[StrictInt, Field(ge=-(2**63), le=2**64)] | None = None
    players: Annotated[tuple[Player, ...], Field(fail_fast=True)]
    rounds: Annotated[tuple[RoundInFile, ...], Field(fail_fast=True)] = ()
    settings: Settings = Settings()
    cut: StrictInt | None = None
    finished: StrictBool = False
    redraws: Annotated[StrictInt, Field(ge=0, le=2**31)] = 0
    ranked_by: _RankedBy = _RankedBy()
    lot: Lot | None = None
    leavers: Annotated[tuple[Id, ...], Field(fail_fast=True)] = ()


def read_event(data: object, folder: Path | None = None) -> Event:
    """With a `folder`, the ruleset may be the path of a file there."""
    if not isinstance(data, dict):
        raise Problem("bad_event", "An event file is a JSON object with a name, game and players.")
    data = upgraded(data)
    _check_outline(data)
    check_places(data)
    file = checked(_EventFile, data, stored=bool(data.get("rounds")))
    ruleset = _read_ruleset(file, folder)
    ids: set[str] = set()
    for index, player in enumerate(file.players):
        if player.id in ids:
            problem = Problem("bad_event", "two players have the id %(id)s", id=player.id)
            raise problem.under(f"players[{index}].id")
        ids.add(player.id)
    plain = {name: getattr(file, name) for name in _PLAIN}
    plain |= {"edition": file.ranked_by.edition, "lot": file.lot}
    rounds: list[Round] = []
    for index, given in enumerate(file.rounds):
        place = f"rounds[{index}]"
        if given.draft and index < len(file.rounds) - 1:
            raise Problem("bad_event", "only the last round can be a draft").under(place)
        if rounds and rounds[-1].cut and not given.cut:
            raise Problem("bad_event", "a Swiss round cannot follow the cut").under(place)
        is_league = file.settings.system == "open" and not given.cut
        if is_league and index:
            raise Problem("bad_event", "a league has one round, and then only a cut").under(place)
        if is_league and given.draft and given.tables:
            raise Problem("bad_event", "a league has no matches until it starts").under(place)
        rounds.append(_read_round(ruleset, given.to_round(), ids, place, file.settings))
    settings = _read_settings(ruleset, file.settings)
    players = spelt_alike(file.players) if settings.team_size else file.players
    event = Event(file.name, ruleset, file.seed or 0, players, tuple(rounds), settings, **plain)
    check_settings(event)
    _check_teams(event)
    if settings.draft_pod:
        check_seats(event)
    if event.cut is not None:
        check_cut_size(event, event.cut, "cut")
    return _with_draft_up_to_date(event)


def _check_teams(event: Event) -> None:
    place = ""
    try:
        for index, player in enumerate(event.players if event.has_teams else ()):
            place = f"players[{index}].team"
            check_has_team(player)
        for index, round in enumerate(event.rounds):
            place = f"rounds[{index}]"
            if event.has_teams:
                check_round(event, round)
            elif round.team_winners:
                raise Problem("bad_event", "only an event with a team_size has team_winners")
    except Problem as problem:
        raise problem.under(place) from None


def _read_ruleset(file: _EventFile, folder: Path | None) -> Ruleset:
    resolve = resolve_as_it_was if file.ranked_by.edition == FIRST_EDITION else resolve_ruleset
    try:
        ruleset = resolve(file.ruleset, folder, text_of)
    except RulesError as error:
        raise from_rules_within(error, "bad_ruleset") from None
    if file.ranked_by.tournament is None:
        return ruleset
    try:
        return with_tournament(ruleset, file.ranked_by.tournament)
    except RulesError as error:
        error.place = error.place.replace("ruleset: ", "ranked_by.", 1)
        raise from_rules_within(error, "bad_ruleset") from None


def _with_draft_up_to_date(event: Event) -> Event:
    """A file's draft is taken as it is, and goes out of date with the first change after that."""
    number = len(event.rounds)
    if number == event.started:
        return event
    format = format_of(event, number)
    digest = format.digest(format.without_draft(event, for_good=False))
    return event.with_round(number, event.round(number).but(paired_on=digest))


def _read_settings(ruleset: Ruleset, settings: Settings) -> Settings:
    check_round_count(len(settings.setups))
    setups = (
        read_setup(ruleset, setup, f"settings.setups[{index}]")
        for index, setup in enumerate(settings.setups)
    )
    return settings.but(setups=tuple(setups))


def _check_outline(data: Json) -> None:
    """What must be refused before the work of reading everything."""
    format = data.get("format", FORMAT)
    if type(format) is not int:
        raise Problem("bad_format", "must be a whole number").under("format")
    if format != FORMAT:
        raise Problem(
            "bad_format",
            "This Tanteo reads formats up to %(format)s. A higher one needs a newer Tanteo.",
            format=FORMAT,
        ).under("format")
    if isinstance(data.get("players"), list):
        check_field_size(len(data["players"]))
    if isinstance(data.get("rounds"), list):
        check_round_count(len(data["rounds"]))


def check_field_size(players: int) -> None:
    if players > MOST_PLAYERS:
        raise TooMuch(
            "too_many_players", "An event has at most %(most)s players.", most=MOST_PLAYERS
        )


def check_round_count(rounds: int) -> None:
    if rounds > MOST_ROUNDS:
        raise TooMuch("too_many_rounds", "An event has at most %(most)s rounds.", most=MOST_ROUNDS)


def read_setup(ruleset: Ruleset, data: object, place: str = "setup") -> Json | None:
    try:
        setup = None if data is None else parse_setup(ruleset, data, place)
    except RulesError as error:
        raise from_rules_within(error, "bad_setup") from None
    return setup.to_json() if setup else None


def _read_round(
    ruleset: Ruleset, round: Round, ids: set[str], place: str, settings: Settings
) -> Round:
    is_league = settings.system == "open" and not round.cut
    may_draw = not round.cut or settings.team_size is not None
    seated: set[str] = set()
    numbers: set[int] = set()
    free = free_numbers({table.number for table in round.tables})
    tables = []
    for index, table in enumerate(round.tables):
        try:
            _check_seats(ruleset, table, ids, seated)
            if not is_league:
                seated.update(table.seats)
            elif table.is_bye:
                raise Problem("bad_event", "a league has no byes")
            if table.is_bye:
                tables.append(table.unplayed())
                continue
            if table.number in numbers:
                raise Problem("bad_event", "there are two tables %(table)s", table=table.number)
            result = checked_result(ruleset, table, table.result, may_draw)
        except Problem as problem:
            raise problem.under(f"{place}.tables[{index}]") from None
        number = table.number or next(free)
        numbers.add(number)
        tables.append(_as_imported(table.but(result=result), number))
    setup = read_setup(ruleset, round.setup, f"{place}.setup")
    last_table = max([round.last_table, *numbers]) if is_league else 0
    return round.but(tables=tuple(tables), setup=setup, last_table=last_table)


def _check_seats(ruleset: Ruleset, table: Table, ids: set[str], seated: set[str]) -> None:
    if len(table.seats) > (most := ruleset.most_seats):
        raise Problem("bad_event", "a table of this game has %(most)s seats", most=most)
    for id in table.seats:
        if id not in ids:
            raise Problem("bad_event", "%(id)s is not among the players", id=id)
        if id in seated or table.seats.count(id) > 1:
            raise Problem("bad_event", "%(id)s is seated twice in this round", id=id)


def _as_imported(table: Table, number: int) -> Table:
    if not table.decided:
        return table.but(number=number, status="playing")
    status = "agreed" if table.status == "agreed" else "entered"
    return table.but(number=number, status=status, agreement=_CLOSED)


def write_event(event: Event) -> Json:
    settings = event.settings.model_dump(mode="json", exclude_defaults=True)
    extras = {"settings": settings, **{name: getattr(event, name) for name in _PLAIN}}
    extras["lot"] = event.lot and event.lot.model_dump(mode="json", exclude_defaults=True)
    extras["leavers"] = list(event.leavers)
    return {
        "format": FORMAT,
        "name": event.name,
        **_write_rules(event),
        "seed": event.seed,
        **{key: value for key, value in extras.items() if value},
        "players": [player.model_dump(exclude_defaults=True) for player in event.players],
        "rounds": [write_round(round) for round in event.rounds],
    }


def _write_rules(event: Event) -> Json:
    """A shipped game goes by its id, with the tournament rules that this event has for it."""
    rules, ranked_by = event.ruleset, {"edition": event.edition}
    tournament = rules.data.get("tournament") or {}
    if rules.id in shipped_ids():
        as_shipped = {**shipped(rules.id).data, "tournament": tournament}
        if as_shipped == {**rules.data, "tournament": tournament}:
            return {"ruleset": rules.id, "ranked_by": {**ranked_by, "tournament": tournament}}
    return {"ruleset": rules.data, "ranked_by": ranked_by}

"""Tables and rounds as JSON: in the event file, in the API and in the database.

There a table is one flat object, with its number as `table` and its seats as `a`, `b` and so on. A
bye has a `b` of null. Nothing else in the hub knows that.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, StrictBool, StrictInt, model_validator

from tanteo_rules import Json
from tanteo_rules.core.seats import SIDES, Side

from ...problems import Problem
from ...validation import Invalid, Name
from ..tables import AT_REST, NO_RESULT, PAIRED, UNCONTESTED, UNJUDGED, Result, Round, Status, Table
from ..values import LAST_TABLE, BestOf, Day, EntrantId, Id, MinutesOrUntimed, Part, TableNumber

P = TypeVar("P", bound=Part)
_LISTS = ("seeds", "team_winners")
_ROUND_FIELDS = ("setup", "cut", "draft", "best_of", "minutes", "last_table", *_LISTS)
_PLAIN_ROUND = Round(())


class Seats(Part):
    """Who sits at a table, as a file or a request gives it."""

    a: Id
    b: Id | None
    c: Id | None = None
    d: Id | None = None
    e: Id | None = None
    f: Id | None = None

    @property
    def seated(self) -> tuple[str, ...]:
        return tuple(id for side in SIDES if (id := getattr(self, side)) is not None)

    def gap(self, code: str) -> Problem | None:
        for side, following in pairwise(SIDES):
            if getattr(self, following) and not getattr(self, side):
                return Problem(code, "seat %(seat)s is empty, and a later one is not", seat=side)
        return None


class TableInFile(Seats, Result):
    """A table as a user's file gives it, with each value checked."""

    table: TableNumber | None = None
    rematch: StrictBool = False
    status: Status = "playing"
    branch: TableNumber | None = None
    date: Day | None = None

    @model_validator(mode="after")
    def _has_no_gap(self) -> Self:
        if problem := self.gap("bad_event"):
            raise Invalid(problem)
        return self

    def to_table(self) -> Table:
        result = _result(self.score, self.drawn, self.forfeit, self.winner, self.places)
        details = self.status, self.rematch, self.branch, self.date
        return Table(self.seated, self.table, "", result, *details)


class RoundInFile(Part):
    tables: tuple[TableInFile, ...]
    setup: dict[str, Any] | None = None
    cut: StrictBool = False
    draft: StrictBool = False
    best_of: BestOf | None = None
    minutes: MinutesOrUntimed | None = None
    seeds: Annotated[tuple[EntrantId, ...], Field(max_length=64)] = ()
    last_table: Annotated[StrictInt, Field(ge=0, le=LAST_TABLE)] = 0
    team_winners: Annotated[tuple[Name, ...], Field(max_length=64)] = ()

    def to_round(self) -> Round:
        head = {name: getattr(self, name) for name in _ROUND_FIELDS}
        return Round(tuple(table.to_table() for table in self.tables), **head)


@lru_cache(maxsize=1024)
def _result(
    score: object, drawn: int, forfeit: str | None, winner: str | None, places: object
) -> Result:
    """An event's thousands of tables share a few."""
    figures = {"score": score, "drawn": drawn, "forfeit": forfeit, "winner": winner}
    result = Result.model_validate({**figures, "places": places})
    return NO_RESULT if result == NO_RESULT else result


def write_result(result: Result) -> Json:
    fields: Json = {}
    if result.score is not None:
        fields["score"] = list(result.score)
    if result.places is not None:
        fields["places"] = list(result.places)
    for name in ("drawn", "forfeit", "winner"):
        if value := getattr(result, name):
            fields[name] = value
    return fields


def sides_of(fields: Json) -> list[Side]:
    """The seats that a table in JSON has."""
    return [side for side in SIDES if fields.get(side)]


def write_seats(table: Table) -> Json:
    fields: Json = {} if table.number is None else {"table": table.number}
    fields.update(table.lettered())
    fields.setdefault("b", None)
    return fields


def write_table(table: Table) -> Json:
    fields = write_seats(table)
    fields.update(write_result(table.result))
    if table.rematch:
        fields["rematch"] = True
    if table.branch:
        fields["branch"] = table.branch
    if table.date:
        fields["date"] = table.date
    fields["status"] = table.status
    return fields


def write_round_head(round: Round) -> Json:
    """All that a file says of a round but its tables."""
    head = {}
    for name in _ROUND_FIELDS:
        value = getattr(round, name)
        if value != getattr(_PLAIN_ROUND, name):
            head[name] = list(value) if name in _LISTS else value
    return head


def write_round(round: Round) -> Json:
    return {**write_round_head(round), "tables": [write_table(table) for table in round.tables]}


def write_pairing(number: int, round: Round) -> Json:
    """A round as `tanteo pair` prints it: who sits where, and nothing of results."""
    tables = []
    for table in round.tables:
        fields = write_seats(table)
        if not table.is_bye:
            fields["rematch"] = table.rematch
        if table.date:
            fields["date"] = table.date
        tables.append(fields)
    head = {key: value for key, value in write_round_head(round).items() if key in ("setup", "cut")}
    return {"number": number, **head, "tables": tables}


def stored_table(table: Table) -> Json:
    """With all that only the hub keeps."""
    fields = write_table(table)
    if table.key:
        fields["key"] = table.key
    parts = table.agreement, table.judged, table.live, table.arranged
    for part, usual in zip(parts, (UNCONTESTED, UNJUDGED, AT_REST, PAIRED), strict=True):
        if part is not usual:
            fields.update(part.model_dump(mode="json", exclude_defaults=True))
    return fields


def table_from_stored(fields: Json) -> Table:
    get = fields.get
    score, places = (
        get("score") and tuple(fields["score"]),
        get("places") and tuple(fields["places"]),
    )
    return Table(
        seats=tuple(id for side in SIDES if (id := get(side)) is not None),
        number=get("table"),
        key=get("key", ""),
        result=_result(score, get("drawn", 0), get("forfeit"), get("winner"), places),
        status=get("status", "playing"),
        rematch=get("rematch", False),
        branch=get("branch"),
        date=get("date"),
        agreement=_part(UNCONTESTED, fields),
        judged=_part(UNJUDGED, fields),
        live=_part(AT_REST, fields),
        arranged=_part(PAIRED, fields),
    )


def _part(usual: P, fields: Json) -> P:
    if fields.keys().isdisjoint(vars(usual)):
        return usual
    return usual.model_validate(fields)


def stored_round_head(round: Round) -> Json:
    head = write_round_head(round)
    if round.paired_on:
        head["paired_on"] = round.paired_on
    return head


def round_from_stored(head: Json, tables: tuple[Table, ...]) -> Round:
    known = {name: head[name] for name in (*_ROUND_FIELDS, "paired_on") if name in head}
    known |= {name: tuple(head.get(name, ())) for name in _LISTS}
    return Round(tables, **known)

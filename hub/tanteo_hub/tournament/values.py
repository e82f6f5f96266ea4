"""The checked values that an event's parts are made of."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictInt, StrictStr

from tanteo_rules.ranking.tiebreaks import TIEBREAKS

from ..problems import MOST_NAME, MOST_PLAYERS, MOST_ROUNDS, Problem
from ..validation import Invalid, Model

UNTIMED = 0  # in place of a round's minutes
LAST_TABLE = 99_999


def _printable(id: str) -> str:
    if not (id.isprintable() and id.strip() and len(id) <= MOST_NAME):
        raise Invalid(Problem("bad_value", "must have 1 to %(most)s characters", most=MOST_NAME))
    return id


def _a_day(text: str) -> str:
    with suppress(ValueError):
        if date.fromisoformat(text).isoformat() == text:
            return text
    raise Invalid(Problem("bad_value", "must be a real date, written as 2026-03-31"))


def _a_tiebreak(name: str) -> str:
    if name not in TIEBREAKS:
        options = ", ".join(TIEBREAKS)
        raise Invalid(Problem("bad_value", "must be one of: %(options)s", options=options))
    return name


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        raise Invalid(Problem("bad_value", "must name each tiebreak only once"))
    return names


Id = Annotated[StrictStr, AfterValidator(_printable)]
EntrantId = Annotated[StrictStr, Field(max_length=MOST_NAME)]  # a player's id, or a team's name
Day = Annotated[StrictStr, AfterValidator(_a_day)]
Tiebreak = Annotated[StrictStr, AfterValidator(_a_tiebreak)]
Tiebreaks = Annotated[tuple[Tiebreak, ...], AfterValidator(_each_once)]
BestOf = Literal[1, 3, 5]
MinutesOrUntimed = Annotated[StrictInt, Field(ge=UNTIMED, le=1440)]
Count = Annotated[StrictInt, Field(ge=0)]
TableNumber = Annotated[StrictInt, Field(ge=1, le=LAST_TABLE)]
Limit = Annotated[StrictInt, Field(ge=1, le=LAST_TABLE)]
PodNumber = Annotated[StrictInt, Field(ge=1, le=MOST_PLAYERS)]  # of a draft pod, or a seat in one
RoundNumber = Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)]


class Part(Model):
    def but(self, **changes: object) -> Self:
        """A copy with changes, which the caller has checked."""
        if unknown := changes.keys() - self.__pydantic_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)

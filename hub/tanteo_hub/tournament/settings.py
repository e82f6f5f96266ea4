"""What the organiser chooses for an event."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from .values import BestOf, Limit, MinutesOrUntimed, Part, RoundNumber, Tiebreaks


class Settings(Part):
    """The organiser's choices. What is None follows the ruleset."""

    system: Literal["swiss", "round_robin", "open"] = "swiss"
    team_size: Annotated[StrictInt, Field(ge=2, le=8)] | None = None  # the boards of a team match
    draft_pod: Annotated[StrictInt, Field(ge=2, le=64)] | None = None  # a pod's usual size
    most_meetings: Limit | None = None  # in a league, of the same two players
    most_matches: Limit | None = None  # in a league, of one player
    tiebreaks: Tiebreaks | None = None
    clubs_apart: StrictBool = False  # in every Swiss round, and not only the first
    best_of: BestOf | None = None
    minutes: Annotated[StrictInt, Field(ge=1, le=1440)] | None = None
    cut_best_of: BestOf | None = None  # these two follow the earlier rounds'
    cut_minutes: MinutesOrUntimed | None = None
    chess_minutes: Annotated[StrictInt, Field(ge=1, le=1440)] | None = None  # for each seat
    pairing: Literal["random", "neighbours"] | None = None
    rounds: RoundNumber | None = None  # planned, not a limit
    rotate_tables: StrictBool = False
    check_in: StrictBool = False  # only those who have checked in are paired
    card_check_in: StrictBool = False  # members may check themselves in, with their card
    sign_up: StrictBool = False  # players may enter themselves
    setups: tuple[dict[str, Any] | None, ...] = ()  # picked beforehand, from round 1 on
    show_setups: StrictBool = False  # players see the setups of rounds still to come

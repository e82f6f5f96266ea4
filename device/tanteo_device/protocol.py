"""What a unit and the hub both know of the sync: its limits, and how serial lines are framed.

    line = encode_frame({"id": 1, "unit": "9f2c41d07be35a68", "secret": "..."})
    for message in FrameReader().feed(line): ...

docs/sync.md describes the messages.
"""

import json
import zlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

__all__ = ["PROTOCOL", "FrameReader", "decode_frame", "encode_frame", "is_request"]

PROTOCOL = 1
SYNC_PATH = "/api/v1/sync"
MOST_REQUEST_BYTES = 256 * 1024
MOST_ENTRIES = 500
MOST_SEQ = 2**53 - 1
MOST_WAIT_S = 30
# An answer may carry a seat's whole log.
MOST_ANSWER_BYTES = 32 * 1024 * 1024

# Entries that speak to the organiser and not to the rules. They travel as entries so that they
# too arrive exactly once.
CALL_JUDGE = "call_judge"
CANCEL_CALL = "cancel_call"
DROP = "drop"
EXTRA_TURN = "extra_turn"
COUNT_FOR_BOTH = "count_for_both"
CHESS_CLOCK = "chess_clock"
KEEP_GAME = "keep_game"
BEGIN_MATCH = "begin_match"
LEAVE_MATCH = "leave_match"
ACCEPT = "accept"
DECLINE = "decline"
LEAGUE_ACTIONS = (BEGIN_MATCH, LEAVE_MATCH, ACCEPT, DECLINE)
DESK_ACTIONS = (
    *(CALL_JUDGE, CANCEL_CALL, DROP, EXTRA_TURN, COUNT_FOR_BOTH, CHESS_CLOCK, KEEP_GAME),
    *LEAGUE_ACTIONS,
)
BEGIN_WITHIN_S = 30  # the hub begins no match that was asked for longer ago

WITH_NEXT = "with_next"  # marks an action that one press made together with the next

UNREACHABLE = 0

_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


# What a player must be told about their report, and what lies ahead of one who is not playing.
Notice = Literal["confirm_here", "reopened", "change_asked", "organiser_decides", "overruled"]
Outlook = Literal["table", "league", "check_in", "none_planned", "out", "dropped", "finished"]


class Opponent(TypedDict):
    name: str
    state: dict[str, Any] | None  # without secrets; None where they have no counter
    last_state: NotRequired[dict[str, Any]]  # where they have none, but have counted something
    dropped: NotRequired[bool]


class OtherSeat(Opponent):
    """In a game of larger tables. One that this counter holds also has a `SecondSeat`'s fields."""

    seat: str
    ticket: NotRequired[str]
    player: NotRequired[str]
    corrections: NotRequired[list[dict[str, Any]]]
    notice: NotRequired[Notice | None]
    rank: NotRequired[int]
    points: NotRequired[int]
    outlook: NotRequired[Outlook]
    base: NotRequired[list[dict[str, Any]]]


class SecondSeat(TypedDict, total=False):
    """The other seat of a counter that holds both. Its fields mean what the view's own do."""

    ticket: str
    seat: str
    player: str
    corrections: list[dict[str, Any]]
    state: dict[str, Any]
    notice: Notice | None
    dropped: bool
    rank: int
    points: int
    outlook: Outlook
    base: list[dict[str, Any]]  # unless the unit says that it has it


class LeagueView(TypedDict, total=False):
    """While a league is open."""

    seats: list[int]  # the fewest and the most players of a match that is begun on this unit
    players: list[dict[str, str]]  # whom a table's unit may offer, unless it is in mid-match
    invitations: list[dict[str, Any]]  # that a player has yet to answer, unless in mid-match
    refused: dict[str, Any]  # why this unit's latest request was turned down


class BoardView(TypedDict):
    """One board of a team match. Its lists are in the order of the match's teams."""

    table: int | None  # None for a board that has no opponent
    players: list[str | None]
    score: list[int]  # its result, or as it has been counted so far
    done: bool
    won_by: int | None  # 0 or 1


class TeamMatchView(TypedDict):
    """A team match as it stands. A counter's own team comes first in each list."""

    teams: list[str]  # only one, for a bye
    won: list[int]  # boards
    totals: list[int]  # of the boards' scores
    done: bool  # every board has a result
    won_by: int | None  # 0 or 1, once it is done
    awaits_winner: bool  # it is level in the cut, and the organiser has yet to name the winner
    boards: list[BoardView]


class PodView(TypedDict):
    """Where a player drafts."""

    pod: int
    seat: int
    between: list[str]  # those in the seats before and after; none for a player who is alone


class SyncView(TypedDict, total=False):
    """What the hub tells a unit to show, as it travels."""

    code: str
    status: str
    identify: int
    too_late: int  # how many presses have come after their seat had gone, if any
    counted_late: int  # how many have waited for their seat to come back, and then counted
    final: dict[str, Any]  # how its last player ended, once their event has finished
    on_table: int  # the table number on which the organiser has left it
    update: str  # the id of the organiser's order to update, while it is open
    # Once a player or a table has the unit.
    event: str
    event_id: str
    player: str
    dropped: bool
    round: int | None
    announcement: dict[str, Any]
    rank: int
    points: int
    players: int
    outlook: Outlook
    league: LeagueView
    team: str
    reserve: bool  # their team has a match in this round, and they have no board in it
    team_match: TeamMatchView
    team_rank: dict[str, int]  # between rounds: its `rank` and `points`, among so many `teams`
    pod: PodView  # until round 1 starts
    named_clock: dict[str, Any]  # before round 1: a `clock`, with its `name`
    # At a table.
    ticket: str
    table: int | None
    seat: str
    nth_meeting: int  # in a league: which of these players' matches it is
    best_of: int
    cut: bool
    no_draws: bool
    setup: dict[str, Any] | None
    corrections: list[dict[str, Any]]
    state: dict[str, Any]
    opponent: Opponent  # at a table of two
    others: list[OtherSeat]  # in a game of larger tables, in seat order
    confirmers: list[str]  # there: the seats whose players must confirm a report on this counter
    absent: list[str]  # and those who did not turn up
    opponent_confirms: bool
    flags: list[dict[str, Any]]
    result: dict[str, Any] | None
    change_asked: bool
    notice: Notice | None
    judge_called: bool
    call_taken: bool  # a judge took the last call; otherwise a player cancelled it
    extra_turn: int  # which of the turns after time the table is in, or 0
    clock: dict[str, Any]
    round_paused: bool
    pace: dict[str, int]  # at which reading of the clock the table is too slow for its turns
    chess: dict[str, Any]  # the table's chess clock, if the event has them
    second: SecondSeat
    may_share: bool  # `count_for_both` would be granted
    # Unless the unit says that it has them.
    ruleset: Mapping[str, Any]
    base: list[dict[str, Any]]


class Reply(NamedTuple):
    """What came of one request: an HTTP status, or `UNREACHABLE`, and the answer's JSON."""

    id: int
    status: int
    body: dict[str, Any]


def to_bytes(message: object) -> bytes:
    """Compact JSON in UTF-8. Half a surrogate pair, which UTF-8 cannot hold, is escaped."""
    return _encode(message).encode("utf-8", "backslashreplace")


def encode_frame(message: object) -> bytes:
    """The JSON, a space, its CRC-32 in hex, and a newline."""
    body = to_bytes(message)
    return b"%s %08x\n" % (body, zlib.crc32(body))


def decode_frame(line: bytes) -> dict[str, Any] | None:
    """The message on one line, or None if the line does not check."""
    body, _, check = line.rstrip(b"\r\n").rpartition(b" ")
    if check != b"%08x" % zlib.crc32(body):
        return None
    try:
        message = json.loads(body.decode("utf-8"))
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


def is_request(message: dict[str, Any]) -> bool:
    return "secret" in message


class FrameReader:
    """Turns chunks of a serial line into messages, skipping noise, in bounded memory."""

    def __init__(self, most_bytes: int = MOST_ANSWER_BYTES) -> None:
        self._most_bytes = most_bytes
        self._line = bytearray()

    def feed(self, chunk: bytes) -> list[dict[str, Any]]:
        *ends, rest = chunk.split(b"\n")
        messages = []
        for end in ends:
            self._line += end
            message = decode_frame(bytes(self._line))
            self._line.clear()
            if message is not None:
                messages.append(message)
        self._line += rest
        if len(self._line) > self._most_bytes:
            self._line.clear()  # what is left of this line will not check
        return messages

"""What the desk says before an act that can change who has won: a player, or a team."""

from collections.abc import Iterator, Sequence

from ...problems import Problem
from ...service.state.proposals import Proposal
from ...tournament.formats import format_of, planned_rounds
from ...tournament.formats.bracket import bracket_of
from ...tournament.formats.knockout import reaches
from ...tournament.formats.struck_out import uncounted
from ...tournament.model import Event
from ...tournament.published import published
from ...tournament.standings import standings
from ...tournament.teams.entrants import entrants
from ...tournament.teams.matches import level_matches
from ..words.labels import tables_named
from ..words.ranking_labels import stage_label

_MOST_NAMED = 8


def _names(event: Event, ids: list[str]) -> str:
    names = [entrants(event).label(id) for id in ids]
    if len(names) > _MOST_NAMED:
        return ", ".join(names[:_MOST_NAMED]) + "…"
    return ", ".join(names)


def _leaders(event: Event) -> list[str]:
    return sorted(row.player.id for row in standings(entrants(event)) if row.rank == 1)


def after_finishing(event: Event, changed: Event) -> Iterator[Problem]:
    if not event.finished:
        return
    yield Problem("finished", "The event has finished, and this can change its final standings.")
    if (leaders := _leaders(changed)) and leaders != _leaders(event):
        yield Problem(
            "new_winner", "First place would go to %(names)s.", names=_names(changed, leaders)
        )


def about_changing(event: Event, changed: Event) -> Iterator[Problem]:
    """For a change to a player or a setting that ranks follow from."""
    yield from after_finishing(event, changed)
    struck = uncounted(entrants(changed)).struck_out - uncounted(entrants(event)).struck_out
    if struck and changed.has_teams:
        yield Problem(
            "struck_out",
            "The team %(team)s has played fewer than half of its matches, and so is struck out:"
            " those matches then count for no team.",
            team=_names(changed, sorted(struck)),
        )
    elif struck:
        yield Problem(
            "struck_out",
            "%(name)s has played fewer than half of their matches, and so is struck out: those"
            " matches then count for nobody.",
            name=_names(changed, sorted(struck)),
        )
    yield from format_of(event, event.started).after_earlier_change(event, changed)


def about_reports(waiting: Sequence[Proposal]) -> Problem | None:
    """For whatever ends a league's matches."""
    if not waiting:
        return None
    return Problem(
        "reports_wait",
        "Reports of games that still wait, and would not count: %(number)s.",
        number=len(waiting),
    )


def about_contested(event: Event) -> Iterator[Problem]:
    if asking := tables_named(event, lambda table: table.agreement.change_asked):
        yield Problem("change_asked", "A change of result is asked at: %(tables)s.", tables=asking)
    if denied := tables_named(event, lambda table: bool(table.arranged.disowned)):
        yield Problem("disowned", "A player denies having played: %(tables)s.", tables=denied)


def about_finishing(event: Event) -> Iterator[Problem]:
    if event.league_is_open:
        yield Problem("league_ends", "The league would take no more matches.")
    if open := tables_named(event, lambda table: not table.done):
        yield Problem("open_tables", "There is no result yet at: %(tables)s.", tables=open)
    yield from about_contested(event)
    for match in level_matches(event):
        yield Problem(
            "level_match",
            "%(first)s and %(second)s are level in round %(round)s, and no winner is named.",
            first=match.teams[0],
            second=match.teams[1],
            round=match.round,
        )
    yield from _unplayed(published(event))
    if len(event.rounds) > event.started and not event.is_league_round(len(event.rounds)):
        number = len(event.rounds)
        yield Problem("has_draft", "The pairings of round %(round)s are discarded.", round=number)


def _unplayed(event: Event) -> Iterator[Problem]:
    if bracket := bracket_of(entrants(event)):
        reached = reaches(entrants(event)).items()
        still_in = [id for id, reach in reached if reach.state != "decided"]
        if not still_in:
            return
        unplayed = [
            stage
            for stage in bracket
            if not (stage.number and all(table.done for table in event.round(stage.number).tables))
        ]
        if not unplayed:  # every board is played, and a team match is level
            yield Problem(
                "cut_undecided",
                "The standings before the knock-out would decide among %(names)s.",
                names=_names(event, still_in),
            )
            return
        yield Problem(
            "cut_unplayed",
            "Not played: %(stages)s. The standings before the knock-out would decide among"
            " %(names)s.",
            stages=", ".join(stage_label(stage.size, event.ruleset) for stage in unplayed),
            names=_names(event, still_in),
        )
    elif event.cut:
        yield Problem("cut_unplayed", "The top %(size)s has not been played.", size=event.cut)
    elif 0 < event.started < planned_rounds(event):
        yield Problem(
            "rounds_unplayed",
            "Rounds played: %(played)s of the %(planned)s that were planned.",
            played=event.started,
            planned=planned_rounds(event),
        )

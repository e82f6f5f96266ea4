"""Standings and seasons as workbooks for people to read. `exports` has those for programs."""

from decimal import Decimal

from flask_babel import gettext as _

from tanteo_rules.ranking.tiebreaks import TIEBREAKS

from ...tournament.club.season import SeasonResult
from ...tournament.club.season_results import SeasonResults
from ...tournament.formats.knockout import reaches
from ...tournament.model import Event, Player
from ...tournament.published import published
from ...tournament.ranking import Standing
from ..rankings import Listing, listings
from ..words.ranking_labels import places_label, reach_label, tiebreak_label
from ..words.record_labels import record_order
from ..words.team_ranking_labels import lineup, listing_label
from .exports import Column, Sheet, workbook
from .team_sheets import boards_sheet, matches_sheet


def standings_sheet(event: Event) -> bytes:
    """In the reader's language. Teams have a sheet, as do their players, matches and boards."""
    event = published(event)
    if not event.has_teams:
        return workbook(Sheet(_("Standings"), _ranked(Listing(event))))
    ranks = (Sheet(listing_label(listing), _ranked(listing)) for listing in listings(event))
    return workbook(*ranks, matches_sheet(event), boards_sheet(event))


def _ranked(listing: Listing) -> list[Column]:
    """A column that is empty for everyone is left out."""
    event, rows = listing.field, listing.rows
    reached = {id: reach_label(reach, event.ruleset) for id, reach in reaches(event).items()}
    return [
        Column(_("Rank"), [row.rank for row in rows]),
        *_who(listing),
        *_if_used(_("Knock-out"), [reached.get(row.player.id) for row in rows]),
        *_if_used(_("Club"), [row.player.club for row in rows]),
        *_if_used(_("Faction or deck"), [row.player.faction for row in rows]),
        Column(_("Points"), [row.points for row in rows]),
        *_records(event, rows),
        *(_tiebreak(event, name, rows) for name in event.tiebreaks),
        *_if_used(_("Bonuses"), [row.player.bonus or None for row in rows]),
        *_if_used(_("Reasons for the bonuses"), [_reasons(row.player) for row in rows]),
        *_if_used(_("Penalty"), [row.player.penalty or None for row in rows]),
        *_if_used(_("Dropped"), [_("Yes") if row.player.dropped else None for row in rows]),
    ]


def _who(listing: Listing) -> list[Column]:
    """A team and its players, or a player with any team or pod."""
    event, players = listing.event, [row.player for row in listing.rows]
    if listing.of_teams:
        lineups = ([event.label(it.id) for it in lineup(event, team.id)] for team in players)
        return [
            Column(_("Team"), [team.name for team in players]),
            Column(_("Players"), ["; ".join(names) for names in lineups]),
        ]
    columns = [Column(_("Player"), [event.label(player.id) for player in players])]
    if event.has_teams:
        columns.append(Column(_("Team"), [player.team for player in players]))
    elif event.settings.draft_pod:
        in_pod = {row.player.id: row.rank for pod in listings(event)[1:] for row in pod.rows}
        columns += _if_used(_("Pod"), [player.pod for player in players])
        columns += _if_used(_("Rank in the pod"), [in_pod.get(player.id) for player in players])
    return columns


def season_sheet(results: SeasonResults) -> bytes:
    """With what each event was worth. What does not count is text, so a row's sum is its points."""
    rows = results.rows
    own = [row.by_event for row in rows]
    columns = [
        Column(_("Rank"), [row.rank for row in rows]),
        Column(_("Player"), [row.label for row in rows]),
        Column(_("Points"), [row.points for row in rows]),
        *_if_used(_("Best places"), [places_label(row.deciding_places) or None for row in rows]),
        Column(_("Events"), [len(row.history) for row in rows]),
    ]
    for index, event in results.begun.items():
        heading = " ".join(filter(None, (event.date, event.name)))
        columns.append(Column(heading, [_worth(it.get(index)) for it in own], figures=True))
    notes = [_("A figure in brackets does not count.")] if results.scoring.best else []
    return workbook(Sheet(_("Season"), columns, notes))


def _reasons(player: Player) -> str | None:
    return "; ".join(f"{it.reason} (+{it.points})" for it in player.bonuses) or None


def _worth(result: SeasonResult | None) -> int | str | None:
    if result is None:
        return None
    return result.worth if result.counts else f"({result.worth})"


def _if_used(heading: str, cells: list[object]) -> list[Column]:
    return [Column(heading, cells)] if any(cells) else []


def _records(event: Event, rows: tuple[Standing, ...]) -> list[Column]:
    columns = {
        "wins": Column(_("Won"), [row.record.wins for row in rows]),
        "draws": Column(_("Drawn"), [row.record.draws for row in rows]),
        "losses": Column(_("Lost"), [row.record.losses for row in rows]),
    }
    return [columns[outcome] for outcome in record_order(event.ruleset)]


def _tiebreak(event: Event, name: str, rows: tuple[Standing, ...]) -> Column:
    """Rounded as pages round it, which is in decimal."""
    heading, kind = tiebreak_label(name, event.ruleset).name, TIEBREAKS[name].shown_as
    values = [row.tiebreaks[name] for row in rows]
    if kind == "whole":
        return Column(heading, values)
    places, shown_as = (3, "0.0%") if kind == "share" else (2, "0.00")
    return Column(heading, [round(Decimal(str(value)), places) for value in values], shown_as)

"""How standings, print-outs and files speak of teams and draft pods."""

from flask import Flask
from flask_babel import gettext as _

from ...invisible import kept_apart
from ...tournament.draft_pods import pods_among
from ...tournament.model import Event, Player
from ...tournament.tables import Table
from ...tournament.teams.matches import (
    TeamMatch,
    as_table,
    board_score,
    level_matches,
    tally_of,
    team_matches,
)
from ..rankings import Listing, listings, several_pods


def listing_label(listing: Listing) -> str:
    if listing.pod:
        return str(_("Pod %(number)s", number=listing.pod))
    if listing.event.has_teams:
        return str(_("Teams") if listing.of_teams else _("Players"))
    return str(_("Whole event"))


def affiliations(event: Event) -> dict[str, str]:
    """By player: their team, or their pod. It is empty for an event that has neither."""
    if event.has_teams:
        return {player.id: event.team_of(player.id) for player in event.players}
    pods = {pod: str(_("Pod %(number)s", number=pod)) for pod in several_pods(event)}
    return {player.id: pods[player.pod] for player in event.players if player.pod in pods}


def lineup(event: Event, team: str) -> list[Player]:
    """A team's players, less any who left without playing."""

    players = list(event.teams[team])
    stayed = [it for it in players if not (it.dropped and it.id in event.absentees)]
    return stayed or players


def bylines(listing: Listing) -> dict[str, str]:
    """By row, what goes under its name: a team's players, or a player's team or pod."""
    event = listing.event
    if not listing.of_teams:
        return {} if listing.pod else affiliations(event)
    return {
        team: ", ".join(kept_apart(event.label(player.id)) for player in lineup(event, team))
        for team in event.teams
    }


def matches_by_table(event: Event, number: int) -> list[TeamMatch]:
    """A round's team matches in the order of their tables, and then the byes."""
    return sorted(team_matches(event, number), key=lambda match: (match.is_bye, match.numbers))


def tables_by_pod(event: Event, number: int) -> list[Table]:
    """A round's tables in order and then its byes, pod after pod while there are pods."""
    by_pod = bool(several_pods(event)) and not event.is_cut(number)

    def place(table: Table) -> tuple[int, bool, bool, int]:
        pod = event.by_id[table.seats[0]].pod if by_pod else None
        is_mixed = len(pods_among(event, number, table.seats)) > 1
        return pod or 0, is_mixed, table.is_bye, table.number or 0

    return sorted(event.round(number).tables, key=place)


def pod_rank_label(event: Event, player: Player) -> str:
    """It is empty unless the player is ranked in one of several pods."""
    if player.pod not in several_pods(event):
        return ""
    listing = Listing(event, pod=player.pod)
    if not (row := listing.row_of(player.id)):
        return ""
    figures = {"pod": player.pod, "rank": row.rank, "players": len(listing.rows)}
    return str(_("Rank in pod %(pod)s: %(rank)s of %(players)s", **figures))


def boards_label(event: Event, match: TeamMatch) -> str:
    """The boards that each team has won, such as `2–1`, or a dash until one has a result."""
    if not any(board.decided for board in match.boards) and not match.done:
        return "–"
    return "–".join(map(str, tally_of(event, match).boards))


def team_meaning(tiebreak: str, counts_games: bool) -> str | None:
    """What a tiebreak means between teams. None where its usual words serve."""
    meanings: dict[str, str] = {
        "omw": _("The share of team matches that a team's opponents won."),
        "gw": _("The share of their games that a team's players won."),
        "ogw": _("The share of games that the opposing teams won."),
        "diff": _("A team's victory points on all its boards, less its opponents'."),
        "vp": _("A team's victory points on all its boards."),
        "sos": _("All the points that the opposing teams won."),
        "sos_mean": _("The points that the opposing teams won in each match, on average."),
        "oomw": _("The share of team matches that the opponents' opponents won."),
        "late_losses": _(
            "Losing later is better: each round that a team lost adds its number squared."
        ),
        "cumulative": _(
            "A team's points, plus a quarter of this same figure as it stood a round earlier."
        ),
        "opp_cumulative": _("The opposing teams' figure for early wins, on average."),
        "losses": _("The share of its matches that a team lost. Less is better."),
        "opp_losses": _("The share of matches that the opposing teams lost. Less is better."),
        "head_to_head": _("The points that a team won against those that are level with it."),
        "boards": _("All the boards that a team won."),
    }
    if counts_games:
        meanings["diff"] = _("The games that a team's players won less those that they lost.")
        meanings["vp"] = _("All the games that a team's players won.")
    return meanings.get(tiebreak)


def install(app: Flask) -> None:
    for function in (
        affiliations,
        as_table,
        board_score,
        boards_label,
        bylines,
        level_matches,
        lineup,
        listing_label,
        listings,
        matches_by_table,
        pod_rank_label,
        tables_by_pod,
    ):
        app.jinja_env.globals[function.__name__] = function

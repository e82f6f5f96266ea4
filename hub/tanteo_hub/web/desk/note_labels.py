"""The log's notes, in words."""

from collections import defaultdict
from collections.abc import Sequence
from json import loads

from flask_babel import format_decimal
from flask_babel import gettext as _

from tanteo_rules import Json
from tanteo_rules.play.step_words import name_action

from ...invisible import kept_apart
from ...names import first_few
from ...store.notes import Note
from ...tournament.files.table_json import sides_of
from ...tournament.model import Event
from ...tournament.tables import Result
from ..guards.access import is_organiser
from ..words.labels import date_label, labels_at, score_label, time_label
from ..words.language import say
from ..words.league_labels import table_label
from ..words.seat_words import action_label
from ..words.text_direction import each_kept_apart

_MOST_STRAY = 200


def is_private(event: Event, note: Note) -> bool:
    """A draft is the organiser's alone, and so is what is done to it."""
    return note.details.get("round", 0) > event.started and not is_organiser()


def note_label(event: Event, note: Note) -> str:
    """A kind that has no words, such as one from a newer version, is shown as it is stored."""
    details = note.details
    said: dict[str, object] = defaultdict(lambda: "?", each_kept_apart(details))
    if (names := details.get("names")) is not None:
        said["names"] = first_few(names) or "—"
    if teams := details.get("teams"):
        said["teams"] = ", ".join(map(kept_apart, teams))
    said |= _where(event, details)
    if "by_s" in details:
        said["minutes"] = minutes_label(details["by_s"])
    kind = note.kind
    if "before" in details and "names" in details:
        for key in ("result", "before"):
            said[key] = _result(details[key], details["names"])
        if kind == "change_asked" and details["result"] == details["before"]:
            kind = "report_withdrawn"
        elif kind == "result_changed" and len(details["names"]) > 2:
            kind = "result_changed_by_all"
    elif kind in ("match_recorded", "match_removed"):
        said["result"] = _result(details["result"], details["names"])
    elif kind == "match_dated":
        said["date"] = date_label(details["date"]) if details["date"] else "—"
    elif kind == "seat_corrected":
        said["what"] = action_label(event.ruleset, details["action"], _names_at(event, details))
    elif kind == "player_changed":
        said["what"] = ", ".join(_change(*change) for change in details["changes"].items())
        said["what"] = said["what"] or "—"  # it was all erased
    elif kind == "seq_conflict" and "table" in details:
        kind = "table_seq_conflict"
    elif kind == "chess_times_differed":
        for key in ("had_s", "said_s", "stands_s"):
            said[key] = " – ".join(map(time_label, details[key]))
    elif kind == "clock_changed":
        kind = f"clock_{details['do']}"
    elif kind == "announced" and not details["text"]:
        kind = "announcement_removed"
    elif kind == "cut_called" and not details["size"]:
        kind = "cut_called_off"
    templates = _templates() | _league_templates() | _team_and_draft_templates()
    if event.is_league_round(details.get("round", 0)):
        templates |= _in_place_of_a_round()
    if (template := templates.get(kind)) is None:
        return " · ".join([kind.replace("_", " "), *(f"{k}: {v}" for k, v in details.items())])
    sentences = [template % said]
    if lost := "; ".join(_lost(event, table) for table in details.get("results", ())):
        sentences.append(_("Results removed: %(results)s.", results=lost))
    if details.get("shared") and event.ruleset.has_larger_tables:
        sentences.append(_("It came from a shared counter, which other players can press."))
    elif details.get("shared"):
        sentences.append(_("It came from a shared counter, which either player can press."))
    return " ".join(sentences)


def _where(event: Event, details: Json) -> dict[str, str]:
    number, table = details.get("round", "?"), details.get("table", "?")
    if event.is_league_round(number):
        return {"place": table_label(event, number, table)}
    return {"place": _("Round %(round)s, table %(table)s", round=number, table=table)}


def minutes_label(seconds: int) -> str:
    return ("−" if seconds < 0 else "+") + str(format_decimal(abs(seconds) / 60, "0.##"))


def stray_label(event: Event, stored: str) -> str:
    """The rules have never checked a stray entry, so it may be anything."""
    try:
        action = loads(stored)
        if action["do"] == "call_judge":
            return str(_("Judge called"))
        return say(name_action(event.ruleset, action))[:_MOST_STRAY]
    except (LookupError, TypeError, ValueError, AttributeError):
        return str(_("Something that is no move of this game"))


def _names_at(event: Event, details: Json) -> list[str]:
    """Of the players at a corrected seat's table. None are named if it has been seated anew."""
    rounds = event.rounds[details["round"] - 1 : details["round"]]
    for table in (table for round in rounds for table in round.tables):
        is_seated = details.get("player") in table.seats
        if table.number == details["table"] and is_seated and table.judged.corrected:
            return labels_at(event, table)
    return []


def _result(figures: Json, names: Sequence[str]) -> str:
    """At a larger table, it may only say who did not turn up."""
    result = Result.model_validate(figures)
    return score_label(result, *names) if result.decided else str(_("no result"))


def _lost(event: Event, table: Json) -> str:
    ids = [table[side] for side in sides_of(table)]
    return _result(table, [event.label(id) if id in event.by_id else id for id in ids])


def _change(field: str, value: object) -> str:
    states = {
        "dropped": (_("back in"), _("dropped")),
        "checked_in": (_("not checked in"), _("checked in")),
        "ringer": (_("ranked"), _("ringer")),
        "member": (_("no member"), _("linked to a member")),
    }
    if field in states:
        return str(states[field][bool(value)])
    labels = {
        "name": _("Name"),
        "club": _("Club"),
        "team": _("Team"),
        "pod": _("Pod"),
        "pod_seat": _("Seat"),
        "faction": _("Faction or deck"),
        "fixed_table": _("Fixed table"),
        "penalty": _("Penalty"),
        "byes": _("Given byes"),
        "bonuses": _("Bonuses"),
    }
    shown = ", ".join(map(str, value)) if isinstance(value, list) else value
    return f"{labels.get(field, field)} → {'—' if shown in (None, '') else shown}"


def _templates() -> dict[str, str]:
    return {
        "event_made": _("Made the event."),
        "event_finished": _("Finished the event."),
        "event_reopened": _("Reopened the event."),
        "settings_changed": _("Changed the settings."),
        "players_added": _("Added %(names)s."),
        "player_changed": _("%(name)s: %(what)s."),
        "player_removed": _("Removed %(name)s."),
        "members_made": _("Made members of %(names)s."),
        "warning_recorded": _("Recorded a warning against %(name)s."),
        "game_loss_recorded": _("Recorded a game loss against %(name)s."),
        "ruling_withdrawn": _("Withdrew a note against %(name)s."),
        "all_checked_in": _("Checked everyone in."),
        "unit_given": _("Gave unit %(code)s to %(name)s."),
        "unit_freed": _("Took unit %(code)s back from %(name)s."),
        "unit_on_table": _("Left unit %(code)s on table %(table)s."),
        "unit_off_table": _("Took unit %(code)s off table %(table)s."),
        "unit_shared": _("Counter %(code)s counts for %(name)s too."),
        "seq_conflict": _("The unit of %(name)s sent two different entries %(seq)s."),
        "table_seq_conflict": _("The unit on table %(table)s sent two different entries %(seq)s."),
        "round_paired": _("Paired round %(round)s."),
        "players_swapped": _("Round %(round)s: swapped %(names)s."),
        "table_added": _("Round %(round)s: seated %(names)s at table %(table)s."),
        "players_unseated": _("Round %(round)s: unseated %(names)s."),
        "bye_given": _("Round %(round)s: gave %(names)s a bye."),
        "bye_withdrawn": _("Round %(round)s: withdrew the bye of %(names)s."),
        "setup_changed": _("Round %(round)s: changed the setup."),
        "setups_shown": _("Showed players the coming setups."),
        "setups_hidden": _("Hid the coming setups."),
        "draft_discarded": _("Discarded the pairings of round %(round)s."),
        "round_started": _("Published round %(round)s."),
        "round_taken_back": _("Took back round %(round)s."),
        "cut_called": _("Called a cut to the top %(size)s."),
        "cut_called_off": _("Called off the cut."),
        "lot_drawn": _("Drew lots among %(among)s level players. In the cut: %(names)s."),
        "lot_picked": _("Picked among %(among)s level players. In the cut: %(names)s."),
        "bracket_changed": _("Changed the bracket from round %(round)s on."),
        "result_entered": _("%(place)s: %(result)s (before: %(before)s)."),
        "result_cleared": _("%(place)s: back to its reports (before: %(before)s)."),
        "result_changed": _("%(place)s: both players now report %(result)s (before: %(before)s)."),
        "result_changed_by_all": _(
            "%(place)s: every player now reports %(result)s (before: %(before)s)."
        ),
        "result_reopened": _("%(place)s: reopened (before: %(before)s)."),
        "change_asked": _("%(place)s: asked to change %(before)s to %(result)s."),
        "report_withdrawn": _("%(place)s: took back their report of %(before)s, which stands."),
        "change_dropped": _("%(place)s: agreed again on %(result)s."),
        "change_accepted": _("%(place)s: changed it to %(result)s (before: %(before)s)."),
        "change_turned_down": _("%(place)s: kept %(result)s."),
        "seat_corrected": _("%(place)s, %(name)s: %(what)s."),
        "game_brought_back": _("Round %(round)s: brought back the game of %(name)s."),
        "call_answered": _("%(place)s: took the call."),
        "chess_times_differed": _(
            "%(place)s: a counter gave the time used on the chess clock as"
            " %(said_s)s, where the hub had %(had_s)s. It stands at %(stands_s)s."
        ),
        "chess_time_added": _("Round %(round)s, chess clock of %(name)s: %(minutes)s min."),
        "time_added": _("%(place)s: %(minutes)s min."),
        "clock_start": _("Started the clock."),
        "clock_pause": _("Paused the clock."),
        "clock_reset": _("Reset the clock."),
        "clock_adjust": _("Clock: %(minutes)s min."),
        "announced": _("Announced: %(text)s"),
        "announcement_removed": _("Took the announcement down."),
        "judge_added": _("Made %(name)s a judge."),
        "judge_revoked": _("Revoked the link of judge %(name)s."),
    }


def _league_templates() -> dict[str, str]:
    return {
        "match_begun": _("%(place)s: began it, for %(names)s."),
        "match_recorded": _("%(place)s, of %(names)s, played earlier: %(result)s."),
        "match_dated": _("%(place)s: changed its day to %(date)s."),
        "match_removed": _("%(place)s, of %(names)s: removed it (%(result)s)."),
        "match_disowned": _("%(place)s: said that they did not play it."),
        "match_upheld": _("%(place)s: decided that it stands."),
        "match_left": _("%(place)s: left on a table's unit with no result."),
        "report_dismissed": _("Threw out the report of a game of %(names)s."),
    }


def _team_and_draft_templates() -> dict[str, str]:
    return {
        "team_renamed": _("Renamed the team %(team)s to %(text)s."),
        "team_ordered": _("Put %(team)s in this order: %(names)s."),
        "team_dropped": _("Dropped the team %(team)s."),
        "team_back_in": _("Brought the team %(team)s back in."),
        "team_checked_in": _("Checked in the team %(team)s."),
        "teams_swapped": _("Round %(round)s: swapped the teams %(teams)s."),
        "teams_seated": _("Round %(round)s: paired the teams %(teams)s."),
        "teams_unseated": _("Round %(round)s: removed the match or bye of %(teams)s."),
        "team_bye_given": _("Round %(round)s: gave the team %(teams)s a bye."),
        "boards_filled": _("Round %(round)s: filled the boards with those who are here."),
        "team_winner_named": _("Round %(round)s: gave a level match to %(team)s."),
        "team_winner_cleared": _("Round %(round)s: took a level match back from %(team)s."),
        "pods_seated": _("Seated the pods."),
        "pod_seats_swapped": _("Swapped the pod seats of %(names)s."),
        "named_clock_started": _("Started the clock “%(text)s”: %(minutes)s min."),
        "named_clock_ended": _("Took down the clock “%(text)s”."),
    }


def _in_place_of_a_round() -> dict[str, str]:
    """For the notes of a league's one round."""
    return {
        "round_paired": _("Made the league ready."),
        "round_started": _("Opened the league."),
        "round_taken_back": _("Took back the opening of the league."),
        "draft_discarded": _("Took back the opening of the league."),
        "setup_changed": _("Changed the league's setup."),
        "game_brought_back": _("Brought back the game of %(name)s."),
        "chess_time_added": _("Chess clock of %(name)s: %(minutes)s min."),
    }

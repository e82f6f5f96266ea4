"""The knock-out, or cut: the best of the earlier rounds play on until one is left."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tanteo_rules.core.seats import SIDES

from ...problems import Conflict, Problem
from ..model import Event, Lot
from ..ranking import Advance
from ..rematches import flag_rematches
from ..results import checked_result
from ..table_numbers import numbered
from ..tables import Result, Round, Table, bye_for
from ..teams.entrants import entrants
from .base import Format, ResultEffects
from .bracket import Seed, bracket_of, first_level, winners_for
from .seeding import Tie, can_qualify, qualifiers, seeding, tie_at_line, with_lot


class Knockout(Format):
    may_draw = False
    seats_freely = False

    def check(self, event: Event) -> None:
        _tables(event)

    def before_pairing(self, event: Event) -> Event:
        return event if event.cut_rounds else with_lot(event)

    def pair(self, event: Event) -> Round:
        tables = self.numbered(event, len(event.rounds) + 1, _tables(event))
        seeds = () if event.cut_rounds else tuple(qualifiers(event, event.cut or 0))
        return Round(tables=tables, cut=True, seeds=seeds)

    def grounds(self, event: Event) -> object:
        if event.cut_rounds:
            return None  # see `is_out_of_date`
        if event.cut not in cut_sizes(event):
            return None
        tie = tie_at_line(event)
        return qualifiers(event, event.cut or 0), tie and sorted(tie.level)

    def is_out_of_date(self, event: Event) -> bool:
        """A later level follows from the one before it alone, whatever has been swapped."""
        if len(event.cut_rounds) == 1:
            return super().is_out_of_date(event)
        return event.rounds[-1].seated != _contenders(event)

    def is_over(self, event: Event) -> bool:
        return bool(event.cut_rounds) and len(_contenders(event)) < 2

    def numbered(self, event: Event, number: int, tables: Sequence[Table]) -> tuple[Table, ...]:
        """A swap moves no match: one that came with a file may have its number for its place."""
        if number <= len(event.rounds):
            return tuple(tables)
        return numbered(event, number, tables)

    def after_change(
        self, before: Event, after: Event, number: int, position: int
    ) -> ResultEffects:
        """Only a winner may sit in the next round."""
        old, new = (it.round(number).tables[position].winning_player for it in (before, after))
        if old == new:
            return ResultEffects(after, [])
        event, kept = after, number
        effects: list[Problem] = []
        if old and new and old in after.round(number + 1).seated:
            kept = number + 1
            event, effects = self._replace_player(after, kept, old, new)
        effects += [
            Problem("round_removed", "Round %(round)s is removed, with its results.", round=later)
            for later in range(kept + 1, len(event.rounds) + 1)
        ]
        return ResultEffects(event.but(rounds=event.rounds[:kept]), effects, reseats=True)

    def _replace_player(
        self, event: Event, number: int, old: str, new: str
    ) -> tuple[Event, list[Problem]]:
        """That match begins afresh, as if its round had been paired so."""
        round = event.round(number)
        position = next(i for i, table in enumerate(round.tables) if old in table.seats)
        was = round.tables[position]
        table = was.replacing({old: new})
        table = table.but(seats=_in_seat_order(event, table.seats))
        effects = _replacement_effects(event, number, was, table)
        if not round.draft:
            table = self.at_start(event, table)
        event = event.with_table(number, position, table)
        return event.with_round(number, flag_rematches(event, number, event.round(number))), effects

    def after_earlier_change(self, before: Event, after: Event) -> list[Problem]:
        seated = before.cut_rounds[0].seated

        def seeds(event: Event) -> list[str]:
            players = (row.player for row in seeding(event))
            return [p.id for p in players if p.id in seated or can_qualify(event, p)][: len(seated)]

        if seeds(before) == seeds(after):
            return []
        return [Problem("cut_differs", "The cut would now be seeded differently.")]

    def without_draft(self, event: Event, for_good: bool) -> Event:
        """Discarding the first round calls the cut off too."""
        without = event.but(rounds=event.rounds[:-1])
        if without.cut_rounds:
            return without
        if for_good:
            return without.but(cut=None, lot=None, leavers=())
        # An imported file need not say the cut's size.
        return without.but(cut=event.cut or bracket_of(event)[0].size)

    def at_start(self, event: Event, table: Table) -> Table:
        """Whoever has dropped since the last round has lost this match."""
        gone = [side for side, id in table.lettered() if event.by_id[id].dropped]
        if table.is_bye or not gone:
            return table
        forfeit = "both" if len(table.seats) == len(gone) == 2 else "".join(gone)
        result = checked_result(event.ruleset, table, Result(forfeit=forfeit), may_draw=False)
        table = table.with_result(result, "playing")
        return table.but(status="entered") if table.decided else table

    def is_out(self, event: Event, player_id: str) -> bool:
        return bool(event.cut_rounds) and player_id not in _contenders(event)

    def advances(self, event: Event) -> dict[str, Advance]:
        """Whoever came through a round and is no contender has lost the next, played or not."""
        still_in = {*_contenders(event), champion(event)}
        reached = {}
        for depth, round in enumerate(_started(event), 1):
            for table in round.tables:
                for id in table.seats:
                    furthest = depth + 1 if table.winning_player == id else depth
                    reached[id] = Advance(furthest, id in still_in)
        return reached


def _replacement_effects(event: Event, number: int, was: Table, table: Table) -> list[Problem]:
    before, after = set(was.seats), set(table.seats)
    [old], [new] = before - after, after - before
    effects = [
        Problem(
            "player_replaced",
            "%(new)s takes the place of %(old)s in round %(round)s.",
            new=event.label(new),
            old=event.label(old),
            round=number,
        )
    ]
    players = [] if table.is_bye else [event.by_id[id] for id in table.seats]
    gone = [player for player in players if player.dropped]
    if was.decided and gone:
        effects.append(Problem("result_void", "That match loses its result."))
    elif was.decided:
        effects.append(
            Problem("result_void", "That match loses its result, and must be played again.")
        )
    for player in gone:
        name = event.label(player.id)
        effects.append(
            Problem("forfeited", "%(name)s has dropped, and so loses that match.", name=name)
        )
    return effects


def _started(event: Event) -> list[Round]:
    return [round for round in event.cut_rounds if not round.draft]


def _latest_tables(event: Event) -> tuple[Table, ...]:
    started = _started(event)
    return started[-1].tables if started else ()


def _contenders(event: Event) -> set[str]:
    """Those who are in a match, and those who came through theirs and have not dropped."""
    contenders: set[str] = set()
    for table in _latest_tables(event):
        if not table.done:
            contenders.update(id for side, id in table.lettered() if side not in table.absent)
        elif (winner := table.winning_player) and not event.by_id[winner].dropped:
            contenders.add(winner)
    return contenders


def champion(event: Event) -> str | None:
    """The only one left. If all who came through have dropped, it is the one who stayed longest."""
    event = entrants(event)
    left = _contenders(event)
    if not left:
        left = {id for table in _latest_tables(event) if (id := table.winning_player)}
        if leavers := [id for id in event.leavers if id in left]:
            return leavers[-1]
    return left.pop() if len(left) == 1 else None


class Reach(NamedTuple):
    """How far a player has got."""

    stage: int  # by the number of players that it has room for, and 1 for the champion
    state: Literal["decided", "still_in", "unplayed"]  # the last if the event finished without it


def reaches(event: Event) -> dict[str, Reach]:
    """By player, for those who are in the knock-out, once it has started.

    Where teams play it, only they get anywhere, so ask this of the `entrants`.
    """
    if event.has_teams:
        return {}
    sizes = [stage.size for stage in bracket_of(event, drafts=False)]
    found = {}
    for id, (rounds_reached, still_in) in Knockout().advances(event).items():
        reach = Reach(sizes[min(rounds_reached, len(sizes)) - 1], "decided")
        if still_in:
            reach = reach._replace(state="unplayed" if event.finished else "still_in")
        found[id] = reach
    if winner := champion(event):
        found[winner] = Reach(1, "decided")
    return found


def cut_sizes(event: Event) -> list[int]:
    """The cuts that could be called now."""
    field = sum(can_qualify(event, player) for player in entrants(event).players)
    sizes = event.ruleset.tournament.cut_sizes
    return [] if event.cut_rounds else [size for size in sizes if size <= field]


def check_cut_size(event: Event, size: int, place: str) -> None:
    if size not in (sizes := event.ruleset.tournament.cut_sizes):
        options = ", ".join(map(str, sizes))
        raise Problem("bad_value", "must be one of: %(options)s", options=options).under(place)


def proposed_cut(event: Event) -> int | None:
    """The ruleset's for the field that began, or the largest that those who are left can fill."""
    usual = event.ruleset.tournament.suggested_cut(entrants(event).field_size)
    return max((size for size in cut_sizes(event) if size <= usual), default=None)


def before_cut(event: Event) -> Event:
    """For an event whose knock-out has not started: the same, less any draft of that."""
    return Knockout().without_draft(event, for_good=False) if event.cut_rounds else event


def open_tie(event: Event) -> Tie | None:
    """One that pairing the cut's first round now, or pairing it again, would have to draw for."""
    if _started(event) or not event.is_cut(event.started + 1):
        return None
    tie = tie_at_line(before_cut(event))
    return None if tie is None or tie.is_settled_by(event.lot) else tie


def with_tie_as_seated(event: Event) -> Event:
    """For a draft that is about to start, whatever has become of the tie since it was paired."""
    if (tie := open_tie(event)) is None:
        return event
    through = tuple(id for id in tie.level if id in entrants(event).rounds[-1].seated)
    if len(through) in (0, len(tie.level)):
        return event.but(lot=None)
    lot = Lot(level=tuple(sorted(tie.level)), through=through, picked=True)
    return event.but(lot=lot)


def with_cut(event: Event, size: int | None) -> Event:
    """The event with its cut called, or with no size called off."""
    if size and event.cut == size:
        return event
    if size is not None:
        check_cut_size(event, size, "size")
    event.check_running()
    if event.cut_rounds:
        raise Conflict("cut_begun", "The knock-out has already been paired.")
    qualifiers(event, size or 0)
    return event.but(cut=size, lot=None)


def _tables(event: Event) -> list[Table]:
    """Of the next round. One whose opponent has dropped, or did not come through, has a bye."""
    tables = []
    for branch, ids in enumerate(_due(event), 1):
        if len(ids) > len(SIDES):  # only a file can have so many tables in the round before
            raise Conflict("final_too_large", "More have come through than one table seats.")
        if len(ids) > 1:
            tables.append(Table(_in_seat_order(event, ids), branch=branch))
        elif ids:
            tables.append(bye_for(ids[0]).but(branch=branch))
    return tables


def _in_seat_order(event: Event, ids: Sequence[str]) -> tuple[str, ...]:
    """At a larger table, the better seed plays earlier. A file need not give the seeds."""
    if not (event.ruleset.has_larger_tables and event.cut_rounds):
        return tuple(ids)
    order = [*event.cut_rounds[0].seeds, *(row.player.id for row in seeding(event)), *ids]
    return tuple(sorted(ids, key=order.index))


def _due(event: Event) -> list[list[str]]:
    """Who is due at each match of the next level."""
    played, bracket = len(event.cut_rounds), bracket_of(event)
    if not played:
        assert event.cut is not None
        by_seed = qualifiers(event, event.cut)
        return [
            [by_seed[slot.number - 1] for slot in match.slots if isinstance(slot, Seed)]
            for match in first_level(event.cut, event.ruleset.tournament.seats).matches
        ]
    contenders = _contenders(event)
    if len(contenders) < 2:
        raise Conflict("event_over", "The knock-out has been played to its end.")
    return [
        [id for id in winners_for(match, bracket[played - 1]) if id in contenders]
        for match in bracket[played].matches
    ]

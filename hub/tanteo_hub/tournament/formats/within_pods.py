"""A draft's rounds: the first across each pod's table, and the rest Swiss within each pod."""

from ...problems import Conflict
from ..draft_pods import check_seats, is_seated, pods_of, with_latecomers_seated
from ..model import Event, Player
from ..ranking import rank
from ..tables import Round, Table, bye_for
from .swiss import Swiss, swiss_tables


class WithinPods(Swiss):
    def check(self, event: Event) -> None:
        super().check(event)
        if not is_seated(event):
            raise Conflict("no_pods", "Seat the pods first. Round 1 is paired from their seats.")

    def before_pairing(self, event: Event) -> Event:
        return with_latecomers_seated(event)

    def pair(self, event: Event) -> Round:
        event, number = with_latecomers_seated(event), len(event.rounds) + 1
        to_come, rows = self.planned_rounds(event) - number, rank(event).rows
        position = {row.player.id: index for index, row in enumerate(rows)}
        tables = []
        for pod in pods_of(event).values():
            if number == 1:
                tables += _across(pod)
            else:
                own = [rows[at] for at in sorted(position[player.id] for player in pod)]
                tables += swiss_tables(event, own, to_come)
        return Round(tables=self.numbered(event, number, tables))

    def grounds(self, event: Event) -> object:
        seats = [(player.id, player.pod, player.pod_seat) for player in event.players if player.pod]
        return super().grounds(event), seats

    def check_edit(self, before: Event, after: Event) -> None:
        check_seats(after)


def _across(pod: list[Player]) -> list[Table]:
    """Each meets the one furthest away, whose picks they know least of. Empty seats close up."""
    playing = [player.id for player in pod if 1 not in player.byes]
    resting = [player.id for player in pod if 1 in player.byes]
    half = len(playing) // 2
    tables = [Table((playing[at], playing[at + half])) for at in range(half)]
    return [*tables, *map(bye_for, [*resting, *playing[2 * half :]])]

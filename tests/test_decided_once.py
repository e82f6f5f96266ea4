"""Whatever has been played, a unit and a phone in the same seat propose and offer the same."""

from itertools import product
from random import Random

import pytest

from tanteo_device.screens.games.chain.points import ChainPointsScreen
from tanteo_device.screens.games.chain.scoring import ClausesScreen, SchemeClausesScreen
from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_device.screens.games.objectives.points import PointsScreen
from tanteo_device.screens.games.objectives.scoring import ScoreScreen
from tanteo_device.screens.games.tracks.totals import TotalsScreen
from tanteo_device.screens.parts.widgets import Menu
from tanteo_device.screens.report import ReportScreen
from tanteo_rules.play.moves import moves
from tests.device.screens.stage import from_menu
from tests.rules.chance import random_action
from tests.support.api import life
from tests.support.hall import press
from tests.support.served import Keys, Player, in_step

IN_PLAY = LifeScreen | PointsScreen | TotalsScreen | ChainPointsScreen
GAME_ENDINGS = [life(-99), *({"do": "next_game", "result": r} for r in ("won", "lost", "drawn"))]


def table(server, api, ruleset, knock_out):
    event = api.event(2, ruleset, **({"cut": 2} if knock_out else {}))
    api.start(event)
    players = [Player(server, api, event, id) for id in ("p1", "p2")]
    in_step(*players)
    return players


def sendable(unit):
    """The scores that a hold of OK would send, of those that the keys can reach."""
    screen = ReportScreen(unit)
    for score in product(range(11), repeat=2):
        screen.changed = dict(enumerate(score))
        if screen.allows(screen.values) and not unit.verdict.refusal(screen.claim):
            yield list(score)


def scorable(unit):
    """What the rows of every objective's list would score, in this turn and in each before it."""
    state = unit.stored.seat.state
    for id, turn in product(state.objectives, range(state.turn)):
        rows = ScoreScreen(unit, id, turn).items()
        yield from (row.move.action for row in rows if row.move and not row.move.refusal)


def scorable_in_chain(unit):
    earlier = (ClausesScreen(unit, turn) for turn in range(unit.stored.seat.state.turn))
    for screen in (*earlier, SchemeClausesScreen(unit)):
        yield from (move.action for move in screen.ways if not move.refusal)


def open_tracks(seat):
    """Each track and turn with room. A unit and a phone ask for their amounts in different ways."""
    listed = [*moves(seat).values(), *moves(seat, earlier=True).values()]
    return where_scored(move.action for move in listed if not move.refusal)


def where_scored(actions):
    return {(it["track"], it.get("turn")) for it in actions if it["do"] == "score"}


def menu_moves(unit):
    """Each move that the unit's menus list, and whether it would be accepted."""
    unit.go_home()
    press(unit, "menu")
    items = list(unit.screen.items())
    for item in [item for item in items if item.id in ("turn", "orbs")]:
        item.run()
        assert isinstance(unit.screen, Menu)
        items += unit.screen.items()
    unit.go_home()
    return [(item.move.action, not item.move.refusal) for item in items if item.move]


@pytest.mark.slow
# Each run is slow, so there is one ruleset of each kind. A knock-out changes only the report, which
# is in games or in points whatever the family.
@pytest.mark.parametrize(
    ("ruleset", "knock_out"),
    [
        *product(["crystal-force", "life-20", "gg18", "plain-vp"], [False, True]),
        *product(["flesh-and-blood", "wh40k-11", "m4e-gg0"], [False]),
    ],
)
def test_unit_and_phone_agree_through_random_play(server, api, ruleset, knock_out):
    random, compared = Random(f"{ruleset} {knock_out}"), 0
    for _ in range(3):
        players = table(server, api, ruleset, knock_out)
        for unit in (player.unit for player in players if player.unit.stored.seat.setup):
            seat = unit.stored.seat
            count = getattr(seat.ruleset, "choose", 1)  # a chain holds one at a time
            unit.act({"do": "choose", "schemes": random.sample(seat.setup.pool, count)})
        for _ in range(12):
            for player in random.choices(players, k=5):
                stored, ends = player.unit.stored, random.random() < 0.15
                action = random.choice(GAME_ENDINGS) if ends else random_action(stored.seat, random)
                if action["do"] != "report":
                    stored.act(action)
            in_step(*players)
            for player in players:
                compare(player.unit, Keys(player.panel()))
                compared += isinstance(player.unit.home, IN_PLAY)
    assert compared > 30


def compare(unit, phone):
    figures, allowed = ReportScreen(unit).values, list(sendable(unit))
    if phone.scores:
        assert sorted(phone.scores) == allowed
        assert phone.proposed == (figures if figures[:2] in allowed else figures[2:])
    else:
        assert phone.proposed == figures
        assert phone.level_refused == ([0, 0] not in allowed)
    if isinstance(unit.home, TotalsScreen):
        assert where_scored(phone.likely) == open_tracks(unit.stored.seat)
    if isinstance(unit.home, PointsScreen | ChainPointsScreen):
        offered = (scorable if isinstance(unit.home, PointsScreen) else scorable_in_chain)(unit)
        on_phone = [action for action in phone.likely if action["do"] in ("score", "reveal")]
        assert sorted(map(sorted_items, on_phone)) == sorted(map(sorted_items, offered))
    if isinstance(unit.home, IN_PLAY):
        listed = menu_moves(unit)
        assert listed
        assert [(action, action in phone.likely) for action, _ in listed] == listed


def sorted_items(action):
    return sorted(action.items())


@pytest.mark.parametrize("knock_out", [False, True])
def test_unit_and_phone_offer_the_same_endings_where_nothing_is_counted(server, api, knock_out):
    first, second = table(server, api, "any-game", knock_out)
    picked = []
    for key in ("up", "right", "down"):
        first.unit.go_home()
        press(first.unit, key)
        if isinstance(first.unit.screen, ReportScreen):
            picked.append(list(first.unit.screen.claim.score))
    assert picked == Keys(first.panel()).scores
    assert ([0, 0] in picked) is not knock_out
    first.act({"do": "concede"})
    in_step(first, second)
    assert ReportScreen(second.unit).values[:2] == Keys(second.panel()).proposed == [1, 0]


def test_a_seat_that_went_on_alone_proposes_both_its_losses_on_either_counter(server, api):
    loser, winner = table(server, api, "crystal-force", knock_out=False)
    for action in (life(-30), {"do": "next_game", "result": "lost"}, life(-30)):
        loser.unit.act(action)
    in_step(loser, winner)
    for player, score in ((loser, [0, 2, 0]), (winner, [2, 0, 0])):
        assert ReportScreen(player.unit).values == Keys(player.panel()).proposed == score


def test_a_unit_says_why_it_sends_no_level_score_in_a_knock_out(server, api):
    unit = table(server, api, "crystal-force", knock_out=True)[0].unit
    from_menu(unit, "report")
    press(unit, "up", "right", "up", "ok!")
    assert (unit.stored.seat.state.report, "needs a winner" in unit.notice.words) == (None, True)
    press(unit, "up", "ok!")
    assert unit.stored.seat.state.report.score == (1, 2)

"""Bots find their way to a league's matches by the keys alone."""

import pytest

from tests.device.leagues import NAMES, LeagueHall, bot_on


def agreed(hall):
    return [list(table.seats) for table in hall.matches if table.status == "agreed"]


@pytest.mark.parametrize(
    ("ruleset", "size"),
    [("life-20", 2), ("gg18", 2), ("any-game", 2), ("commander", 2), ("commander", 4)],
)
@pytest.mark.slow
def test_a_bot_on_a_tables_unit_plays_one_party_after_another(ruleset, size):
    hall = LeagueHall(ruleset, NAMES)
    bot = bot_on(hall.table_unit())
    parties = [hall.ids[-size:], hall.ids[size:0:-1]]
    for party in parties:
        bot.walk_up(party)
        hall.let_bots_play([bot], until=lambda: not bot.walking_up)
    hall.let_bots_play([bot], until=lambda: len(agreed(hall)) == 2)
    assert agreed(hall) == parties


@pytest.mark.parametrize(("ruleset", "size"), [("life-20", 2), ("commander", 3)])
def test_bots_on_their_own_units_accept_and_play(ruleset, size):
    hall = LeagueHall(ruleset)
    party = hall.ids[:size]
    bots = [bot_on(hall.own_unit(player), seed) for seed, player in enumerate(party)]
    for count in (1, 2):
        hall.invite(*party)
        hall.let_bots_play(bots, until=lambda count=count: len(agreed(hall)) == count)
    assert agreed(hall) == [party, party]


def test_a_bot_can_be_told_to_leave_invitations_alone():
    hall = LeagueHall()
    bot = bot_on(hall.own_unit(hall.ids[0]))
    bot.accepts = False
    hall.invite(hall.ids[1], hall.ids[0])
    assert not bot.play()


@pytest.mark.parametrize("party", [(0, 0), (0,), (0, 1, 2), (0, None)])
def test_a_bot_forgets_a_party_that_its_unit_does_not_offer(party):
    hall = LeagueHall()
    bot = bot_on(hall.table_unit())
    bot.walk_up("nobody" if place is None else hall.ids[place] for place in party)
    assert (bot.play(), bot.walking_up) == (False, False)


def test_a_bot_that_is_refused_is_ready_for_the_next_party():
    hall = LeagueHall("any-game", most_meetings=1)
    bot = bot_on(hall.table_unit())
    for party in (hall.ids[:2], hall.ids[:2], hall.ids[2:4]):
        bot.walk_up(party)
        hall.let_bots_play([bot], until=lambda: not bot.walking_up)
    assert [list(table.seats) for table in hall.matches] == [hall.ids[:2], hall.ids[2:4]]


def test_a_bot_gives_a_match_up_when_told_to():
    hall = LeagueHall()
    bot = bot_on(hall.table_unit())
    hall.begin(bot.unit, *hall.ids[:2])
    bot.give_up()
    hall.let_bots_play([bot], until=lambda: not hall.matches)
    assert bot.unit.stored.tickets == ()


def test_a_bot_begins_a_lost_match_again_and_keeps_its_game():
    hall = LeagueHall()
    bot, backup = bot_on(hall.table_unit()), hall.back_up()
    hall.begin(bot.unit, *hall.ids[:2])
    hall.play(bot.unit, "down", "down")
    hall.restore(backup)
    hall.sync_all()
    bot.walk_up(hall.ids[:2])
    stored = bot.unit.stored
    hall.let_bots_play([bot], until=lambda: stored.tickets and not stored.local)
    assert stored.ticketed[0].state.counters["life"] == 18

"""A unit that stays in one event for months."""

from contextlib import suppress
from random import Random

import pytest

from tanteo_device.keys.controls import KEYS
from tanteo_device.stored.pruning import KEPT_MATCHES, MATCHES_BETWEEN_PRUNINGS
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.view import View
from tanteo_hub.problems import Problem
from tanteo_hub.service.commands.people.players import change_player
from tanteo_rules.words import LANGUAGES
from tests.device.leagues import NAMES, LeagueHall, bot_on, lose_link
from tests.device.test_journal import SEATING, opened
from tests.support.api import life
from tests.support.hall import press


def play_matches(card, count, presses=3, is_heard=True):
    """With a restart before each. Returns the card's size after each."""
    sizes = []
    for number in range(1, count + 1):
        stored, ticket = opened(card), f"t{number}"
        stored.acked = stored.last_seq if is_heard else 0
        view = View(event_id="e", round=1, table=number, ticket=ticket, league_seats=(2, 2))
        stored.see(view, {ticket: SEATING})
        for _ in range(presses):
            stored.act(life(-1))
        stored.journal.flush()
        sizes.append(len(card.content))
    return sizes


@pytest.mark.parametrize("presses", [0, 3])
def test_the_journal_stops_growing(presses):
    sizes = play_matches(MemoryCard(), 100, presses)
    assert max(sizes[60:]) < 1.05 * max(sizes[:60])


def test_the_latest_matches_are_kept_whole():
    play_matches(card := MemoryCard(), 75)
    stored = opened(card)
    kept = [entry.match for entry in stored.entries]
    assert kept == [number for number in range(kept[0], 76) for _ in range(3)]
    assert KEPT_MATCHES <= len(set(kept)) <= KEPT_MATCHES + MATCHES_BETWEEN_PRUNINGS
    assert (stored.last_seq, stored.seat.state.counters["life"]) == (225, 17)


def test_all_that_the_hub_lacks_is_kept():
    play_matches(card := MemoryCard(), 45, is_heard=False)
    assert [entry.seq for entry in opened(card).entries] == list(range(1, 136))


def test_the_roster_is_never_written_to_the_card():
    league = LeagueHall()
    unit = league.table_unit()
    before = league.card_of(unit)
    league.do(change_player, league.ids[1], {"name": "Mei Lin"})
    league.sync_all()
    assert "Mei Lin" in [entrant.name for entrant in unit.link.league.entrants]
    assert league.card_of(unit) == before
    assert b"Mei" not in before


def disturb(league, random, backup):
    match random.randrange(6):
        case 0:
            league.restore(backup)
        case 1:
            league.restarted(random.choice(league.units))
        case 2:
            lose_link(random.choice(league.units))
        case 3:
            league.do(change_player, random.choice(league.ids), {"dropped": random.random() < 0.3})
        case _:
            others = random.sample(league.ids[1:], league.event.ruleset.most_seats - 1)
            league.invite(*others, league.ids[0])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ruleset", ["life-20", "any-game", "commander"])
@pytest.mark.slow
def test_no_keys_or_mishaps_cut_a_screens_text_or_part_a_unit_from_its_card(ruleset, language):
    names = [*NAMES[:8], "Wolfgang Maximilian " * 3 + "W", "W" * 60, "王伟", "Жанна Ζωή"]
    league, random, cut = LeagueHall(ruleset, names, language), Random(ruleset + language), set()
    league.table_unit(), league.own_unit(league.ids[0])
    backup, bots = league.back_up(), {}
    for _ in range(500):
        unit = random.choice(league.units)
        bot, luck = bots.setdefault(unit, bot_on(unit)), random.random()
        if luck < 0.04:
            with suppress(Problem):
                disturb(league, random, backup)
        elif luck < 0.05:
            backup = league.back_up()
            bot.give_up()
        elif luck < 0.3 or not bot.play():
            press(unit, random.choice([*KEYS, "ok", "ok!", 4]))
            bot.walk_up(random.sample(league.ids, league.event.ruleset.most_seats))
        cut.update(unit.draw().cut)
        league.sync_all()
        cut.update(unit.draw().cut)
    assert cut == set()
    for unit in league.units:
        reread = opened(MemoryCard(league.card_of(unit)))
        assert logs_of(reread) == logs_of(unit.stored)


def logs_of(stored):
    return stored.offered, bool(stored.local), stored.game and [it.log for it in stored.game.seats]

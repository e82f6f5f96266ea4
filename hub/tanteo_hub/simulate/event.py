"""A whole event, played by bots over real sockets and pseudo-terminals."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tanteo_device.cable import SerialTransport
from tanteo_device.http import HttpTransport
from tanteo_device.loop import Transport
from tanteo_device.sim.fleet import Fleet, SimulatedUnit
from tanteo_device.sim.live_faults import StormyTransport, harass
from tanteo_device.unit import Unit
from tanteo_rules import Json

from ..bridge import run_bridge
from ..problems import Problem
from ..web.server.hub_server import Server
from .audit import audit
from .cables import Cables
from .league import League
from .organiser import Organiser
from .plan import Plan
from .team_audit import misranked_teams

_STUCK_S = 60
_PLAY_BEFORE_RESTART_S = 0.2


def simulate(
    plan: Plan,
    hub: tuple[str, str] | None = None,
    progress: Callable[[int], None] = lambda tables: None,
) -> Json:
    """`hub` is a running hub's address and key. `progress` hears how many tables have finished."""
    with ExitStack() as stack:
        own = None
        if hub is None:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            own = stack.enter_context(closing(_OwnHub(folder)))
            hub = own.server.url, own.server.key
        organiser = stack.enter_context(closing(Organiser(*hub)))
        cables = _bridged_cables(stack, hub[0], plan)
        organiser.make_event(
            "Simulation", plan.ruleset.data, plan.players, plan.seed, plan.settings
        )
        units, storms = _units(plan, hub[0], cables)
        faults: Counter[str] = Counter()
        fleet = Fleet(units)
        stack.callback(fleet.stop)
        hand_out(organiser, [simulated.unit for simulated in units], plan.units == "table")
        league = League(plan, organiser, units) if plan.league else None
        if plan.draft_pod:
            organiser.call("POST", "/pods", {})
        tables = level_matches = 0
        for number in _rounds(plan, organiser):
            if number == 1 or not league:
                organiser.start_round(number)
            if league:
                league.advance()
            if plan.faults and own:
                time.sleep(_PLAY_BEFORE_RESTART_S)
                own.restart()
                faults["hub_restarted"] += 1
            if league:
                _await_matches(league, fleet, progress, number * plan.tables)
            else:
                tables += _await_round(organiser, fleet, progress, tables)
            if number > plan.rounds:
                level_matches += organiser.name_winners()
        fleet.stop()
        faults = sum((storm.tally for storm in storms), faults)
        earlier = league.earlier_cards if league else []
        found = audit(
            chain(earlier, (unit.reread() for unit in units)), organiser.call("GET", "/logs")
        )
        report = {
            "event_id": organiser.event_id,
            "presses": sum(unit.presses for unit in units),
            **found._asdict(),
            "faults": dict(sorted(faults.items())),
            "standings": organiser.call("GET", "/standings"),
        }
        if plan.team_size:
            rows = organiser.call("GET", "/team-standings")
            misranked = misranked_teams(organiser.call("GET", ""), rows, plan.ruleset.tournament)
            report.update(team_standings=rows, misranked=misranked, level_matches=level_matches)
        return report


def _rounds(plan: Plan, organiser: Organiser) -> Iterator[int]:
    """The number of each, once the one before it has been played."""
    yield from range(1, plan.rounds + 1)
    if plan.cut:
        organiser.call("POST", "/cut", {"size": plan.cut})
        for number in count(plan.rounds + 1):
            yield number
            if organiser.is_at_the_final():
                return


class _OwnHub:
    def __init__(self, folder: Path) -> None:
        self._folder, self._running = folder, ExitStack()
        self.server = self._running.enter_context(Server(folder))

    def restart(self) -> None:
        self.close()
        self.server = self._running.enter_context(Server(self._folder, port=self.server.port))

    def close(self) -> None:
        self._running.close()


def _bridged_cables(stack: ExitStack, url: str, plan: Plan) -> Cables:
    wired = {"http": 0, "serial": plan.unit_count, "mixed": plan.unit_count // 2}[plan.link]
    cables = stack.enter_context(closing(Cables(wired)))
    if wired:
        stop, opened = threading.Event(), threading.Semaphore(0)
        paths = [far for _, far in cables.ends]
        bridge = threading.Thread(
            target=run_bridge, args=[url, paths, stop, lambda path: opened.release()]
        )
        bridge.start()
        stack.callback(bridge.join)
        stack.callback(stop.set)
        # Opening a port empties it, and a unit that had already asked would wait to ask again.
        if not all(opened.acquire(timeout=_STUCK_S) for _ in paths):
            raise Problem("stuck", "A simulated unit cannot reach the hub.")
    return cables


def _units(
    plan: Plan, url: str, cables: Cables
) -> tuple[list[SimulatedUnit], list[StormyTransport]]:
    links: list[Transport] = [SerialTransport(near) for near, _ in cables.ends]
    links += [HttpTransport(url) for _ in range(plan.unit_count - len(links))]
    storms = []
    if plan.faults:
        storms = [StormyTransport(link, f"{plan.seed}:link:{n}") for n, link in enumerate(links)]
        cables.line = lambda index, data: storms[index].line(data)
    units = [SimulatedUnit(t, Random(f"{plan.seed}:{n}")) for n, t in enumerate(storms or links)]
    for n, (unit, storm) in enumerate(zip(units, storms, strict=False)):
        unit.after_press = partial(harass, unit, storm, Random(f"{plan.seed}:unit:{n}"))
    return units, storms


def hand_out(organiser: Organiser, units: Sequence[Unit], to_tables: bool = False) -> None:
    """Give each player or table its unit, as soon as it shows a code."""
    for number, unit in enumerate(units, 1):
        gives_up_at = time.monotonic() + _STUCK_S
        while not unit.stored.view.code:
            if time.monotonic() > gives_up_at:
                raise Problem("stuck", "A simulated unit cannot reach the hub.")
            time.sleep(0.01)
        if to_tables:
            organiser.call("PUT", f"/tables/{number}/unit", {"code": unit.stored.view.code})
        else:
            organiser.hand_out(f"p{number}", unit.stored.view.code)


def _await_round(
    organiser: Organiser, fleet: Fleet, progress: Callable[[int], None], earlier: int
) -> int:
    """Returns how many tables it had."""
    before, gives_up_at = None, 0.0
    while True:
        tables = organiser.call("GET", "/live")["tables"]
        done = sum(table["status"] in ("agreed", "entered") for table in tables)
        progress(earlier + done)
        unit_states = (simulated.unit.stored for simulated in fleet.units)
        if done == len(tables) and all(stored.acked == stored.last_seq for stored in unit_states):
            return done
        if tables != before:
            before, gives_up_at = tables, time.monotonic() + _STUCK_S
        if fleet.error or time.monotonic() > gives_up_at:
            raise Problem("stuck", "The simulated round has stopped moving.")
        time.sleep(0.05 + len(tables) / 1000)


def _await_matches(
    league: League, fleet: Fleet, progress: Callable[[int], None], matches: int
) -> None:
    """Until so many have finished. Later ones begin meanwhile."""
    before, gives_up_at = None, 0.0
    while league.finished < matches:
        league.advance()
        progress(league.finished)
        acked = [simulated.unit.stored.acked for simulated in fleet.units]
        if acked != before:
            before, gives_up_at = acked, time.monotonic() + _STUCK_S
        if fleet.error or time.monotonic() > gives_up_at:
            raise Problem("stuck", "The simulated round has stopped moving.")
        time.sleep(0.05 + len(acked) / 1000)

"""The units whose build is not the hub's, of any event or none, and how their updates are going."""

from typing import NamedTuple

from ..state.hub import Hub
from ..state.unit_builds import difference
from ..state.unit_registry import Unit
from ..state.update_orders import Order
from .unit_health import SILENT_S

_MOST_LISTED = 1024


class UnitUpdate(NamedTuple):
    code: str
    version: str | None
    build: str | None
    state: str  # a `Difference`, or else its order's step
    percent: int | None  # of the bundle, while it fetches
    reason: str | None  # why it failed
    silent: bool
    can_update: bool  # an order now would take it, and not to an earlier version
    is_newer: bool  # the same, but to an earlier version
    under_way: bool
    player: str | None  # who has it, by name
    table: int | None  # or where it lies


def _is_silent(hub: Hub, unit: Unit) -> bool:
    return unit.heard_at is None or hub.now() - unit.heard_at > SILENT_S


def _player_of(hub: Hub, unit: Unit) -> str | None:
    return hub.hosted(unit.event).event.label(unit.player) if unit.event and unit.player else None


def any_says_its_version(hub: Hub) -> bool:
    """Until one does, the hub need not work out its own build."""
    return any(unit.health.get("version") for unit in hub.units.by_id.values() if not unit.is_phone)


def _order_to_show(hub: Hub, unit: Unit, build: str) -> Order | None:
    """How one ended is no longer true if the card has since been changed by other means."""
    order = hub.update_orders.get(unit.id)
    if order is None or order.is_open:
        return order
    if order.step == "done":
        return None if difference(unit, build) else order
    return None if unit.update and unit.update.build == build else order


def list_updates(hub: Hub, build: str) -> list[UnitUpdate]:
    """The club's own come first, so that no stranger's can crowd them out."""
    found: list[tuple[bool, UnitUpdate]] = []
    for unit in hub.units.by_id.values():
        order, differs = _order_to_show(hub, unit, build), difference(unit, build)
        silent, under_way = _is_silent(hub, unit), bool(order and order.is_open)
        if not (under_way or ((order or differs) and not silent)):
            continue
        percent = None
        if order and order.step == "fetch":
            percent = min(100, 100 * order.sent // order.bundle.manifest.size)
        row = UnitUpdate(
            unit.code,
            unit.health.get("version"),
            unit.update.build if unit.update else None,
            order.step if order else str(differs),
            percent,
            order.reason if order and order.step == "failed" else None,
            silent,
            can_update=differs == "differs" and not under_way,
            is_newer=differs == "newer" and not under_way,
            under_way=under_way,
            player=_player_of(hub, unit),
            table=unit.table,
        )
        found.append((not unit.claimed, row))
    found.sort(key=lambda pair: (pair[0], pair[1].code))
    return [row for _, row in found[:_MOST_LISTED]]

"""The hall: pages for players and onlookers."""

from . import aids, counter, join, member_page, overlay, own_page, projector, public, season

BLUEPRINTS = [
    module.blueprint
    for module in (aids, counter, join, member_page, overlay, own_page, projector, public, season)
]

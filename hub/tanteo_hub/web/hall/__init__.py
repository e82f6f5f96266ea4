"""The hall: pages for players and onlookers."""

from . import (
    aids,
    counter,
    front_door,
    join,
    member_page,
    offline,
    overlay,
    own_page,
    projector,
    public,
    remember,
    season,
    shop,
    team_pages,
)

_PARTS = (
    aids,
    counter,
    front_door,
    join,
    member_page,
    offline,
    overlay,
    own_page,
    projector,
    public,
    remember,
    season,
    shop,
    team_pages,
)
BLUEPRINTS = [part.blueprint for part in _PARTS]

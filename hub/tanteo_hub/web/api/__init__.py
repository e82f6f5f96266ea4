"""The JSON API. docs/api.md lists its routes, which are public."""

from flask import Blueprint

from . import draft_pods, events, floor, judges, players, rounds, teams, units, updates

_MODULES = (draft_pods, events, floor, judges, players, rounds, teams, units, updates)
PARTS = [module.blueprint for module in _MODULES]

blueprint = Blueprint("api", __name__)
for part in PARTS:
    blueprint.register_blueprint(part)

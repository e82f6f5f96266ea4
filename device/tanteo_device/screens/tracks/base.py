"""The rules and the state of a game of tracks, with their types."""

from __future__ import annotations

from tanteo_rules.internal import TrackRuleset, Tracks, TrackState

from ..screen import Screen, from_unit


class TracksScreen(Screen):
    rules: TrackRuleset = from_unit("stored.seat.ruleset")
    family: Tracks = from_unit("stored.seat.family")
    state: TrackState = from_unit("stored.seat.state")

    def filled(self, track: str) -> str:
        return f"{self.state.tracks[track]}/{self.rules.tracks[track].cap}"

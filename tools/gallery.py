"""Draws every screen of the unit in both languages: .venv/bin/python -m tools.gallery"""

from pathlib import Path

from PIL import Image, ImageOps

from tanteo_rules.words import LANGUAGES
from tests.device.screens.scenes import scenes

FOLDER = Path(__file__).parents[1] / "docs/images/unit"
GLOW, GLASS, CASE = (214, 242, 255), (0, 0, 0), (45, 58, 55)
SCALE, BEZEL, GAP = 2, 3, 4
# The strips that the players' guides show.
STRIPS = {
    "event": ("code", "table", "agreed"),
    "life": ("life", "life-burst", "history"),
    "points": ("choose", "points", "score-secret"),
    "tracks": ("amounts", "tracks", "command-points"),
    "chain": ("chain-choice", "chain", "chain-rival"),
    "result": ("report", "confirm", "disputed"),
    "two": ("two-life", "two-own", "two-chess"),
    "two-points": ("two-points", "two-pass", "two-own-points"),
    "home": ("home-match", "home-two", "home-winner"),
    "change": ("agreed", "ask", "change-asked"),
    "table": ("pod-life", "pod-damage", "pod-out"),
    "table-shared": ("pod-one", "pod-one-report", "board-scores"),
    "league": ("league-idle", "league-names", "league-party"),
    "team": ("team-notice", "team-menu", "team-boards"),
    "draft": ("draft-seat", "draft-clock", "draft-time"),
    "update": ("update-trust", "update-receiving", "update-trial"),
    "league-own": ("league-invited", "league-invitation", "league-own-agreed"),
}


def sheet(frames, across):
    tiles = [
        ImageOps.expand(ImageOps.colorize(frame.convert("L"), GLASS, GLOW), BEZEL, GLASS)
        for frame in frames
    ]
    width, height = tiles[0].width + GAP, tiles[0].height + GAP
    image = Image.new("RGB", (across * width + GAP, -(-len(tiles) // across) * height + GAP), CASE)
    for index, tile in enumerate(tiles):
        image.paste(tile, (GAP + index % across * width, GAP + index // across * height))
    larger = image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)
    return larger.quantize(3)


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        frames = {name: unit.frame() for name, unit in scenes(language)}
        sheet(frames.values(), 6).save(FOLDER / f"all-{language}.png", optimize=True)
        for strip, names in STRIPS.items():
            image = sheet([frames[name] for name in names], len(names))
            image.save(FOLDER / f"{strip}-{language}.png", optimize=True)


if __name__ == "__main__":
    main()

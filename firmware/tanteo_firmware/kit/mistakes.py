"""What can be wrong with a card, in words short enough for the unit's panel."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tanteo_rules.words import LANGUAGES

from ..words import translate

AT_LINE = "tanteo.txt line {line}: {mistake}"
MESSAGES = {
    "no_file": "No tanteo.txt on the card",
    "not_text": "Save tanteo.txt as plain text",
    "two_files": "{detail} is not read: rename it",
    "no_equals": "the line has no = sign",
    "unknown": "unknown setting",
    "misspelt": "did you mean {detail}?",
    "twice": "{detail} is set twice",
    "language": "language is en or es",
    "country": "country is a code like ES or GB",
    "no_country": "Wi-Fi needs a country, like ES",
    "hub": "hub is an address, usb or none",
    "wifi": "a Wi-Fi name has 32 bytes at most",
    "password": "a password has 8 to 63 characters",
    "no_wifi": "put a wifi line above each password",
    "no_hotspot": "fill in hotspot or wifi above password",
    "hotspot_name": "a hotspot's name takes no tab, and is not blank",
    "hotspot_open": "put a password line below hotspot",
    "hotspot_password": "a hotspot's password has 8 to 63 characters, without accents",
    "hotspot_and_wifi": "fill in hotspot or wifi, not both",
    "password_is_key": "password goes on the poster, so it must differ from key",
    "key": "key needs 8 or more characters, without spaces or accents",
    "key_for_wifi": "the Wi-Fi's password goes in password, not in key",
    "hub_only": "{detail} is for the hub's card only",
    "name": "name takes a-z, 0-9 and -",
    "board": "Check board in tanteo.txt. Using {detail}",
    "profile": "{detail} is missing or has a mistake",
    "in_memory": "Card fault: a power cut will lose the game",
    "writable": "Card fault: its system is not read-only",
}
# The messages name a setting as the code does, and a card may also name it in Spanish.
SPANISH_NAMES = {
    "board": "placa",
    "hub": "central",
    "language": "idioma",
    "country": "país",
    "wifi": "red",
    "hotspot": "red propia",
    "password": "contraseña",
    "key": "clave",
    "name": "nombre",
}
_A_SETTING = re.compile(rf"\b({'|'.join(SPANISH_NAMES)})\b")
_ABOUT_FILES = ("two_files", "profile")  # whose detail is a file's name, such as board.toml


class Mistake(NamedTuple):
    """It never quotes a value, which could be a password."""

    kind: str
    line: int = 0
    detail: str = ""

    def say(self, language: str) -> str:
        said = translate(language, MESSAGES[self.kind], detail=self.detail)
        if language == "es" and self.kind not in _ABOUT_FILES:
            said = _A_SETTING.sub(lambda name: f'"{SPANISH_NAMES[name[0]]}"', said)
        return translate(language, AT_LINE, line=self.line, mistake=said) if self.line else said


def warning(mistakes: Sequence[Mistake], language: str | None) -> str:
    """The first mistake and a count of the rest. With no language to go by, it is said in both."""
    words = " / ".join(mistakes[0].say(each) for each in ([language] if language else LANGUAGES))
    return words + (f" (+{len(mistakes) - 1})" if mistakes[1:] else "")


def report(mistakes: Sequence[Mistake]) -> str:
    return "\n".join("".join(f"{m.say(each)}\n" for each in LANGUAGES) for m in mistakes)

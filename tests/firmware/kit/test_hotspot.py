"""From `hotspot` in a hub's tanteo.txt to NetworkManager's profile and the note for the hub."""

import configparser
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanteo_firmware.kit import hotspot, network
from tanteo_firmware.kit.mistakes import Mistake, warning
from tanteo_firmware.kit.settings import Settings, parse
from tanteo_firmware.kit.wireless import Network
from tanteo_hub.web.joining.wifi import Wifi
from tests.support.programs import PROJECT

GOOD = "country = ES\nhotspot = Peña #1\npassword = eight or more\n"
OWN = Network("Peña #1", "eight or more")
PROFILE = "run/NetworkManager/system-connections/tanteo-hotspot.nmconnection"


@pytest.mark.parametrize(
    "typed",
    [
        GOOD,
        "Red propia: “Peña #1”\nContraseña: eight or more\nPaís: es",
        "country = ES\nhotspot = Peña #1\npassword =\nwifi =\npassword = eight or more",
    ],
)
def test_a_hotspot_is_a_name_and_a_password(typed):
    assert parse(typed, "hub") == Settings(country="ES", hotspot=OWN)


@pytest.mark.parametrize("line", ["hotspot", "wifi"])
def test_the_new_cards_one_password_serves_whichever_line_is_filled_in(line):
    card = (PROJECT / "hardware/system/hub.txt").read_text("utf-8").replace("@KEY@", "")
    for name, value in {"country": "ES", line: OWN.name, "password": OWN.password}.items():
        card = card.replace(f"\n{name} =", f"\n{name} = {value}")
    wanted = {"hotspot": {"hotspot": OWN}, "wifi": {"networks": [OWN]}}[line]
    assert parse(card, "hub") == Settings(country="ES", **wanted)


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        ("hotspot = Club\npassword = hunter2222", 1, "Wi-Fi needs a country"),
        ("hotspot = Club\npassword = hunter2222\ncountry = Spain", 3, "country is a code"),
        ("country = ES\nhotspot = Club\npassword = hunter2", 3, "has 8 to 63 characters"),
        ("country = ES\nhotspot = Club\npassword = hunter2ñandú", 3, "without accents"),
        ("country = ES\nhotspot = Club\npassword = " + "a" * 64, 3, "has 8 to 63 characters"),
        ("country = ES\nhotspot = Club\npassword =", 2, "put a password line below hotspot"),
        ("country = ES\nhotspot = Club\n# password = hunter2222", 2, "put a password line"),
        ("country = ES\nhotspot = A\tB\npassword = hunter2222", 2, "takes no tab"),
        (f"country = ES\nhotspot = {'ñ' * 17}\npassword = hunter2222", 2, "32 bytes at most"),
        ("country = ES\nhotspot = Club\nwifi = Shop\npassword = hunter2222", 2, "not both"),
        ("country = ES\nhotspot =\nwifi =\npassword = hunter2222", 4, "hotspot or wifi above"),
        ("country = ES\nkey = hunter2222\nhotspot = A\npassword = hunter2222", 4, "must differ"),
    ],
)
def test_a_mistake_is_named_in_both_languages_and_makes_no_hotspot(typed, line, said):
    settings = parse(typed, "hub")
    english, spanish = (warning(settings.mistakes, each) for each in ("en", "es"))
    assert (settings.hotspot, len(settings.mistakes)) == (None, 1)
    assert english.startswith(f"tanteo.txt line {line}: ")
    assert said in english
    assert spanish.startswith(f"tanteo.txt línea {line}: ")
    assert not any(word in spanish for word in ("hotspot", "password", "hunter"))


def test_a_routers_network_stands_when_a_hotspot_is_beside_it():
    settings = parse(f"wifi = Shop\npassword = hunter2222\n{GOOD}", "hub")
    assert (settings.hotspot, settings.networks) == (None, [Network("Shop", "hunter2222")])


def test_the_first_of_two_hotspots_stands():
    settings = parse(f"{GOOD}hotspot = Other\npassword = hunter2222", "hub")
    assert (settings.hotspot, settings.mistakes) == (OWN, [Mistake("twice", 4, "hotspot")])


def test_a_unit_makes_no_hotspot_and_gives_its_password_to_no_other_network():
    settings = parse(f"wifi = Open\n{GOOD}", "unit")
    assert (settings.hotspot, settings.networks) == (None, [Network("Open")])
    assert settings.mistakes == [Mistake("hub_only", 3, "hotspot")]


def test_a_clave_meant_for_the_players_does_not_become_the_organisers_key():
    settings = parse("país = ES\nred propia = Club\nclave = hunter2222", "hub")
    assert (settings.key, settings.hotspot) == (None, None)
    assert Mistake("key_for_wifi", 3) in settings.mistakes


NAMES = st.sampled_from(["hotspot", "password", "wifi", "key", "pasword"])
VALUES = st.sampled_from(["", '" "', "short", "eight or more"]) | st.text()


@given(st.lists(st.tuples(NAMES, VALUES), max_size=4))
def test_any_hotspot_that_is_made_has_a_password_and_suits_the_poster(lines):
    made = parse("\n".join(["country = ES", *map("=".join, lines)]), "hub").hotspot
    assert made is None or "T:WPA;" in Wifi(*made).code


def written(text, root, firewall_works=True):
    commands = []
    network.write_profiles(
        parse(text, "hub"), root, lambda command: commands.append(command) or firewall_works
    )
    return commands


def test_the_profile_is_wpa2_alone_at_a_fixed_address_and_goes_with_its_lines(tmp_path):
    assert written(GOOD, tmp_path) == [hotspot.FORWARD_NOTHING]
    profile = configparser.ConfigParser(interpolation=None)
    profile.read(tmp_path / PROFILE)
    assert (profile["wifi"]["mode"], profile["wifi"]["band"]) == ("ap", "bg")
    assert dict(profile["ipv4"]) == {"method": "shared", "address1": "10.42.0.1/24"}
    security = [profile["wifi-security"][name] for name in ("psk", "proto", "pairwise", "group")]
    assert security == [r"eight\sor\smore", "rsn;", "ccmp;", "ccmp;"]
    note = json.loads((tmp_path / hotspot.NOTE).read_text())
    assert note == {**OWN._asdict(), "address": "10.42.0.1", "room": 7}
    assert written("country = ES", tmp_path) == []
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_there_is_no_hotspot_without_its_firewall_and_the_desk_can_tell(tmp_path):
    written(GOOD, tmp_path, firewall_works=False)
    assert not (tmp_path / PROFILE).exists()
    assert (tmp_path / hotspot.NOTE).exists()


def test_the_hubs_service_is_told_where_the_note_is():
    service = (PROJECT / "hardware/system/tanteo-hub.service").read_text()
    assert f"Environment=TANTEO_HOTSPOT=/{hotspot.NOTE}\n" in service


@pytest.mark.parametrize(
    ("model", "firmware", "room"),
    [
        ("4 Model B Rev 1.4", "minimal", 19),
        ("4 Model B Rev 1.4", "standard", 7),
        ("3 Model B Rev 1.2", "minimal", 7),
        ("400 Rev 1.0", "minimal", 7),
    ],
)
def test_only_a_radio_that_loads_the_minimal_firmware_has_more_room(
    tmp_path, model, firmware, room
):
    tree, chosen = tmp_path / "sys/firmware/devicetree/base", tmp_path / "etc/alternatives"
    for folder in (tree, chosen):
        folder.mkdir(parents=True)
    (tree / "model").write_text(f"Raspberry Pi {model}\0")
    (chosen / "cyfmac43455-sdio.bin").symlink_to(f"/lib/cyfmac43455-sdio-{firmware}.bin")
    assert hotspot.room(tmp_path) == room

"""Pages refuse in people's words, and programs are still told the keys."""

import io
import json
import re
from pathlib import Path

import pytest

from tanteo_hub.problems import cannot_store
from tanteo_hub.web.words.language import explain
from tests.support.api import event_file
from tests.support.phones import id_of, one_table

WORKBOOK = (Path(__file__).parents[1] / "lists/cases/workbook.xlsx").read_bytes()
EVENT = json.dumps(event_file(), indent=1).encode()
LONG = "x" * 200
# The login draws its own refusal, and the others have no fields, or would end the round.
NOT_PROVOKED = r"^/(api|login|desk/hub)|/(finish|take-back)$"
UNWORDED = re.compile(
    r"^[\w.\[\]]+: |\w_\w|'[a-z]+', |\b(the|is|must|should|be|not|of|expect\w*)\b", re.I
)


@pytest.fixture
def refusal(server):
    """What the organiser is told on sending a form, or None if it is accepted."""
    server.app.config["WTF_CSRF_ENABLED"] = False
    desk = server.app.test_client()

    def send(path, form, language="es"):
        desk.get(f"/login?key={server.key}")
        headers = {"X-Tanteo": "queue", "Accept-Language": language}
        answer = desk.post(path, data=form, headers=headers)
        assert answer.status_code < 500, (path, form)
        return answer.json["message"] if answer.status_code >= 400 else None

    return send


@pytest.fixture
def upload(refusal):
    def send(kind, content, name="f", language="es"):
        file = (io.BytesIO(content), name)
        if kind == "event":
            return refusal("/desk/import", {"file": file}, language)
        return refusal("/desk/", {"name": "Liga", "ruleset_file": file}, language)

    return send


def test_a_form_names_a_field_as_its_label_does(api, refusal):
    id = id_of(one_table(api, "gg18", settings={"sign_up": True}))
    desk, table = f"/desk/{id}", f"/desk/{id}/rounds/1/tables/1"
    settings = {"name": "Liga"}
    player = {"player": "p1", "name": "Ana", "club": "", "faction": ""}
    for path, form, said in [
        ("/desk/", {"name": " ", "ruleset": "gg18"}, "«Nombre» debe tener de 1 a 80 caracteres."),
        (f"{desk}/settings", {**settings, "rounds": "31"}, "«Rondas suizas» debe ser como mucho"),
        (f"{desk}/settings", {**settings, "minutes": "1,5"}, "«Minutos por ronda» debe ser un nú"),
        (f"{desk}/players", {"name": " "}, "«Nuevo jugador» debe tener"),
        (f"{desk}/players/edit", {**player, "fixed_table": "0"}, "«Mesa fija» debe ser al menos"),
        (f"{desk}/players/edit", {**player, "penalty": "100"}, "«Puntos de sanción» debe ser"),
        (f"{desk}/judges", {"name": " "}, "«Nombre del juez» debe tener"),
        (f"{desk}/again", {"name": " "}, "«Nombre del nuevo torneo» debe tener"),
        (f"{desk}/announcement", {"text": LONG}, "«Aviso para unidades y pantallas» debe"),
        (f"{desk}/clock", {"minutes": "2000"}, "«Minutos» debe ser como mucho 1440."),
        (f"{table}/time", {"minutes": "2000"}, "«Minutos extra para esta mesa» debe ser como"),
        (f"/e/{id}/join", {"name": " "}, "«Tu nombre» debe tener"),
    ]:
        assert (refusal(path, form) or "").startswith(said), path
    english = refusal(f"{desk}/judges", {"name": " "}, "en")
    assert english == "“Judge's name” must have 1 to 80 characters."


@pytest.mark.slow
def test_no_form_refuses_with_a_key_or_in_english(server, api, refusal):
    """Every field that any page has is sent to every form, with each kind of wrong value."""
    templates = Path(server.app.root_path, "templates").rglob("*.html")
    fields = {name for page in templates for name in re.findall(r' name="(\w+)"', page.read_text())}
    id = id_of(one_table(api, "gg18", settings={"sign_up": True}))
    values = {"id": id, "number": 1, "table": 1, "mark": "checked_in", "value": "yes"}
    heard = set()
    # A table's forms go first, since others can take the table away.
    for rule in sorted(server.app.url_map.iter_rules(), key=lambda r: "table" not in r.arguments):
        if "POST" not in rule.methods or re.search(NOT_PROVOKED, rule.rule):
            continue
        path = rule.build({name: values.get(name, "x") for name in rule.arguments})[1]
        for wrong in (" ", "-1", "99999", LONG):
            form = {**dict.fromkeys(fields, wrong), "player": "p1", "seat": "a"}
            for name in (wrong, "Ana"):
                heard.add(refusal(path, {**form, "name": name}))
    assert len(heard) > 25
    assert [said for said in heard if said and UNWORDED.search(said)] == []


@pytest.mark.parametrize(
    "content",
    [
        WORKBOOK,
        b"Nombre;Club\r\nAna;Sur\r\n",
        "Ana\nÍñigo".encode("utf-16"),
        b"%PDF-1.7\n\xe2\xe3",
        b"\x89PNG\r\n",
        b"SQLite format 3\0\x10",
        b"\x1f\x8b\x08",
    ],
    ids=range(7),
)
def test_a_file_of_the_wrong_kind_is_told_what_is_taken(upload, content):
    assert ".json" in upload("event", content)
    assert ".toml" in upload("ruleset", content)


def test_an_event_and_a_ruleset_are_not_taken_for_each_other(upload):
    assert ".json" in upload("event", b'# Casa\nextends = "gg18"\n')
    assert ".toml" in upload("ruleset", EVENT)


def test_a_fault_in_an_event_file_is_placed_by_its_player_or_table(upload):
    def said(**changes):
        return upload("event", json.dumps({**event_file(), **changes}, indent=1).encode())

    players = [{"id": "p1", "name": "Ana"}, {"id": "p2", "name": ""}]
    assert said(players=players) == ("f, jugador n.º 2: «Nombre» debe tener de 1 a 80 caracteres.")
    assert said(players=[{"id": "p1"}]) == (
        'f, jugador n.º 1: Falta «Nombre» (en el archivo se escribe "name").'
    )
    assert said(rounds=[{"tables": [{"a": "p1", "b": "p9"}]}]) == (
        "f, ronda 1, encuentro n.º 1: p9 no está entre los jugadores."
    )
    drawn = [{"tables": [{"a": "p1", "b": "p2", "score": [5, 4], "drawn": 1}]}]
    assert "no se cuentan partidas empatadas" in said(ruleset="gg18", rounds=drawn)
    assert said(ruleset={"extends": "gg18", "turns": 0}).startswith("f: La clave «turns»")
    assert upload("event", b'{"name": "Liga", "players": []}') == (
        'f: Falta «Juego» (en el archivo se escribe "ruleset").'
    )


def test_a_parser_is_never_quoted(upload):
    assert upload("event", b'{"name": }') == (
        "f: Esto no es JSON válido: mira la línea 1, columna 10 "
        "(falta un valor, o está mal escrito). Aquí va un archivo de torneo, que acaba en .json."
    )
    assert upload("ruleset", b'extends = "gg18"\nname = "Casa\n') == (
        "f: no es TOML válido: hay comillas sin cerrar; mira la línea 2, columna 13."
        " Aquí va un reglamento, que acaba en .toml."
    )
    assert upload("ruleset", b'extends = "gg18"\n[tournament]\nminutes = 0').startswith(
        "f: La clave «tournament.minutes» debe ser un número entero de 1 a"
    )
    for cut in range(1, len(EVENT), 17):
        assert not UNWORDED.search(upload("event", EVENT[:cut])[3:])


def test_the_systems_words_are_translated_or_left_out(server):
    with server.app.test_request_context("/desk/?lang=es"):
        assert "(disco lleno)" in explain(cannot_store(OSError(28, "No space left on device")))
        assert explain(cannot_store(OSError("Something rare"))) == (
            "La central no puede escribir en su disco. No se ha cambiado nada."
        )


def test_the_api_names_a_field_by_its_keys_in_any_language(server):
    headers = {"Authorization": f"Bearer {server.key}", "Accept-Language": "es"}
    file = event_file(players=0) | {"players": [{"id": "p1"}]}
    answer = server.app.test_client().post("/api/v1/events", json=file, headers=headers)
    assert answer.json["message"] == "players[0].name: falta"

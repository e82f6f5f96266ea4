"""Answers are compressed, static files are kept, and a refresh gets only what changed."""

import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanteo_hub.web.server import changed_lines
from tests.support.phones import id_of
from tests.support.raw import send

GZIP = {"Accept-Encoding": "br, gzip"}


def rebuilt(old, changes):
    return [line for it in changes for line in ([it] if isinstance(it, str) else old[slice(*it)])]


def refresh(server, path, had=""):
    return send(server, "GET", path, headers={"X-Tanteo": "refresh", "X-Tanteo-Copy": had})


@pytest.mark.parametrize("path", ["/events", "/static/base.css", "/api/v1{event}/standings"])
def test_text_is_compressed_only_for_a_client_that_asks(server, api, path):
    path = path.format(event=api.event(16))
    plain, packed = send(server, "GET", path), send(server, "GET", path, headers=GZIP)
    assert gzip.decompress(packed.content) == plain.content
    assert len(packed.content) < len(plain.content) / 2
    assert "Accept-Encoding" in packed.getheader("Vary")
    refused = send(server, "GET", path, headers={"Accept-Encoding": "gzip;q=0"})
    assert refused.content == plain.content


def test_only_the_current_version_of_a_static_file_is_kept_for_good(server):
    page = send(server, "GET", "/events").content.decode()
    current = re.search(r'src="(/static/v-\w+/page.js)"', page)[1]
    answers = [
        send(server, "GET", it) for it in (current, "/static/v-0/page.js", "/static/page.js")
    ]
    assert ["immutable" in it.getheader("Cache-Control") for it in answers] == [True, False, False]
    assert len({it.content for it in answers}) == 1
    tag = send(server, "GET", "/static/page.js", headers=GZIP).getheader("ETag")
    assert send(server, "GET", "/static/page.js", headers={"If-None-Match": tag}).status == 304
    missing = send(server, "GET", current.replace("page.js", "../app.py"))
    assert (missing.status, missing.getheader("Cache-Control")) == (404, "no-store")


LINES = st.lists(st.sampled_from(["", "<tr>", "</tr>", "Íñigo", "1", "\r"]), max_size=30)


@given(LINES, LINES)
def test_the_changes_make_the_new_page_from_the_old(old, new):
    hashes = [hash(line.encode()) for line in old]
    assert rebuilt(old, changed_lines.changes(hashes, [line.encode() for line in new])) == new


def test_a_refresh_after_a_result_is_a_few_lines(server, api):
    event = api.event(64)
    api.start(event)
    first = refresh(server, path := f"/e/{id_of(event)}")
    api.ok("PUT", f"{event}/rounds/1/tables/5/result", {"score": [2, 1]})
    second = refresh(server, path, first.getheader("X-Tanteo-Copy"))
    assert len(second.content) < len(first.content) / 20
    page = "\n".join(rebuilt(first.content.decode().split("\n"), json.loads(second.content)))
    assert (page.count("Win 2–1"), page.count("Loss 1–2"), page.count("<li>")) == (1, 1, 64)


def test_a_page_whose_copy_is_forgotten_is_sent_whole(server, api, monkeypatch):
    monkeypatch.setattr(changed_lines, "_MOST_LINES_KEPT", 1)
    had = refresh(server, "/events").getheader("X-Tanteo-Copy")
    assert refresh(server, "/events", had).content.startswith(b"<!doctype html>")

import pytest

from tests.support.club import Desk


@pytest.fixture
def organiser(server):
    client = server.app.test_client()
    client.get("/login", query_string={"key": server.key})
    return client


@pytest.fixture
def club(server, api):
    return Desk(server, api)

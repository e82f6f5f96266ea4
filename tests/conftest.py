import gc
import os
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from tanteo_hub.web.server.hub_server import Server
from tests.support.api import Api
from tests.support.browser import chromium, guarded_page
from tests.support.hall import Hall

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
_BEYOND_INSTALLING = ("real_events", "test_eavesdropping")  # files from elsewhere, and root
# A browser costs about a second a test, so only these files' tests use one without `--slow`.
_MAIN_PATHS_IN_A_BROWSER = (
    "test_counter_play",
    "test_counter_sync",
    "test_dashboard",
    "test_demo",
    "test_every_page",
    "test_floor_pages",
    "test_screen_and_paper",
    "test_shared_phone",
)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow") or any(".py" in argument for argument in config.args):
        return
    config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
    items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    if "browser" in item.fixturenames and item.path.stem not in _MAIN_PATHS_IN_A_BROWSER:
        return True
    return item.get_closest_marker("slow") is not None


def pytest_collection_finish():
    """Looking through the collected tests for garbage would take an eighth of the time."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    may_skip = any(name in item.nodeid for name in _BEYOND_INSTALLING)
    if report.skipped and os.environ.get("TANTEO_NO_SKIPS") and not may_skip:
        report.outcome, report.longrepr = "failed", f"Skipping is forbidden: {report.longrepr}"
    return report


@pytest.fixture
def hall():
    return Hall()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Each test has a hub of its own, which would compile every template again."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture(scope="session", autouse=True)
def compiled_routes():
    """Each hub would also compile the same two hundred routes, which is most of its start."""
    compile_builder, compiled = Rule._compile_builder, {}

    def once(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with patch.object(Rule, "_compile_builder", once):
        yield


@pytest.fixture
def server(tmp_path, compiled_templates):
    with Server(tmp_path / "hub") as running:
        running.app.jinja_env.bytecode_cache = compiled_templates
        yield running


@pytest.fixture
def api(server):
    client = Api(server)
    yield client
    client.close()


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with guarded_page(browser) as opened:
        yield opened

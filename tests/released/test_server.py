"""Links, bookmarks and unsent ratings from the first release still work."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from annotator.app.navigation import PAGES
from tests.released.fixtures import DATABASES, assert_kept, recorded, released_database
from tests.support.app import Server, menu, open_link

LINKS = recorded("links.json")
SURFACE = recorded("surface.json")


@pytest.fixture(scope="module", params=DATABASES)
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with released_database(request.param, folder) as location, Server("serve", "--db", location) as started:
        yield started


def ask(server, method, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response, response.read()


def sync(server, name, *events):
    """As a browser that signed in under the release: with its cookie, and the name of its outbox."""
    headers = {"Cookie": f"judgeproof={LINKS[name]['token']}", "X-Judgeproof": "desk"}
    body = json.dumps({"desk": LINKS[name]["desk"], "events": events, "with_skipped": True})
    return ask(server, "POST", "/desk/sync", body, headers)


@pytest.mark.parametrize("name", ["ana", "ben", "lea"])
def test_a_link_signs_in(server, name):
    token = LINKS[name]["token"]
    response, _ = ask(server, "GET", f"/join/{token}")
    assert response.status == 303
    assert f"judgeproof={token}" in response.getheader("Set-Cookie")


def test_a_revoked_link_stays_revoked(server):
    response, _ = ask(server, "GET", f"/join/{LINKS['cy']['token']}")
    assert response.status == 403
    response, _ = sync(server, "cy")
    assert response.status == 401


@pytest.mark.parametrize("name", ["ana", "ben"])
def test_a_desk_goes_on_where_it_stopped(server, name):
    old = LINKS[name]["reply"]
    response, body = sync(server, name)
    assert response.status == 200
    assert_kept(old, json.loads(body), name)

    event = {"id": "unsent", "task": old["queue"][0], "kind": "answer", "at": time.time() * 1000}
    event |= {"side": "a", "criterion": "faithfulness", "value": 4, "version": old["version"]}
    _, body = sync(server, name, event)
    assert json.loads(body)["saved"] == ["unsent"]


def test_the_routes_answer(server):
    for route, status in SURFACE["routes"].items():
        response, _ = ask(server, *route.split())
        assert response.status == status, route


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_the_lead_has_a_page_at_every_address(server, browser):
    page = open_link(browser, f"{server.url}/join/{LINKS['lea']['token']}")
    expect(menu(page)).to_be_visible()
    linked = {f"/{tab.path}" for each in PAGES for tab in each.tabs}
    # CHANGELOG.md says where these went.
    merged = "versions progress labels stress failures recheck traces rubric golden new-study".split()
    assert set(SURFACE["pages"]) - {"/", *(f"/{path}" for path in merged)} <= linked
    page.goto(f"{server.url}/run-judges")
    expect(page.locator(".jp-tabs [aria-current]")).to_have_text("Run judges")
    page.context.close()

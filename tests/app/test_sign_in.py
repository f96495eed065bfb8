"""Company sign-in, in Chromium, through a real OpenID provider on loopback."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from annotator.review.access import desk_key
from annotator.review.sign_in import AccessSettings, verified_email
from annotator.store.links import links_of_study
from tests.support.app import Server, run
from tests.support.desk import all_saved, rate_task, serious_faults, shown_answers
from tests.support.openid import openid_provider
from tests.support.studies import team_of, write_study

ACCOUNTS = {
    "id-ana": {"email": "Ana@Example.org", "email_verified": True},
    "id-ben": {"email": "ben@example.org", "email_verified": True},
    "id-lea": {"email": "lea@example.org", "email_verified": True},
    "id-stranger": {"email": "eve@example.org", "email_verified": True},
    "id-unverified": {"email": "cy@example.org", "email_verified": False},
    "id-silent": {"email": "cy@example.org"},
    "id-entra-unverified": {"email": "cy@example.org", "xms_edov": False},
    "id-entra": {"email": "eve@example.org", "xms_edov": True},
}


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    folder = tmp_path_factory.mktemp("company")
    with openid_provider(ACCOUNTS) as issuer:
        settings = {
            "JUDGEPROOF_OIDC_ISSUER": issuer,
            "JUDGEPROOF_OIDC_CLIENT_ID": "judgeproof",
            "JUDGEPROOF_OIDC_CLIENT_SECRET": "client-secret",
            "JUDGEPROOF_PERSONAL_LINKS": "off",
        }
        run("invite", "lea", "--lead", "--email", "lea@example.org", "--db", folder / "study.db")
        with team_of(folder / "study.db", write_study(folder / "small"), ["dee"]) as team:
            for name in ("ana", "ben", "cy"):
                team.run("invite", name, "--email", f"{name}@example.org")
            team.run("batch", "--answers", 12, "--reviewer", "ana", "--reviewer", "ben")
            with Server("serve", "--db", team.location, env=settings) as team.server:
                yield team
                assert not re.search(r"/join/|session\.|client-secret|example\.org|Reply", team.server.output)


@pytest.fixture
def page(browser):
    with closing(browser.new_context()) as profile:
        # The provider's own page asks for a style sheet on the internet.
        profile.route(re.compile(r"^https://"), lambda route: route.abort())
        yield profile.new_page()


def choose_account(page, subject):
    expect(page.get_by_role("heading", name="Authorize Client")).to_be_visible()
    page.get_by_role("button", name=subject, exact=True).first.click()


def sign_in(page, company, subject):
    page.goto(f"{company.server.url}/sign-in")
    choose_account(page, subject)


def has_access(page, company, name):
    desk = {"desk": desk_key_of(company, name)}
    return page.request.post(f"{company.server.url}/desk/sync", data=desk, headers={"X-Judgeproof": "desk"}).ok


def desk_key_of(company, name):
    with company.database.reading() as transaction:
        return next(desk_key(link) for link in links_of_study(transaction, 1) if link.name == name)


def test_the_first_lead_signs_in_invites_by_address_and_signs_out(company, page):
    page.goto(company.server.url)
    page.get_by_role("button", name="Sign in").click()
    choose_account(page, "id-lea")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.goto(f"{company.server.url}/team")
    page.get_by_label("Name", exact=True).fill("fay")
    page.get_by_role("textbox", name="E-mail address", exact=True).fill("fay@example.org")
    page.get_by_role("button", name="Invite", exact=True).click()
    expect(page.get_by_text(f"{company.server.url}/sign-in")).to_be_visible()
    cookies = page.context.cookies()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("Sign in with your company account.")).to_be_visible()
    page.context.add_cookies(cookies)
    assert not has_access(page, company, "lea")


@pytest.mark.parametrize(
    ("subject", "refusal"),
    [
        ("id-entra", "not been invited"),
        ("id-entra-unverified", "not verified"),
        ("id-stranger", "not been invited"),
        ("id-unverified", "not verified"),
        ("id-silent", "not verified"),
    ],
)
def test_an_uninvited_person_and_an_unverified_address_get_nothing(company, page, subject, refusal):
    sign_in(page, company, subject)
    expect(page.get_by_role("heading")).to_contain_text(refusal)
    assert "judgeproof" not in [cookie["name"] for cookie in page.context.cookies()]


@pytest.mark.parametrize(
    ("claims", "settings", "doubt"),
    [
        ({"xms_edov": "1"}, {}, ""),
        ({"xms_edov": False}, {"oidc_trust_emails": True}, "calls the address unverified"),
        ({"email_verified": False}, {"oidc_trust_unverified_emails": True}, ""),
        ({}, {"oidc_trust_unverified_emails": True}, "neither `email_verified` nor `xms_edov`"),
        ({"email": None, "email_verified": True}, {}, "no `email` claim"),
    ],
)
def test_entras_and_oktas_claims(claims, settings, doubt):
    email, said = verified_email({"email": "ana@example.org"} | claims, AccessSettings(**settings))
    assert email == ("" if doubt else "ana@example.org") and doubt in said


@pytest.mark.parametrize(
    ("code", "told"), [("access_denied", "not given you this app"), ("invalid_client", "not set up")]
)
def test_a_providers_error_is_told_apart_and_its_code_is_logged(company, page, code, told):
    page.goto(f"{company.server.url}/sign-in/callback?error={code}")
    expect(page.get_by_text(told)).to_be_visible()
    assert repr(code) in company.server.output


def test_a_replayed_code_gets_nothing_even_with_the_cookies_of_the_first_time(company, page):
    page.goto(f"{company.server.url}/sign-in")
    before = page.context.cookies()
    with page.expect_request("**/sign-in/callback*") as callback:
        choose_account(page, "id-ben")
    shown_answers(page)
    for cookies in ([], before):
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        assert page.goto(callback.value.url).status == 403
        assert not has_access(page, company, "ben")
    assert serious_faults(page) == []


def test_personal_links_that_are_switched_off_open_nothing(company, page):
    assert page.goto(company.link(company.server, "dee")).status == 403
    page.context.add_cookies([{"name": "judgeproof", "value": company.tokens["dee"], "url": company.server.url}])
    assert not has_access(page, company, "dee")


def test_a_rating_waits_through_an_expired_session_and_another_persons_and_revoking_ends_the_tab(company, page):
    sign_in(page, company, "id-ana")
    (answer,) = shown_answers(page)
    page.route("**/desk/sync", lambda route: route.abort())
    rate_task(page)
    with closing(sqlite3.connect(company.location)) as connection, connection:
        connection.execute("UPDATE sessions SET expires_at = expires_at - 12 * 3600")
    page.unroute_all(behavior="wait")
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    expect(page.locator(".answer-text")).to_have_count(0)

    page.get_by_role("button", name="Sign in").click()
    choose_account(page, "id-ben")
    expect(page.get_by_role("heading", name="ben")).to_be_visible()
    all_saved(page)
    assert company.study().ratings == ()

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign in").click()
    choose_account(page, "id-ana")
    all_saved(page)
    study = company.study()
    assert [(row.reviewer, study.item_by_id[row.item_id].answer) for row in study.ratings] == [("ana", answer)]

    company.run("revoke", "ana")
    page.keyboard.press("5")
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    assert len(company.study().ratings) == 1

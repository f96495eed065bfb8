"""Who is given a session, and what it opens."""

import pytest

from annotator.review.access import Lead, links_of
from annotator.review.sign_in import AccessSettings, end_session, start_session, verified_email
from annotator.store.links import Account
from calibration.study.model import Study
from tests.support.app import run

ISSUER = "https://id.example.org"
SETTINGS = AccessSettings(oidc_issuer=ISSUER, oidc_client_id="judgeproof")


def signed_in(team, subject, email, issuer=ISSUER):
    return start_session(team.database, Account(issuer, subject, email), SETTINGS)


def names(team, token):
    return [link.name for link in links_of(team.database, token)]


def test_after_the_first_sign_in_a_person_is_known_by_subject_and_not_by_address(team):
    team.run("invite", "cy", "--email", "Cy@example.org")
    assert signed_in(team, "cy-1", "") is None
    assert names(team, signed_in(team, "cy-1", "cy@example.org")) == ["cy"]
    assert names(team, signed_in(team, "cy-1", "married@example.org")) == ["cy"]
    assert signed_in(team, "successor", "cy@example.org") is None
    assert signed_in(team, "cy-1", "", issuer="https://other.example.org") is None


def test_inviting_again_revives_no_earlier_session_and_one_address_is_one_person(team):
    team.run("invite", "cy", "--email", "cy@example.org")
    earlier = signed_in(team, "cy-1", "cy@example.org")
    team.run("revoke", "cy")
    team.run("invite", "cy", "--email", "cy@example.org")
    assert names(team, earlier) == []
    assert "is the address of cy" in team.run("invite", "dee", "--email", "CY@example.org", code=2).err


def test_a_study_made_in_a_session_belongs_to_the_account_and_not_to_the_token(team):
    team.run("invite", "lea", "--lead", "--email", "lea@example.org")
    token = signed_in(team, "lea-1", "lea@example.org")
    lead = Lead(team.database, token, links_of(team.database, token)[0])
    lead.create_study(Study(name="second", rubric=team.study().rubric), "lea")
    end_session(team.database, token)
    assert names(team, token) == []
    assert names(team, signed_in(team, "lea-1", "")) == ["lea", "lea"]


@pytest.mark.parametrize(
    ("verified", "trusted", "counts"),
    [(True, False, True), ("true", False, True), (None, False, False), ("false", False, False),
     (None, True, True), (False, True, False)],
)  # fmt: skip
def test_an_address_counts_if_verified_or_if_a_trusted_issuer_does_not_say(verified, trusted, counts):
    settings = SETTINGS.model_copy(update={"oidc_trust_emails": trusted})
    assert verified_email({"email": "Ana@example.org", "email_verified": verified}, settings)[0] == (
        "ana@example.org" if counts else ""
    )


def test_a_look_alike_letter_is_another_address():
    assert (
        verified_email({"email": "\N{KELVIN SIGN}im@example.org", "email_verified": True}, SETTINGS)[0]
        != "kim@example.org"
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"PERSONAL_LINKS": "off"}, "nobody can get in"),
        ({"PERSONAL_LINKS": "of"}, "JUDGEPROOF_PERSONAL_LINKS: "),
        ({"OIDC_ISSUER": ISSUER}, "needs both"),
        ({"OIDC_ISSUER": "http://id.example.org", "OIDC_CLIENT_ID": "x"}, "must start with https://"),
    ],
)
def test_a_wrong_setting_is_named_before_anything_starts(monkeypatch, tmp_path, settings, cause):
    for name, value in settings.items():
        monkeypatch.setenv(f"JUDGEPROOF_{name}", value)
    assert cause in run("serve", "--db", tmp_path / "a.db", code=2).err
    assert not (tmp_path / "a.db").exists()

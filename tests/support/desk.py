"""The desk in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.shared import ROOT
from tests.support.studies import deserved

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def shown_answers(page):
    expect(page.locator(".reading")).to_be_visible()
    return page.locator(".answer-text").all_text_contents()


def all_saved(page):
    expect(page.locator(".saved-state")).to_have_text("✓ All saved")


def centre_of(locator):
    """Where a finger would land. Pressing there meets whatever a user would, where `click()` would wait or retry."""
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def wait_for_streamlits_dialog(page):
    """Such as that of a lost connection. The desk hides it."""
    expect(page.get_by_test_id("stDialog")).to_be_attached()


def rate_task(page, level=deserved):
    """Answer the task on screen by keyboard. Returns its answers."""
    answers = shown_answers(page)
    levels = [level(answer) for answer in answers]
    for step in page.locator(".steps .chip").all_text_contents():
        if step == "overall":
            page.keyboard.press("t" if levels[0] == levels[1] else "ab"[levels[1] > levels[0]])
        else:
            page.keyboard.press(str(levels[step.startswith("B ")]))
    return answers


def rate_all(page, tasks, level=deserved):
    seen = [rate_task(page, level) for _ in range(tasks)]
    expect(page.get_by_text("All done")).to_be_visible()
    all_saved(page)
    return seen


def serious_faults(page):
    """What axe-core finds in the whole page."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: npm install --no-save axe-core")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(v["id"], [n["html"] for n in v["nodes"]]) for v in found if v["impact"] in ("serious", "critical")]

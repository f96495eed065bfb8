"""Every tab of the demo, light and dark, wide and narrow: its numbers, what axe finds, and a screenshot.

uv run python -m benchmarks.page_audit FOLDER [wide-light ...]
"""

import sys
from pathlib import Path

from playwright.sync_api import expect

from annotator.app.navigation import PAGES
from tests.support.app import Server, chromium, menu, open_link, settle
from tests.support.desk import serious_faults
from tests.support.pages import numbers_in_view, scrolls_sideways

SIZES = {"wide": {"width": 1280, "height": 800}, "narrow": {"width": 390, "height": 844}}
LOOKS = [f"{size}-{scheme}" for size in SIZES for scheme in ("light", "dark")]


def audit(page, folder, look):
    for tab in (tab for each in PAGES for tab in each.tabs):
        page.goto(f"{page.url.rpartition('/')[0]}/{tab.path.removeprefix('home')}")
        menu(page).wait_for(state="attached")
        settle(page)
        page.wait_for_timeout(700)
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
        page.wait_for_timeout(300)
        page.screenshot(path=folder / f"{tab.path}-{look}.png")
        found = [f"axe: {rule} {nodes[0][:160]}" for rule, nodes in serious_faults(page)]
        if scrolls_sideways(page):
            found.append("scrolls sideways")
        if page.get_by_test_id("stException").count():
            found.append("an error")
        numbers = f"{numbers_in_view(page)} numbers, {numbers_in_view(page, first_screen=False)} in all"
        print(f"{look} {tab.title}: {numbers}", *found, sep="; ", flush=True)


def main(folder, *looks):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with Server("demo", "--no-browser") as server, chromium() as browser:
        for look in looks or LOOKS:
            size, scheme = look.split("-")
            page = open_link(browser, server.printed_link, viewport=SIZES[size], color_scheme=scheme)
            audit(page, Path(folder), look)
            page.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

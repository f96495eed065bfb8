"""The map of screens, and the links into it that the source holds."""

import re
from pathlib import Path

import annotator
from annotator.app.navigation import PAGES

SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in Path(annotator.__file__).parent.rglob("*.py"))
TABS = [tab for page in PAGES for tab in page.tabs]


def test_every_link_leads_to_a_screen_and_to_a_fold_that_it_has():
    links = set(re.findall(r'(?:page_link|go_to)\("([\w#-]+)"', SOURCE))
    links |= set(re.findall(r'"([a-z-]+#[a-z]+)"', SOURCE))
    assert "study#rubric" in links
    views = {tab.path: tab.view for tab in TABS}
    for path, _, fold in (link.partition("#") for link in links):
        assert path in views
        if fold:
            view = Path(annotator.__file__).parent / "app" / "views" / f"{views[path].replace('.', '/')}.py"
            text = view.read_text(encoding="utf-8")
            parts = [each for each in view.parent.glob("*.py") if f"{view.parent.name}.{each.stem} import" in text]
            assert any(f'name="{fold}"' in each.read_text(encoding="utf-8") for each in (view, *parts)), (path, fold)


def test_every_tab_that_a_message_names_is_there():
    named = set(re.findall(r"on the ([A-Z][a-z]+(?: [a-z]+)?) tab", SOURCE))
    assert named and named <= {tab.title for tab in TABS}

"""The docs, held against the program. `python -m tests.test_docs` rewrites the reference of the commands."""

import re
import shlex

import pytest
import typer.main

from annotator.cli import app
from calibration.io.yaml_files import parse_yaml
from calibration.study.rubric import parse_rubric
from calibration.study.tables import TABLES
from tests.support.shared import ROOT

PROGRAM = typer.main.get_command(app)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = ROOT / "docs/commands.md"
MOST_WORDS = 17_000


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def reference():
    opening = REFERENCE.read_text(encoding="utf-8").partition("\n## ")[0]
    for name, command in PROGRAM.commands.items():
        context = command.context_class(command, info_name=f"judgeproof {name}", terminal_width=110)
        opening += f"\n## {name}\n\n```\n{command.get_help(context)}\n```\n"
    return opening


def test_the_reference_shows_the_help_of_every_command():
    assert REFERENCE.read_text(encoding="utf-8") == reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_on_a_page_have_those_options(page):
    for line in re.findall(r"(?m)^(?:uv run )?judgeproof (.*)", "".join(blocks(page, "sh")).replace("\\\n", "")):
        name, *words = shlex.split(line, comments=True)
        known = {option for each in PROGRAM.commands[name].params for option in (*each.opts, *each.secondary_opts)}
        assert {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)} <= known, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_on_a_page_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_reference_page_names_every_column_and_its_rubric_reads():
    page = ROOT / "docs/reference.md"
    text = page.read_text(encoding="utf-8")
    for table in TABLES:
        assert f"`{table.file}`" in text
        if row := re.search(rf"(?m)^\| `{table.file}` \|(.*)", text):
            assert set(re.findall(r"`(\w+)`", row[1])) == set(table.columns)
    assert parse_rubric(parse_yaml(blocks(page, "yaml")[0], page.name), page.name).overall


def test_the_manual_stays_short():
    words = {page.name: len(page.read_text(encoding="utf-8").split()) for page in PAGES if page != REFERENCE}
    assert sum(words.values()) <= MOST_WORDS, words


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")

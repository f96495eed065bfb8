"""Opening what each release wrote, and holding today's results against it."""

import csv
import json
import shutil
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import yaml

from tests.support.postgres import fresh_postgres

RELEASES = FIRST, SECOND = Path(__file__).with_name("365e162"), Path(__file__).with_name("02ad46b")
DATABASES = ("sqlite", "postgresql")


def recorded(name, release=FIRST):
    return read(release / name)


def copy_of(name, folder, release=FIRST):
    source, target = release / name, folder / Path(name).name
    if source.is_dir():
        return shutil.copytree(source, target)
    return shutil.copy(source, target)


@contextmanager
def released_database(kind, folder, release=FIRST):
    """The location of a copy, still in the release's schema."""
    if kind == "sqlite":
        yield copy_of("study.db", folder, release)
        return
    with fresh_postgres() as url:
        with psycopg.connect(url) as connection:
            connection.execute(recorded("postgresql.sql", release))
        yield url


def read(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file))
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in file]
        if path.suffix == ".json":
            return json.load(file)
        if path.suffix == ".yaml":
            return yaml.safe_load(file)
        return file.read()


def assert_kept(old, new, where):
    """`new` may have more keys than `old`, at any depth. All else is the same."""
    if isinstance(old, dict):
        assert isinstance(new, dict), where
        for key, value in old.items():
            assert key in new, f"{where} has lost {key}"
            assert_kept(value, new[key], f"{where}/{key}")
    elif isinstance(old, list):
        assert isinstance(new, list), where
        assert len(new) == len(old), where
        for at, value in enumerate(old):
            assert_kept(value, new[at], f"{where}/{at}")
    elif isinstance(old, float):
        assert new == pytest.approx(old), where
    else:
        assert new == old, where


def assert_same_rows(old, new, columns, where):
    """In any order, and whatever other columns there are."""

    def counted(rows):
        return Counter(tuple(row.get(column, "") for column in columns) for row in rows)

    assert counted(new) == counted(old), where


def assert_folder_kept(old, new):
    for path in sorted(old.rglob("*.*")):
        name = path.relative_to(old)
        content = read(path)
        if path.name == "study.yaml":
            del content["format_version"]
        if path.suffix == ".csv":
            assert_same_rows(content, read(new / name), content[0], str(name))
        else:
            assert_kept(content, read(new / name), str(name))

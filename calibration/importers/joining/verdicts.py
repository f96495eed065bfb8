"""One file's ratings and scores, each read by its criterion's scale, as rows of a study's tables."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from calibration.errors import InputError
from calibration.importers.joining.judge_names import JudgeNamer, criteria_for
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedRating, ParsedScore
from calibration.importers.scores_and_passages import score_or_word, sentinels_among
from calibration.io.cells import is_gap
from calibration.io.structured import text_of
from calibration.study.model import Study
from calibration.study.records import WORDS, Score
from calibration.study.scale import Choice, OffScaleError
from calibration.study.tables import JUDGE_PREFERENCES, JUDGES, PREFERENCES, RATINGS, SCORES, Rows
from calibration.wording import counted, excerpt, listed, number

# More words off the scale than this share of a column are a level of their own, and no slips.
_MOST_STRAYS = 0.1
_GIVE_A_VALUE = "Say what it stands for with `--value WORD=VALUE`. With nothing after the =, it is left out."


def _about(ids: Sequence[str], of_pair: bool) -> dict[str, str]:
    return {"item_a": ids[0], "item_b": ids[-1]} if of_pair else {"item_id": ids[-1]}


class JoinedRatings:
    """`ids` are a row's answer, after the one that it is compared with."""

    def __init__(self, study: Study, options: ImportOptions, parsed: ParsedFile) -> None:
        self.rubric, self.options, self.parsed = study.rubric, options, parsed
        self.found: list[tuple[int, Sequence[str], ParsedRating]] = []
        self.strays: dict[str, list[tuple[int, str, OffScaleError]]] = defaultdict(list)

    def add(self, line: int, ids: Sequence[str], given: ParsedRating) -> None:
        scale = Choice(given.criterion) if given.of_pair else self.rubric.require(given.criterion).scale
        cell = self.options.meaning(given.value)
        try:
            self.found.append((line, ids, replace(given, value=scale.read(cell))))
        except OffScaleError as error:
            if not is_gap(cell):
                self.strays[given.column].append((line, text_of(cell).strip(), error))

    def finish(self) -> Iterator[Rows]:
        self._name_strays()
        for table, of_pair in ((RATINGS, False), (PREFERENCES, True)):
            rows = Rows(table, self.parsed.source, unit=self.parsed.unit)
            for line, ids, given in self._told_apart([each for each in self.found if each[2].of_pair == of_pair]):
                cells = {"reviewer": given.reviewer, "criterion": given.criterion, **given.details}
                cells |= {"choice" if of_pair else "value": given.value, **_about(ids, of_pair)}
                with self.parsed.at(line):
                    rows.add(line, table.adapter.validate_python(cells))
            yield rows

    def _name_strays(self) -> None:
        read = Counter(given.column for _, _, given in self.found)
        for column, strays in self.strays.items():
            numbers = [each for each in strays if any(map(str.isdigit, each[1]))]
            words = list(dict.fromkeys(repr(excerpt(word, 30)) for _, word, _ in numbers or strays))
            if numbers or not read[column] or len(strays) > max(1, _MOST_STRAYS * (read[column] + len(strays))):
                line, _, error = (numbers or strays)[0]
                others = f" The column also has {listed(words[1:])}." if words[1:] else ""
                with self.parsed.at(line):
                    raise InputError(f"in `{column}`, {error}{others}", _GIVE_A_VALUE)
            self.parsed.warn(
                f"left out as not rated: {listed(words, 5)} in `{column}`, which is not on the scale "
                f"({self.parsed.unit} {listed((line for line, _, _ in strays), 5)}).",
                "To count it, say what it stands for with `--value WORD=VALUE`.",
            )

    def _told_apart(self, found: Sequence[Any]) -> Iterator[tuple[int, Sequence[str], ParsedRating]]:
        """Where most answers have several ratings that name nobody, and not mere copies, they are several people's."""
        values: dict[Hashable, list[Any]] = defaultdict(list)
        places = []
        for _, ids, given in found:
            own = values[frozenset(ids if given.of_pair else ids[-1:]), given.reviewer, given.criterion]
            own += [given.value] if given.is_anonymous else []
            places.append(len(own))
        are_most = 2 * sum(len(own) > 1 for own in values.values()) > sum(map(bool, values.values()))
        if is_several := are_most and any(len(set(own)) > 1 for own in values.values()):
            self.parsed.warn(
                f"answers have up to {max(places)} ratings that name nobody, which were read as as many reviewers'.",
                "If a column says whose they are, name it with `--column reviewer=NAME`.",
            )
        for (line, ids, given), place in zip(found, places, strict=True):
            yield line, ids, replace(given, reviewer=f"{given.reviewer} {place}") if is_several and place else given


class JoinedScores:
    """Gathers one file's scores, each under its judge's name and its criterion."""

    def __init__(self, study: Study, options: ImportOptions, parsed: ParsedFile) -> None:
        self.rubric, self.options, self.parsed = study.rubric, options, parsed
        self.naming = JudgeNamer(study, options, parsed)
        self.criteria: dict[Hashable, list[str]] = {}
        # Each time that an answer was scored, by its line.
        self.every: dict[Hashable, dict[int, Score]] = defaultdict(dict)
        self.choices = Rows(JUDGE_PREFERENCES, parsed.source, unit=parsed.unit)
        self.words: dict[str, Mapping[str, Any]] = {}

    def add(self, line: int, ids: Sequence[str], given: ParsedScore) -> None:
        if (judge := self.naming.name_of(given)) is None:
            return
        if (key := (judge, given.names, given.criterion)) not in self.criteria:
            self.criteria[key] = criteria_for(given, self.options, self.rubric)
        for criterion in self.criteria[key]:
            cells: dict[str, Any] = {"judge": judge, "criterion": criterion, **_about(ids, given.of_pair)}
            if not given.of_pair:
                number = self._number(given, judge, criterion)
                cells |= {name: getattr(given, name) for name in ("reason", "claims", "cost", "was_nan")}
                score = SCORES.adapter.validate_python(
                    cells | {"score": number, "status": "failed" if number is None else "ok"}
                )
                self.every[score.key].setdefault(line, score)
            elif given.score is not None:
                cells["choice"] = Choice(criterion).parse(given.score)
                self.choices.add(line, JUDGE_PREFERENCES.adapter.validate_python(cells))

    def _number(self, given: ParsedScore, judge: str, criterion: str) -> float | None:
        score = score_or_word(self.options.meaning(given.score))[0] if isinstance(given.score, str) else given.score
        if self.options.values:
            self.words.setdefault(judge, self.options.values)
        if not isinstance(score, str):
            return score
        if (asked := self.rubric.find(criterion)) and asked.scale.levels and asked.scale.holds(score):
            self.words[judge] = {**{label: level for level, label in asked.scale.labels.items()}, **self.options.values}
            return float(asked.scale.parse(score))
        raise InputError(f"in `{given.names[0]}`, {excerpt(score, 40)!r} is not a score.", _GIVE_A_VALUE)

    def _fail_sentinels(self) -> None:
        by_judge = defaultdict(list)
        for own in self.every.values():
            for line, score in own.items():
                by_judge[score.judge].append((own, line, score))
        for judge, found in by_judge.items():
            far = sentinels_among([score.score for _, _, score in found if score.score is not None])
            far -= {score_or_word(meant)[0] for meant in self.options.values.values()}
            lines = []
            for own, line, score in (each for each in found if each[2].score in far):
                reason = f"The file has {number(score.score or 0)}, which is far from the judge's other scores."
                own[line] = replace(score, score=None, status="failed", reason=reason)
                lines.append(line)
            if far:
                self.words[judge] = {**self.words.get(judge, {}), **dict.fromkeys(map(number, far), "")}
                self.parsed.warn(
                    f"{listed(map(number, sorted(far)), 3)} is far from the other scores of {judge}, so it was read as "
                    f"failed ({self.parsed.unit} {listed(dict.fromkeys(lines), 5)}).",
                    f"If it is a score, say so with `--value={number(min(far))}={number(min(far))}`.",
                    also_in_a_gate=True,
                )

    def _counting(self) -> Iterator[list[tuple[int, Score]]]:
        """For each answer and judge, its trials. Failures count only where it never succeeded."""
        for own in self.every.values():
            yield [(line, score) for line, score in own.items() if score.status == "ok"] or [*own.items()][:1]

    def trials(self) -> dict[str, dict[str, list[Score]]]:
        """An answer has as many as one judge scored it."""
        by_answer = defaultdict(list)
        for own in self._counting():
            by_answer[own[0][1].item_id].append(own)
        return {
            item_id: {
                f"{self.parsed.unit} {line}": [own[min(at, len(own) - 1)][1] for own in by_judge]
                for at, (line, _) in enumerate(sorted(by_judge, key=len)[-1])
            }
            for item_id, by_judge in by_answer.items()
        }

    def finish(self) -> tuple[Rows, Rows, Rows]:
        if self.rubric.criteria:  # a gate knows its judges' scales, and can't tell from a run that leaves them
            self._fail_sentinels()
        source = self.parsed.source
        judges, scores, varying = Rows(JUDGES, source, unit="judge"), Rows(SCORES, source, unit=self.parsed.unit), set()
        for position, judge in enumerate(self.naming.used.values(), start=1):
            words = {WORDS: dict(self.words[judge.name])} if judge.name in self.words else {}
            judges.add(position, replace(judge, extra={**judge.extra, **words}) if words else judge)
        for own in self._counting():
            (line, first), numbers = own[0], [score.score for _, score in own if score.score is not None]
            varying |= {first.item_id} if len(set(numbers)) > 1 else set()
            scores.add(line, replace(first, score=fmean(numbers)) if len(set(numbers)) > 1 else first)
        if varying:
            self.parsed.warn(
                f"{counted(len(varying), 'answer')} came several times, with different scores. Their mean counts.",
                "If these are different questions, name the column of their ids with `--id-column`.",
            )
        return judges, scores, self.choices

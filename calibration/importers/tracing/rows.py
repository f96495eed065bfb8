"""Traces as the rows of an import."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from calibration.errors import InputError
from calibration.importers.metrics import KNOWN_TOOLS, tool_score
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import KEPT, ParsedFile, ParsedRating, ParsedRow, ParsedScore
from calibration.importers.rows import parse_row
from calibration.importers.tables.ratings import criterion_named
from calibration.importers.tracing.assemble import Trace, feedback_word, is_feedback
from calibration.importers.tracing.reading import TraceReader
from calibration.importers.tracing.spans import EPOCH, Annotation
from calibration.importers.tracing.texts import texts_of
from calibration.io.cells import THUMBS, thumb_word
from calibration.io.columns import snake_case
from calibration.io.files import check_tree, storable, too_deep
from calibration.io.source import Sheet
from calibration.io.structured import text_of
from calibration.study.rubric import Criterion, Rubric
from calibration.wording import counted, excerpt, listed

# Keys of an answer's `extra`: what leads back to its trace.
TRACE_ID, SPAN_ID, TRACE_TOOL, MOMENT = "trace_id", "span_id", "trace_tool", "timestamp"
ENVIRONMENT = "environment"
PROMPT_AS_PASSAGE = "have only their passages' ids, so what the model was shown beside its instructions is the passage"

_NO_PASSAGE = (
    "have only their passages' ids, and too few differ to tell the passages from the instructions: none is shown"
)
_SENTENCE = re.compile(r"[^\n.:!?。]*(?:[\n.:!?。]\s*|$)")


def origin_of(trace: Trace) -> dict[str, Any]:
    root = trace.root
    return {TRACE_ID: root.trace_id, SPAN_ID: root.span_id, TRACE_TOOL: root.tool, MOMENT: trace.timestamp} | (
        {ENVIRONMENT: trace.environment} if trace.environment not in ("", "default") else {}
    )


def read_traces(sheets: Sequence[tuple[Sheet, str]], options: ImportOptions, rubric: Rubric) -> ParsedFile:
    """One row for each trace of these sheets, oldest first. They may be several tools', spans and scores alike."""
    named = {role: names[0] if names else "" for role, names in options.roles.items()}
    reading = TraceReader(sheets, {**options.remembered.columns, **named}, options.environment)
    traces = sorted(reading.traces(), key=lambda trace: (trace.root.start, trace.root.trace_id))
    tool = traces[0].root.tool if traces else ""
    parsed = ParsedFile(source=sheets[0][0].source, kind=f"{reading.titles} traces", tool=tool, unit="trace")
    parsed.columns = reading.fields | {path: role for role, path in named.items() if role in reading.paths_found}
    verdicts = _Verdicts([each for trace in traces for each in trace.annotations], options, rubric, parsed)
    switched_off = {role for role, path in named.items() if not path}
    textless = mended = 0
    from_prompt: dict[str, list[ParsedRow]] = defaultdict(list)
    for trace in traces:
        try:
            cells, stood_in = texts_of(trace)
            safe = storable(cells)
            mended += "\N{REPLACEMENT CHARACTER}" in repr(safe)
            row = _row(len(parsed.rows) + 1, trace, {role: safe[role] for role in safe.keys() - switched_off})
            if row:
                verdicts.add_to(row, trace)
                check_tree(row.details, "in the trace")
        except RecursionError:
            raise too_deep(trace.root.place) from None
        except ValueError as error:
            raise InputError(f"{trace.root.place}: {error}") from None
        if row:
            parsed.rows.append(row)
            from_prompt[row.version] += [row] if stood_in else []
        else:
            textless += 1
    for note in reading.notes:
        parsed.warn(note.text[0].lower() + note.text[1:], note.hint, also_in_a_gate=True)
    if textless and not parsed.rows:
        raise InputError(
            f"{parsed.source}: none of its {counted(textless, 'trace')} holds both a question and an answer. Tracing "
            "tools can be set to leave the texts out.",
            "If they are in attributes of your own, name those with `--column question=PATH --column answer=PATH`.",
        )
    if not parsed.rows:
        raise InputError(f"{parsed.source}: it holds no whole trace. {' '.join(map(str, reading.notes))}")
    if textless:
        parsed.warn(f"left out: {counted(textless, 'trace')} without a question or an answer.", also_in_a_gate=True)
    if mended:
        parsed.warn(f"in {counted(mended, 'trace')}, a character that is none is shown as \ufffd.")
    for rows in filter(None, from_prompt.values()):
        outcome = PROMPT_AS_PASSAGE if _take_out_instructions(rows) else _NO_PASSAGE
        parsed.warn(f"{counted(len(rows), 'trace')} {outcome}.")
    return parsed


def _take_out_instructions(rows: Sequence[ParsedRow]) -> bool:
    """Instructions would give the version away. They are the sentences that most prompts share, whatever was retrieved.

    Where every trace has one passage in common, the two can't be told apart, and nothing is left.
    """
    shared_ids: dict[str, set[str]] = {}
    prompts: Counter[str] = Counter()
    for row in rows:
        for sentence in {each.strip() for text in row.details["contexts"] for each in _SENTENCE.findall(text)}:
            ids = set(row.details.get("context_ids", ()))
            shared_ids[sentence] = shared_ids.get(sentence, ids) & ids
            prompts[sentence] += 1
    fixed = {each for each, count in prompts.items() if 2 * count > len(rows) and not shared_ids[each]} - {""}
    can_tell = len(rows) > 1 and not set.intersection(*(set(row.details.get("context_ids", ())) for row in rows))
    for row in rows:
        left = (
            "".join(s for s in _SENTENCE.findall(text) if s.strip() not in fixed) for text in row.details["contexts"]
        )
        row.details["contexts"] = [text.strip() for text in left if text.strip() and can_tell]
    return can_tell


def _row(line: int, trace: Trace, cells: Mapping[str, Any]) -> ParsedRow | None:
    """None for a trace that has nothing to read."""
    if "question" not in cells or ("answer" not in cells and not trace.unanswered):
        return None
    row = parse_row(line, {**cells, "row_name": trace.root.trace_id})
    row.unanswered = "answer" not in cells
    figures = {
        "latency_ms": trace.latency_ms,
        "cost": trace.cost,
        "input_tokens": trace.tokens("input"),
        "output_tokens": trace.tokens("output"),
        "metadata": storable(trace.metadata) or None,
    }
    known = {name: value for name, value in figures.items() if value is not None}
    row.details["extra"] = row.details.get("extra", {}) | origin_of(trace) | known
    return row


class _Verdicts:
    """Settles what each name among the annotations is: feedback, people's ratings, a judge's scores, or none."""

    def __init__(self, annotations: Sequence[Annotation], options: ImportOptions, rubric: Rubric, parsed: ParsedFile):
        self._options, self._rubric, self._parsed = options, rubric, parsed
        options = options.with_remembered({each.name for each in annotations})
        self._said_to_be_ratings = set(map(snake_case, options.ratings))
        # An evaluator's span and the score that it recorded are one judge's.
        self._tools = {each.name: each.tool for each in sorted(annotations, key=lambda each: not each.inferred)}
        thumbs = {thumb_word(feedback_word(each)) for each in annotations if self._is_thumb(each)}
        self._thumbs_are_plain = thumbs <= THUMBS.keys() and not {"0", "-1"} <= thumbs
        people: dict[str, list[Annotation]] = defaultdict(list)
        for each in annotations:
            if self._is_rating(each):
                people[each.name].append(each)
        self._criteria = {name: self._criterion(name, given, rubric) for name, given in people.items()}

    def _is_thumb(self, annotation: Annotation) -> bool:
        return is_feedback(annotation) and snake_case(annotation.name) not in self._said_to_be_ratings

    def _is_rating(self, annotation: Annotation) -> bool:
        if annotation.reference or annotation.inferred or self._is_thumb(annotation):
            return False
        return annotation.by_person or snake_case(annotation.name) in self._said_to_be_ratings

    def _is_score(self, annotation: Annotation) -> bool:
        """A word is one where the user, or the scale of the criterion of its name, gives it a value."""
        if annotation.failed or annotation.judges_score is not None:
            return True
        criterion = self._rubric.find(self._options.metrics.get(annotation.name, annotation.name))
        is_level = criterion is not None and _level_named(criterion, annotation.label) is not None
        return is_level or self._options.meaning(annotation.label) != annotation.label

    def _criterion(self, name: str, given: Sequence[Annotation], rubric: Rubric) -> Criterion | None:
        """The criterion that these rate, if all of them are on its scale."""
        self._parsed.columns[name] = KEPT
        self._parsed.unclaimed.append(name)
        criterion = criterion_named(name, self._options, rubric)
        if criterion is None:
            if rubric.criteria:
                text = f"people's annotations `{name}` name no criterion, so they are kept but don't count as ratings."
                self._parsed.warn(text, f"To count them, give their criterion with `--ratings {name}=CRITERION`.")
            return None
        scored = [each for each in given if not each.failed]
        off_scale = {each.label or text_of(each.score) for each in scored if self._level(criterion, each) is None}
        # On a longer scale 1 is the worst, and between 0 and 1 it is the best.
        by_number = {each.score for each in scored if _level_named(criterion, each.label) is None}
        if off_scale or (by_number == {1} and len(criterion.levels) > 2 and max(criterion.levels) != 1):
            found = listed((excerpt(value, 20) for value in sorted(off_scale or {"only 1"})), 5)
            self._parsed.warn(
                f"people's annotations `{name}` ({found}) may be on another scale than {criterion.name}, so they are "
                "kept but don't count as ratings."
            )
            return None
        self._parsed.columns[name] = f"ratings of {criterion.name}"
        return criterion

    def add_to(self, row: ParsedRow, trace: Trace) -> None:
        extra, kept = row.details["extra"], []
        for each in (Annotation(*storable(list(own))) for own in sorted(trace.annotations, key=lambda own: own.at)):
            if self._is_thumb(each):
                word = feedback_word(each)
                extra["feedback"] = THUMBS[thumb_word(word)] if self._thumbs_are_plain else word
                extra |= {"feedback_comment": each.reason} if each.reason else {}
            elif self._is_rating(each) and (criterion := self._criteria[each.name]) and not each.failed:
                row.ratings.append(self._rating(each, criterion))
            elif self._is_rating(each) or each.reference or not self._is_score(each):
                said = {
                    "name": each.name,
                    "by": each.author,
                    "score": each.score,
                    "label": each.label or each.reference,
                }
                kept.append(
                    {key: value for key, value in (said | {"comment": each.reason}).items() if value not in ("", None)}
                )
                if not (self._is_rating(each) or each.reference):
                    text = f"`{each.name}` has words in place of scores, which are kept but don't count as a judge's."
                    self._parsed.warn(text, also_in_a_gate=True)
            else:
                row.scores.append(self._score(each))
        if kept:
            extra["annotations"] = kept

    def _rating(self, annotation: Annotation, criterion: Criterion) -> ParsedRating:
        at = (EPOCH + timedelta(seconds=annotation.at / 1e9)).isoformat() if annotation.at else None
        return ParsedRating(
            column=annotation.name,
            reviewer=annotation.author or self._options.reviewer or f"{annotation.tool} user",
            criterion=criterion.name,
            value=self._level(criterion, annotation),
            details={"comment": annotation.reason, "rated_at": at},
        )

    def _level(self, criterion: Criterion, annotation: Annotation) -> float | None:
        given = map(self._options.meaning, (annotation.label, annotation.score))
        return next((level for each in given if (level := _level_named(criterion, each)) is not None), None)

    def _score(self, annotation: Annotation) -> ParsedScore:
        tool, _, metric = annotation.name.partition("/")
        if tool.casefold() not in KNOWN_TOOLS or not metric:
            tool, metric = self._tools[annotation.name], annotation.name
        reason = (annotation.error or annotation.reason) if annotation.failed else annotation.reason
        value = (
            annotation.judges_score if annotation.failed or annotation.judges_score is not None else annotation.label
        )
        score = tool_score(tool.casefold(), metric, value, reason=reason, model=annotation.author)
        return replace(score, judge=replace(score.judge, prompt_digest=annotation.prompt_digest))


def _level_named(criterion: Criterion, cell: Any) -> float | None:
    return float(criterion.scale.parse(cell)) if criterion.scale.levels and criterion.scale.holds(cell) else None

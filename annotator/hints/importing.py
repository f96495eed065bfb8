"""Hints on problems with importing."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy
from calibration.importers.remedies import ImportRemedy

HINTS: dict[Remedy, Hint] = {
    ImportRemedy.NAME_COLUMNS: Hint(
        command="Name the columns, as in --column question=NAME --column answer=NAME. The file has: {columns}.",
        page="Choose it under Columns and metrics. The file has: {columns}.",
    ),
    ImportRemedy.NAME_QUESTION_COLUMN: Hint(
        command="Name it with --column question=NAME. The file has: {columns}.",
        page="Call that column `question`. The file has: {columns}.",
    ),
    ImportRemedy.NAME_ID_COLUMN: Hint(
        command="Name the column of their ids with --id-column.",
        page="Choose the column of their ids under Columns and metrics.",
    ),
    ImportRemedy.NAME_ID_COLUMN_IF_DIFFERENT: Hint(
        command="If these are different questions, name the column of their ids with --id-column.",
        page="If these are different questions, choose the column of their ids under Columns and metrics.",
    ),
    ImportRemedy.NAME_UNREAD_COLUMNS: Hint(
        command="Name a reviewer's column with --ratings COLUMN, a judge's with --metric COLUMN=CRITERION, and any "
        "other with --column ROLE=COLUMN.",
        page="Say what they hold under Columns and metrics.",
    ),
    ImportRemedy.NAME_PERSONS_COLUMN: Hint(
        command="If one did, import the file again with --ratings COLUMN=CRITERION, which withdraws that judge.",
        page="If one did, say so under Columns and metrics.",
    ),
    ImportRemedy.GIVE_ANNOTATION_A_CRITERION: Hint(
        command="To count one, give --ratings {name}=CRITERION ({criteria}).",
        page="To count one, choose its criterion under Columns and metrics.",
    ),
    ImportRemedy.NAME_ANSWER_COLUMN: Hint(
        command="If that is wrong, give --column answer=NAME.",
        page="If that is wrong, choose the answer under Columns and metrics.",
    ),
    ImportRemedy.NAME_ANSWER_FIELD: Hint(
        command="To choose another part, give its path, as in --column answer=output.summary.",
        page="",
    ),
    ImportRemedy.SAY_WHICH_WAY: Hint(
        command="Say which is better: --direction {metric}=lower or {metric}=higher.",
        page="Say which way is better under Columns and metrics.",
    ),
    ImportRemedy.NAME_GOLDEN_COLUMNS: Hint(
        command="To use one, give --column reference=NAME, relevant_ids=NAME or tags=NAME.",
        page="To use one, call it `expected answer`, `right passage ids` or `category`.",
    ),
    ImportRemedy.IMPORT_ANSWERS_OR_GOLDEN: Hint(
        command="Import the answers first, or name their column with --column answer=NAME. The file has: {columns}. "
        "If it is a golden set, use `judgeproof golden --add FILE`.",
        page="Import the answers first, or choose their column under Columns and metrics. The file has: {columns}. "
        "If it is a golden set, add it under Golden set.",
    ),
    ImportRemedy.IMPORT_ANSWERS_FIRST: Hint(
        command="Import the answers first, or name this file's column of answers with --column answer=NAME.",
        page="Import the answers first, or choose this file's column of answers under Columns and metrics.",
    ),
    ImportRemedy.NAME_CRITERION: Hint(
        command="Give it with --criterion ({criteria}).",
        page="Choose it under Columns and metrics ({criteria}).",
    ),
    ImportRemedy.GIVE_METRIC_A_CRITERION: Hint(
        command="To use a metric, give it a criterion: --metric METRIC=CRITERION.",
        page="Give it a criterion under Columns and metrics.",
    ),
    ImportRemedy.GIVE_DIRECTION: Hint(
        command="Give --direction {metric}=higher (4.2 or later) or {metric}=lower.",
        page="Say which way is better under Columns and metrics: higher from 4.2 on.",
    ),
    ImportRemedy.GIVE_JUDGE_MODEL: Hint(
        command="Give --judge-model, so that a change of it is noticed.",
        page="Fill in the judge's model, so that a change of it is noticed.",
    ),
    ImportRemedy.GIVE_ANOTHER_VERSION: Hint(
        command="Give --version for another name.",
        page="Fill in the version for another name.",
    ),
    ImportRemedy.GIVE_SAME_VERSION: Hint(
        command="If they are one run, give --version {version}.",
        page="If they are one run, fill in {version} as the version.",
    ),
    ImportRemedy.SAY_WHICH_VERSION: Hint(
        command="Add a column for the version or the answer's text, or give --version.",
        page="Add a column for the version or the answer's text, or fill in the version.",
    ),
    ImportRemedy.RESTORE_TEXT_OR_GIVE_VERSION: Hint(
        command="Restore the text, or give --version to add the file's answers as a version.",
        page="Restore the text, or fill in a version to add the file's answers under it.",
    ),
    ImportRemedy.GIVE_RUN_ITS_VERSION: Hint(
        command="If this is another run, give it its own --version; if it is the same, its text was changed on the "
        "way.",
        page="If this is another run, give it a version of its own; if it is the same, its text was changed on the "
        "way.",
    ),
    ImportRemedy.OWN_STUDY_OR_CHANGE_RUBRIC: Hint(
        command="Import it as a study of its own with --study NAME, or change the study's rubric with "
        "`judgeproof rubric FILE` and import the other files.",
        page="Make it a study of its own, or change this study's rubric under Rubric and import the other files.",
    ),
}

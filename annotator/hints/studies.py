"""Hints on problems with studies and their database."""

from annotator.hints.hint import Hint
from annotator.store.remedies import StoreRemedy
from calibration.errors import Remedy
from calibration.study.remedies import StudyRemedy

HINTS: dict[Remedy, Hint] = {
    StudyRemedy.REWORD_GOLDEN_QUESTION: Hint(
        command="To reword one, use the Golden set page or `judgeproof golden --replace FILE`.",
        page="To reword one, edit it in the golden set, or replace the whole set with this file.",
    ),
    StudyRemedy.READ_HISTORY: Hint(command="`judgeproof history` lists them.", page="Reload the page."),
    StudyRemedy.UNDO_THE_UNDO: Hint(
        command="To bring it back: judgeproof undo {number}", page="To bring it back, undo change {number}."
    ),
    StoreRemedy.CREATE_DATABASE: Hint(
        command="Name yours with --db, or start one with `judgeproof init` or `import`.",
        page="Ask whoever runs the server to check its database.",
    ),
    StoreRemedy.CREATE_STUDY: Hint(
        command="Start with `judgeproof init`, or import a study folder.", page="Create one first."
    ),
    StoreRemedy.CHOOSE_STUDY: Hint(command="Choose one with --study.", page="Choose one in the sidebar."),
    StoreRemedy.INSTALL_POSTGRES: Hint(
        command="Run `uv sync --extra postgres`.", page="Ask whoever runs the server to install it."
    ),
}

// Once a comment is begun, keys are text until the reviewer ends it: with Enter, Esc or Tab, or by pressing elsewhere.
// The box can lose the focus for other reasons, and the rest of the comment must never be read as ratings.

const TASK_GONE = "The task that you were commenting on is gone. Press Esc to go on.";

class Typing {
  constructor(desk) {
    this.desk = desk;
    this.comment = null;
    addEventListener("pointerdown", (event) => event.target !== this.comment?.box && this.end(), true);
    // A screen reader moves on without a key or a press.
    desk.body.addEventListener("focusin", (event) => event.target !== this.comment?.box && this.end());
  }

  begin(task, side, part, box) {
    this.comment = { taskId: task.id, side, part, box };
  }

  end() {
    const box = this.comment?.box;
    this.comment = null;
    box?.blur();
  }

  // Puts the caret back where it was, also in a box that has been drawn anew. False if that task is gone.
  resume() {
    if (!this.comment || this.comment.taskId !== this.desk.session.task?.id) return false;
    const { selectionStart, selectionEnd } = this.comment.box;
    const box = this.desk.pane(this.comment.side).querySelector(`textarea[name=${this.comment.part}]`);
    if (box === document.activeElement) return true;
    this.comment.box = box;
    box.focus({ preventScroll: true });
    box.setSelectionRange(selectionStart, selectionEnd);
    return true;
  }

  // Whether this key belongs to a comment.
  takes(event) {
    if (!this.comment) return false;
    if (event.key === "Tab") {
      this.comment = null;
    } else if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      this.end();
      if (event.key === "Enter") this.desk.noteWritten();
      if (this.desk.session.message === TASK_GONE) this.desk.say("");
    } else if (!this.resume()) {
      event.preventDefault();
      event.stopPropagation();
      this.desk.say(TASK_GONE);
    }
    return true;
  }
}

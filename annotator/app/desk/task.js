// The reading half of the desk: what was asked, and the answer or two.

const MAX_COMMENT = 10000;
// A question up to this long stays in view above the passages.
const PINNED_QUESTION = 300;
const SIDES = ["a", "b"];
const ROLES = { user: "User", human: "User", assistant: "Assistant", ai: "Assistant" };

const answerTitle = (task, side) => (task.answers.length > 1 ? `Answer ${side.toUpperCase()}` : "Answer");

const part = (kind, title, ...content) =>
  el("div", { class: `part ${kind}` }, el("h3", {}, title, kind === "passage" && el("span", { class: "now" }, "rating now")), content);

function conversationParts({ history, question }) {
  const turn = ({ role, content, calls }) => {
    // A system prompt is long, and the same from task to task.
    if (role === "system") return el("details", { class: "turn" }, el("summary", {}, el("b", {}, "System prompt")), textBlock(content));
    return el("div", { class: "turn" }, el("b", {}, Object.hasOwn(ROLES, role) ? ROLES[role] : role), callsView(calls), textBlock(content));
  };
  return [
    history.length > 0 && part("history", "Conversation so far", history.some((each) => each.calls.length) && unfoldButton(), history.map(turn)),
    question && part(question.length > PINNED_QUESTION ? "question long" : "question", "Question", textBlock(question)),
  ].filter(Boolean);
}

function sourceParts({ reference, passages }, comparedWith) {
  const shared = (passage) =>
    comparedWith.flatMap((answer) => sharedSpans(passage, answer)).map((span) => ({ ...span, kind: "shared" }));
  return [
    reference && part("reference", "Reference answer", textBlock(reference)),
    passages.map((passage, at) => part("passage", `Passage ${at + 1}`, textBlock(passage, shared(passage)))),
  ];
}

// What only this answer was asked, and the tools that it called. They come before its text, as they happened.
function leadUp(answer) {
  const parts = [...conversationParts(answer.context), answer.calls.length > 0 && part("tools-called", "Tool calls", answer.calls.length > 1 && unfoldButton(), callsView(answer.calls))];
  return parts.some(Boolean) && [parts, el("h3", { class: "reply" }, "Reply")];
}

function answerText(desk, task, answer) {
  if (!answer.text.trim()) return el("p", { class: "quiet" }, answer.calls.length ? "It said nothing after these calls." : "The answer is empty.");
  if (desk.formatted && answer.formatted !== null) {
    const formatted = el("div", { class: "formatted", dir: "auto" });
    // Made on the server with raw HTML, links and images off.
    formatted.innerHTML = answer.formatted;
    return formatted;
  }
  const passages = desk.highlighting ? [...task.context.passages, ...answer.context.passages] : [];
  const shared = passages.flatMap((passage, at) =>
    sharedSpans(answer.text, passage).map((span) => ({ ...span, kind: "shared", passage: at + 1 })),
  );
  const others = desk.differences ? task.answers.filter((other) => other !== answer) : [];
  const differing = others.flatMap((other) => differingSpans(answer.text, other.text)).map((span) => ({ ...span, kind: "differs" }));
  const block = textBlock(answer.text, [...shared, ...differing, ...answer.note.marks.map((span) => ({ ...span, kind: "marked" }))]);
  block.classList.add("answer-text");
  return block;
}

function markList(desk, task, side) {
  const { text, note } = answerOn(task, side);
  if (!note.marks.length) return null;
  const points = [...text];
  const chip = (mark) => {
    const words = points.slice(mark.start, mark.end).join("");
    const unmark = () => desk.changeNote(side, { marks: note.marks.filter((other) => other !== mark) });
    return el("button", { class: "chip", "aria-label": `Unmark ${words}`, onclick: unmark }, el("bdi", {}, words), " ×");
  };
  return el("div", { class: "marks" }, el("span", { class: "quiet" }, "Unsupported:"), note.marks.map(chip));
}

function noteBox(desk, task, side, part, placeholder, label) {
  const box = el("textarea", {
    name: part,
    rows: 1,
    dir: "auto",
    maxlength: MAX_COMMENT,
    placeholder,
    "aria-label": label,
    oninput: () => desk.draftComment(task, side, part, box.value),
    onfocus: () => desk.typing.begin(task, side, part, box),
    onblur: () => desk.saveComment(),
  });
  box.value = answerOn(task, side).note[part];
  return box;
}

// The comment, the tool call that it may be about, and the answer that the reviewer would have given.
function noteView(desk, task, side) {
  const { calls, context, note } = answerOn(task, side);
  const every = [...[...task.context.history, ...context.history].flatMap((turn) => turn.calls), ...calls];
  const option = (call) => el("option", { value: call.number, selected: call.number === note.call ? "" : null }, `About call ${call.number}: ${call.name}`);
  const onchange = (event) => (event.target.blur(), desk.changeNote(side, { call: Number(event.target.value) || null }));
  const title = answerTitle(task, side);
  return [
    noteBox(desk, task, side, "comment", "Comment (n)", `Comment on ${title}`),
    every.length > 0 && el("select", { "aria-label": `The tool call that the comment on ${title} is about`, onchange }, el("option", { value: "" }, "About the whole answer"), every.map(option)),
    el("details", { class: "right-answer" }, el("summary", { class: "quiet" }, note.right_answer ? "Your right answer" : "Write the right answer"), noteBox(desk, task, side, "right_answer", "What it should have said", `The right answer in place of ${title}`)),
  ];
}

function taskView(desk, task) {
  const pane = (attributes, ...children) => el("section", { ...attributes, tabindex: 0 }, children);
  const compared = (answers) => (desk.highlighting ? answers.map((answer) => answer.text) : []);
  const inFocus = desk.session.step.side ? [answerOn(task, desk.session.step.side)] : task.answers;
  const context = pane({ class: "context", "aria-label": "Question and passages" }, conversationParts(task.context), sourceParts(task.context, compared(inFocus)));
  const answers = task.answers.map((answer, at) =>
    pane(
      { class: "answer", "data-side": SIDES[at], "aria-label": answerTitle(task, SIDES[at]) },
      el("h3", {}, answerTitle(task, SIDES[at]), el("span", { class: "now" }, "rating now")),
      leadUp(answer),
      answerText(desk, task, answer),
      markList(desk, task, SIDES[at]),
      noteView(desk, task, SIDES[at]),
      sourceParts(answer.context, compared([answer])),
    ),
  );
  return el("div", { class: "reading", "data-task": task.id }, context.hasChildNodes() && context, answers);
}

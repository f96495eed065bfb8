// An agent's tool calls, in order. Folded, each shows its name and the start of what went in and what came back.

const PREVIEW_LENGTH = 300;

const oneLine = (text) => text.slice(0, PREVIEW_LENGTH).replace(/^\s*- /gm, "").trim().replace(/:\n\s*/g, ": ").replace(/\s*\n\s*/g, " · ");

function callView(call) {
  const field = (title, text) => text && el("div", { class: "field" }, el("b", {}, title), textBlock(text));
  const outcome = call.error ? [el("b", {}, "Error: "), oneLine(call.error)] : oneLine(call.result) || "Nothing came back.";
  return el(
    "details",
    { class: "call" },
    el(
      "summary",
      {},
      el("span", { class: "line" }, el("b", { class: "name" }, `${call.number}. `, el("bdi", {}, call.name)), " ", el("bdi", { class: "preview arguments" }, oneLine(call.arguments))),
      el("span", { class: "line preview" }, "→ ", el("bdi", {}, outcome)),
    ),
    field("Arguments", call.arguments),
    field("Result", call.result || (!call.error && "Nothing came back.")),
    field("Error", call.error),
  );
}

function callsView(calls) {
  const inOrder = calls.flatMap((call) => (call.said ? [textBlock(call.said), callView(call)] : [callView(call)]));
  return calls.length > 0 && el("div", { class: "calls", role: "group", "aria-label": "Tool calls" }, inOrder);
}

function unfoldButton() {
  return action("Unfold or fold all calls", "u", (event) => toggleCalls(event.target.closest(".body")), { "data-focus": null });
}

// Unfolds every call, or folds them all if none is folded.
function toggleCalls(body) {
  const calls = [...body.querySelectorAll(".call")];
  const open = calls.some((call) => !call.open);
  for (const call of calls) call.open = open;
}

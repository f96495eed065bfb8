// Sorts notes into failure modes by keyboard. Like the desk, it never waits for the server to answer a key.

const MODE_KEYS = [..."123456789qwetyuiopadfghjklzxvb"];
const SEND_AFTER_MS = 250;
const RESEND_MS = 3000;

class Sorter {
  constructor({ outbox }) {
    this.outbox = new Outbox(outbox);
    // The notes that have been on screen, and the place among them.
    Object.assign(this, { trail: [], at: 0, ticks: null, naming: false, lastAt: 0 });
    this.root = el("div", { class: "jp-sorter" });
    addEventListener("keydown", (event) => this.root.isConnected && this.onKey(event), true);
  }

  take(data, send) {
    Object.assign(this, { data, send });
    for (const id of data.settled) this.outbox.remove(id);
    if (!this.naming) this.draw();
    this.sendLater(RESEND_MS);
  }

  sendLater(pause) {
    clearTimeout(this.timer);
    if (!this.outbox.events().length) return;
    this.timer = setTimeout(() => {
      if (this.root.isConnected) this.send("sent", { events: this.outbox.events(), at: Date.now() });
      this.sendLater(RESEND_MS);
    }, pause);
  }

  // A mode keeps its key: those that the server has yet to confirm come last.
  get modes() {
    const named = [...this.data.modes, ...this.outbox.events().flatMap((event) => event.modes), ...(this.ticks ?? [])];
    return named.filter((name, at) => named.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at);
  }

  get note() {
    const passed = new Set([...this.trail.map((note) => note.key), ...this.outbox.events().map((event) => event.key)]);
    const next = this.at === this.trail.length && this.data.notes.find((note) => !passed.has(note.key));
    if (next) this.trail.push({ ...next });
    return this.trail[this.at];
  }

  // What Enter confirms.
  get shown() {
    return this.ticks ?? this.note.sorted ?? [...new Set([...this.note.ticked, ...this.note.suggested])];
  }

  // What a mode's key adds to: a model's suggestion and an earlier sorting are replaced, a reviewer's ticks are kept.
  get kept() {
    return this.ticks ?? (this.note.sorted ? [] : this.note.ticked);
  }

  toggle(mode) {
    this.ticks = this.shown.includes(mode) ? this.shown.filter((each) => each !== mode) : [...this.shown, mode];
    this.draw();
  }

  sortInto(modes) {
    this.note.sorted = [...new Set(modes)];
    this.lastAt = Math.max(Date.now(), this.lastAt + 1);
    this.outbox.add({ key: this.note.key, modes: this.note.sorted, at: this.lastAt });
    this.sendLater(SEND_AFTER_MS);
    this.move(1);
  }

  move(steps) {
    if (steps < 0 || this.note) this.at = Math.max(0, this.at + steps);
    Object.assign(this, { ticks: null, naming: false });
    this.draw();
  }

  nameNew() {
    this.naming = true;
    this.draw();
    this.root.querySelector("input").focus();
  }

  onKey(event) {
    const isTyping = event.composedPath()[0].matches?.("input, textarea, select");
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping || document.querySelector("[role=dialog]")) return;
    const key = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1].toLowerCase() ?? event.key;
    if (key === "Enter" && document.activeElement.matches("a, button, summary")) return;
    const command = this.commandFor(key, event.shiftKey);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) command();
  }

  commandFor(key, several) {
    if (key === "ArrowLeft" || key === "Backspace") return () => this.move(-1);
    if (!this.note) return null;
    const mode = this.modes[MODE_KEYS.indexOf(key)];
    if (mode) return () => (several ? this.toggle(mode) : this.sortInto([...this.kept, mode]));
    if (key === "Enter") return this.shown.length ? () => this.sortInto(this.shown) : null;
    return new Map([["n", () => this.nameNew()], ["0", () => this.sortInto([])], ["s", () => this.move(1)]]).get(key);
  }

  button(key, words, act, attributes = {}) {
    const onclick = (event) => (event.currentTarget.blur(), act(event));
    return el("button", { type: "button", onclick, ...attributes }, key && el("kbd", {}, key), el("bdi", {}, words));
  }

  nameBox() {
    const onkeydown = (event) => {
      const name = event.target.value.trim();
      if (event.key === "Enter" && name && !event.isComposing) this.sortInto([...this.kept, name]);
      else if (event.key === "Escape") this.move(0);
    };
    return el("input", { "aria-label": "Name of the new mode", placeholder: "Name it, then press Enter", maxlength: this.data.longest_name, onkeydown });
  }

  noteView(note) {
    const choose = (mode) => (event) => (event.shiftKey ? this.toggle(mode) : this.sortInto([...this.kept, mode]));
    const isSuggestion = !this.ticks && !note.sorted && note.suggested.length > 0;
    const modeButton = (mode) => this.button(MODE_KEYS[this.modes.indexOf(mode)], mode, choose(mode), { "aria-pressed": this.shown.includes(mode), class: isSuggestion && note.suggested.includes(mode) ? "jp-suggested" : null });
    const text = (title, words) => words && el("div", { class: "jp-block" }, el("b", {}, title), el("div", { dir: "auto" }, words));
    return [
      el("div", { class: "jp-modes" }, [...new Set([...this.modes, ...this.shown])].map(modeButton), this.naming ? this.nameBox() : this.button("n", "A new mode", () => this.nameNew())),
      el(
        "div",
        { class: "jp-modes jp-quiet" },
        this.shown.length > 0 && this.button("Enter", isSuggestion ? `Confirm what ${note.suggested_by} suggests (model-suggested)` : "Confirm these", () => this.sortInto(this.shown)),
        this.button("0", "None fits", () => this.sortInto([])),
        this.button("s", "Skip", () => this.move(1)),
        this.button("←", "Back", () => this.move(-1)),
        el("span", {}, "For several modes, hold Shift."),
      ),
      note.written.map((words) => el("p", { class: "jp-note", dir: "auto" }, words)),
      el("div", { class: "jp-beside", tabindex: 0 }, text("Question", note.question), text("Answer", note.answer)),
    ];
  }

  draw() {
    const { note } = this;
    const unsaved = this.outbox.events().length;
    const state = unsaved ? `Saving ${unsaved}…` : "✓ All saved";
    const rest = [el("p", {}, unsaved ? "Loading…" : "No note is left to sort here."), this.at > 0 && el("div", { class: "jp-modes" }, this.button("←", "Back", () => this.move(-1)))];
    this.root.dataset.note = note?.key ?? "";
    this.root.replaceChildren(...el("div", {}, el("p", { class: "jp-quiet", role: "status" }, `${this.data.progress} ${state}`), note ? this.noteView(note) : rest).childNodes);
  }
}

// Streamlit calls this again on every rerun. A sorter lasts for as long as it is given the same notes to go through.
export default function ({ parentElement, data, setStateValue }) {
  if (window.judgeproofSorter?.data.queue !== data.queue) {
    window.judgeproofSorter?.root.remove();
    window.judgeproofSorter = new Sorter(data);
  }
  if (window.judgeproofSorter.root.parentNode !== parentElement) parentElement.append(window.judgeproofSorter.root);
  window.judgeproofSorter.take(data, setStateValue);
}

// Where the reviewer is, and the exchange with the server. Nothing here waits for the network to answer a key.

const MAX_EVENTS = 200;
const TRAIL_LENGTH = 200;
// How many tasks behind the one on screen are kept ready for Back.
const TASKS_BACK = 20;
// Long enough for the next answer to be drawn first.
const SAVE_AFTER_MS = 40;
const IDLE_POLL_MS = 5000;
const RETRY_MS = 1000;
const FLUSH_MS = 3000;
const TIMEOUT_MS = 40000;
const NO_ANSWER = "none";

const isFinished = (task) => task.steps.every((step) => step.value !== null);
const isSameStep = (first, second) => ["criterion", "side", "passage"].every((part) => first[part] === second[part]);
const placeOf = ({ criterion, side, passage }) => ({ criterion, side, passage });
const answerOn = (task, side) => task.answers[side === "b" ? 1 : 0];

function applyEvent(task, event) {
  if (event.kind === "note") {
    const answer = answerOn(task, event.side);
    if (answer && event.at >= answer.noted_at) {
      answer.note = { comment: event.comment, marks: event.marks, reasons: event.reasons, call: event.call ?? null, right_answer: event.right_answer ?? "" };
      answer.noted_at = event.at;
    }
    return;
  }
  task.skipped = event.kind === "skip";
  const step = task.steps.find((each) => isSameStep(each, event));
  // An answer that doesn't answer does so on every criterion.
  const steps = event.value === NO_ANSWER ? task.steps.filter((each) => each.side === event.side) : [step];
  for (const each of steps) if (each && event.at >= each.at) Object.assign(each, { value: event.value, at: event.at });
}

class Session {
  constructor(desk) {
    this.desk = desk;
    this.outbox = new Outbox(desk);
    this.tasks = new Map();
    this.criteria = new Map();
    this.rubric = "";
    this.queue = [];
    // Tasks left behind, oldest first. `behind` counts how far back the reviewer has gone from `front`.
    this.trail = [];
    this.front = null;
    this.behind = 0;
    this.stepAt = 0;
    // While the reviewer goes through skipped tasks: those skipped again. Otherwise null.
    this.skippedAgain = null;
    this.progress = null;
    this.link = "connecting";
    this.message = "";
    this.clockOffset = 0;
    this.lastAt = 0;
    this.onChange = null;
    this.restartClock();
  }

  get task() {
    return this.tasks.get(this.behind ? this.trail.at(-this.behind) : this.front) ?? null;
  }

  get step() {
    return this.task?.steps[this.stepAt] ?? null;
  }

  levelsOf(step) {
    return [...this.criteria.get(step.criterion).levels, ...(step.passage ? [] : this.task.further_levels)];
  }

  // The failure modes that are asked of the answer on screen, if the step on screen is one of them.
  get checklist() {
    const isTicked = (step) => this.criteria.get(step.criterion).is_ticked;
    return this.step && isTicked(this.step) ? this.task.steps.filter((step) => step.side === this.step.side && isTicked(step)) : [];
  }

  // Answers the whole checklist at once. Its time goes to the first of them.
  answerAll(valueOf) {
    const { task, checklist } = this;
    const seconds = this.seconds;
    checklist.forEach((step, at) => this.record(task, { kind: "answer", ...placeOf(step), value: valueOf(step), seconds: at ? 0 : seconds }, step.at));
    this.stepAt = task.steps.indexOf(checklist.at(-1));
    this.moveOn(false);
  }

  get seconds() {
    return Math.round(this.spentMs + performance.now() - this.since) / 1000;
  }

  // Ratings that are on their way, or others' work, may bring further tasks.
  get moreMayCome() {
    return this.othersAtWork || this.outbox.events().length > 0;
  }

  // The task on screen was finished in another tab, or taken back by the lead.
  get superseded() {
    return !this.behind && this.task !== null && !this.queue.includes(this.front);
  }

  get counts() {
    const { done, skipped, total } = this.progress;
    const local = this.queue.map((id) => this.tasks.get(id)).filter(Boolean);
    return { done: done + local.filter(isFinished).length, skipped, total };
  }

  restartClock() {
    this.spentMs = 0;
    this.since = performance.now();
  }

  pauseClock(hidden) {
    if (hidden) this.spentMs += performance.now() - this.since;
    this.since = performance.now();
  }

  record(task, fields, after = 0) {
    // Later than whatever it corrects, even if this computer's clock has been set back.
    this.lastAt = Math.max(Math.round(Date.now() + this.clockOffset), this.lastAt + 1, after + 1);
    applyEvent(task, this.outbox.add({ ...fields, task: task.id, at: this.lastAt, version: this.version }));
    setTimeout(() => this.sync(), SAVE_AFTER_MS);
  }

  answer(value) {
    const { task, step } = this;
    const correcting = step.value !== null;
    this.record(task, { kind: "answer", ...placeOf(step), value, seconds: this.seconds }, step.at);
    this.moveOn(correcting);
  }

  moveOn(correcting) {
    const { task } = this;
    this.message = "";
    const open = task.steps.map((each, at) => (each.value === null ? at : -1)).filter((at) => at >= 0);
    if (correcting && this.stepAt + 1 < task.steps.length) this.goTo(this.stepAt + 1);
    else if (open.length) this.goTo(open.find((at) => at > this.stepAt) ?? open[0]);
    else this.leave();
  }

  note(task, side, changes) {
    const answer = answerOn(task, side);
    this.record(task, { kind: "note", side, ...answer.note, ...changes }, answer.noted_at);
  }

  skip() {
    if (!isFinished(this.task) && !this.superseded) {
      this.skippedAgain?.add(this.task.id);
      this.record(this.task, { kind: "skip" });
    }
    this.leave();
  }

  reviewSkipped() {
    this.skippedAgain = new Set();
    this.sync();
  }

  goTo(stepAt) {
    this.stepAt = stepAt;
    this.restartClock();
  }

  goToFirstOpen() {
    this.goTo(Math.max(0, this.task?.steps.findIndex((step) => step.value === null) ?? 0));
  }

  back() {
    const first = this.checklist.length ? this.task.steps.indexOf(this.checklist[0]) : this.stepAt;
    if (this.task && first > 0) return this.goTo(first - 1);
    if (!this.tasks.has(this.trail.at(-this.behind - 1))) return;
    this.behind += 1;
    this.goTo(this.task.steps.length - 1);
    this.sync();
  }

  forward() {
    if (!this.task) return;
    if (this.superseded) return this.leave();
    const last = this.checklist.length ? this.task.steps.indexOf(this.checklist.at(-1)) : this.stepAt;
    if (last + 1 < this.task.steps.length) return this.goTo(last + 1);
    if (!this.behind) return;
    this.behind -= 1;
    this.goToFirstOpen();
  }

  leave() {
    if (!this.behind) {
      this.trail = [...this.trail.filter((id) => id !== this.front), this.front].slice(-TRAIL_LENGTH);
      this.front = null;
    }
    this.behind = 0;
    this.front ??= this.nextOpen();
    this.goToFirstOpen();
  }

  nextOpen() {
    const wanted = (task) => !task.skipped || (this.skippedAgain !== null && !this.skippedAgain.has(task.id));
    return this.queue.map((id) => this.tasks.get(id)).find((task) => task && !isFinished(task) && wanted(task))?.id ?? null;
  }

  async sync() {
    if (this.inFlight) {
      this.askedMeanwhile = true;
      return;
    }
    this.inFlight = true;
    this.askedMeanwhile = false;
    clearTimeout(this.timer);
    const withSkipped = this.skippedAgain !== null;
    try {
      const response = await fetch("/desk/sync", {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Judgeproof": "desk" },
        body: JSON.stringify({
          desk: this.desk,
          events: this.outbox.events().slice(0, MAX_EVENTS),
          have: [...this.tasks.keys()],
          rubric: this.rubric,
          with_skipped: withSkipped,
          back: this.behind + TASKS_BACK,
        }),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.ok) this.take(await response.json(), withSkipped);
      else if (response.status === 401) this.close();
      else this.link = "down";
    } catch {
      this.link = "down";
    }
    this.inFlight = false;
    this.onChange?.();
    const unsaved = this.outbox.events().length > 0;
    if (!this.onChange && (!unsaved || this.link === "closed")) return;
    const pause = { up: unsaved || this.askedMeanwhile ? 0 : IDLE_POLL_MS, down: RETRY_MS, closed: IDLE_POLL_MS };
    this.timer = setTimeout(() => this.sync(), pause[this.link]);
  }

  // Waits a moment for the outbox to empty.
  async flush() {
    const deadline = performance.now() + FLUSH_MS;
    while (this.link === "up" && this.outbox.events().length && performance.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  // The link or sign-in has ended. The outbox stays, and is saved when this reviewer, and nobody else, is back.
  close() {
    Object.assign(this, { link: "closed", queue: [], trail: [], front: null, behind: 0, progress: null });
    this.tasks.clear();
  }

  // Puts tasks that were left before this page was loaded, or in another tab, at the far end of the way back.
  extendTrail({ recent, queue }) {
    const known = new Set([...this.trail, this.front, ...queue]);
    const earlier = recent.filter((id) => !known.has(id));
    this.trail = [...earlier, ...this.trail];
    // A copy from when such a task was still ahead lacks its ratings, so it is fetched anew.
    for (const id of earlier) if (this.tasks.delete(id)) this.askedMeanwhile = true;
  }

  take(reply, withSkipped) {
    const first = this.progress === null;
    const refusals = Object.values(reply.refused);
    for (const id of [...reply.saved, ...Object.keys(reply.refused)]) this.outbox.remove(id);
    if (refusals.length) this.message = `${refusals.length} of your entries could not be saved. ${refusals[0]}`;
    const { queue, progress, highlight, version, rubric } = reply;
    Object.assign(this, { link: "up", queue, progress, highlight, version, rubric, othersAtWork: reply.more_may_come });
    this.clockOffset = reply.now - Date.now();
    const onScreen = this.step;
    if (reply.criteria) {
      this.criteria = new Map(reply.criteria.map((criterion) => [criterion.name, criterion]));
      this.tasks.clear();
      if (!first) this.message = "The lead has changed the rubric. Please read it again.";
    }
    this.extendTrail(reply);
    const unsaved = this.outbox.events();
    const counts = (event) => event.version >= (this.criteria.get(event.criterion)?.since ?? 0);
    for (const task of reply.tasks) {
      for (const event of unsaved) if (event.task === task.id && counts(event)) applyEvent(task, event);
      if (task.steps.length) this.tasks.set(task.id, task);
    }
    const kept = new Set([...queue, ...reply.recent, ...this.trail, this.front]);
    for (const id of this.tasks.keys()) if (!kept.has(id)) this.tasks.delete(id);
    // A task is never swapped under the reviewer's eyes, where the next key could land on the wrong answer.
    if (!this.tasks.has(this.front) || (this.superseded && document.hidden)) {
      this.front = this.nextOpen();
      if (!this.behind) this.goToFirstOpen();
      if (this.front === null && withSkipped && !unsaved.length) this.skippedAgain = null;
    }
    if (reply.criteria && onScreen) {
      if (!this.task) this.behind = 0; // the new rubric asks nothing of it
      const at = this.task?.steps.findIndex((step) => isSameStep(step, onScreen)) ?? -1;
      if (at < 0) this.goToFirstOpen();
      else this.goTo(at);
    }
  }
}

// Steps through an answer's sentences, and brings the closest passage sentences into view.
// It points and never judges: what it finds looks the same whether it bears the sentence out or goes against it.

const CLOSEST_SHOWN = 2;

function scrollToRange(range, scroller) {
  const [target, frame] = [range.getBoundingClientRect(), scroller.getBoundingClientRect()];
  // The question stays above the passages, so the top of their pane is covered.
  const covered = scroller.querySelector(":scope > .question:not(.long)")?.offsetHeight ?? 0;
  if (target.top >= frame.top + covered && target.bottom <= frame.bottom) return;
  scroller.scrollTop += target.top - frame.top - covered - Math.max(0, frame.height - covered - target.height) / 3;
}

class Stepper {
  constructor(desk) {
    this.desk = desk;
    this.view = el("section", { class: "stepper", "aria-label": "Closest passage sentences", "aria-live": "polite", tabindex: 0, hidden: "" });
    // The sentence pointed at, counted through the answers that the question on screen is about. Null when closed.
    this.at = null;
  }

  get isOffered() {
    const { task, highlight } = this.desk.session;
    return Boolean(highlight && task && [task, ...task.answers].some((each) => each.context.passages.length));
  }

  sentences() {
    const { task, step } = this.desk.session;
    const sides = step.side ? [step.side] : SIDES.slice(0, task.answers.length);
    return sides.flatMap((side) => {
      const block = this.desk.pane(side).querySelector(".answer-text, .formatted");
      return block ? sentencesIn(block).map((sentence) => ({ ...sentence, side })) : [];
    });
  }

  passageSentences(side) {
    const passages = this.desk.body.querySelectorAll(`:is(.context, .answer[data-side="${side}"]) .passage .text`);
    return [...passages].flatMap((block, at) => sentencesIn(block).map((sentence) => ({ ...sentence, passage: at + 1 })));
  }

  // A step past either end closes it.
  move(by) {
    if (!this.isOffered) return;
    const count = this.sentences().length;
    const first = by > 0 ? 0 : count - 1;
    this.at = this.at === null ? first : this.at + by;
    this.draw(true);
  }

  close() {
    if (this.at === null) return;
    this.at = null;
    this.view.hidden = true;
    this.view.replaceChildren();
    this.paint([], []);
  }

  paint(sentences, closest) {
    // A rule for highlights slows the drawing of every element that it reaches, so it applies only while needed.
    this.desk.body.classList.toggle("stepping", sentences.length > 0);
    for (const [name, each] of Object.entries({ "desk-sentence": sentences, "desk-closest": closest })) {
      CSS.highlights?.set(name, new Highlight(...each.map((sentence) => sentence.range)));
    }
  }

  reveal({ range }) {
    scrollToRange(range, scrollerOf(range.startContainer.parentElement));
  }

  draw(moved = false) {
    if (this.at === null) return;
    const sentences = this.isOffered ? this.sentences() : [];
    const sentence = sentences[this.at];
    if (!sentence) return this.close();
    const closest = closestSentences(sentence.text, this.passageSentences(sentence.side), CLOSEST_SHOWN);
    const quote = (kind, title, each) =>
      el("button", { class: `quote ${kind}`, onclick: () => this.reveal(each) }, el("b", {}, title), el("span", { dir: "auto" }, each.text.replace(/\s+/g, " ")));
    const { task } = this.desk.session;
    this.view.replaceChildren(
      quote("own", `${answerTitle(task, sentence.side)}, sentence ${this.at + 1} of ${sentences.length}`, sentence),
      ...closest.map((each) => quote("closest", `Close in wording, in passage ${each.passage}`, each)),
      closest.length ? "" : el("p", { class: "quiet" }, "The wording gives nothing to go by. Look through the passages."),
      action("×", "", () => this.close(), { "aria-label": "Stop stepping through sentences" }),
    );
    this.view.hidden = false;
    this.paint([sentence], closest);
    if (moved) for (const each of [sentence, ...closest.slice(0, 1)]) this.reveal(each);
  }
}

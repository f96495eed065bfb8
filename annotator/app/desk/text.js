// Users' text only ever becomes text nodes. Positions count code points, as Python does.

function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}\\p{Script=Lao}\\p{Script=Khmer}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
const SHARED_RUN = 3;
const codePoints = (text) => [...text].length;

// Comparing takes quadratic time, so longer answers go unmarked.
const MOST_COMPARED = 2000;

function wordsIn(text) {
  let unit = 0;
  let point = 0;
  return [...text.matchAll(WORD)].map((match) => {
    const start = point + codePoints(text.slice(unit, match.index));
    unit = match.index + match[0].length;
    point = start + codePoints(match[0]);
    return { word: match[0].normalize("NFKC").toLowerCase(), start, end: point };
  });
}

// Every three words in a row, with where they stand.
function wordRuns(text) {
  const words = wordsIn(text);
  return words.slice(SHARED_RUN - 1).map((last, at) => ({
    words: words.slice(at, at + SHARED_RUN).map((each) => each.word).join(" "),
    start: words[at].start,
    end: last.end,
  }));
}

function joinSpans(spans) {
  const joined = [];
  for (const { start, end } of [...spans].sort((first, second) => first.start - second.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

function sharedSpans(text, other) {
  const theirs = new Set(wordRuns(other).map((run) => run.words));
  return joinSpans(wordRuns(text).filter((run) => theirs.has(run.words)));
}

// The stretches of a text that are outside the longest run of words that it has in common with another.
function differingSpans(text, other) {
  // In an order that doesn't depend on the side, so that both sides are marked by one alignment.
  const [first, second] = [text, other].sort().map(wordsIn);
  if (Math.max(first.length, second.length) > MOST_COMPARED) return [];
  const common = Array.from({ length: first.length + 1 }, () => new Uint16Array(second.length + 1));
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      common[i][j] = first[i].word === second[j].word ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    if (first[i].word === second[j].word) first[i++].shared = second[j++].shared = true;
    else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  const words = text <= other ? first : second;
  const upToNext = (word, at) => ({ start: word.start, end: words[at + 1] && !words[at + 1].shared ? words[at + 1].start : word.end });
  return joinSpans(words.flatMap((word, at) => (word.shared ? [] : upToNext(word, at))));
}

// `spans` may overlap. Each has a `kind`, and a shared one may name its `passage`.
function textBlock(text, spans = []) {
  const block = el("div", { class: "text", dir: "auto" });
  if (!spans.length) {
    block.textContent = text;
    return block;
  }
  const points = [...text];
  const edges = [...new Set([0, points.length, ...spans.flatMap((span) => [span.start, span.end])])].sort((a, b) => a - b);
  for (const [at, end] of edges.slice(1).entries()) {
    const start = edges[at];
    const over = spans.filter((span) => span.start <= start && end <= span.end);
    const ending = over.filter((span) => span.passage && span.end === end).map((span) => span.passage);
    const kinds = [...new Set(over.map((span) => span.kind))].join(" ");
    const piece = points.slice(start, end).join("");
    block.append(over.length ? el("mark", { class: kinds, "data-passages": ending.join(",") || null }, piece) : piece);
  }
  return block;
}

// The selected part of a block, less the spaces at its ends, or null.
function selectedSpan(block) {
  const selection = getSelection();
  if (!block || selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(block)) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const upTo = (node, offset) => {
    const range = new Range();
    range.setStart(block, 0);
    range.setEnd(node, offset);
    return codePoints(range.toString());
  };
  const points = [...block.textContent];
  let start = block.contains(startContainer) ? upTo(startContainer, startOffset) : 0;
  let end = block.contains(endContainer) ? upTo(endContainer, endOffset) : points.length;
  while (start < end && !points[start].trim()) start += 1;
  while (start < end && !points[end - 1].trim()) end -= 1;
  return start < end ? { start, end } : null;
}

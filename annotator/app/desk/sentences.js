// Cuts text into sentences, and finds the passage sentences that are closest to one in wording.
// Positions here count UTF-16 units, as the browser's ranges do.

const LONGEST_SENTENCE = 400;
// Words that begin alike count as one, which stands in for a stemmer in any language.
const STEM_LETTERS = 5;
const TERM = new RegExp(`(?<unspaced>[${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
// Thai marks a sentence's end with a space only, and a table has none. Such text is cut at spaces where it has them.
const PIECE = new RegExp(`[^]{1,${LONGEST_SENTENCE / 2}}(?:\\s+|$)|[^]{1,${LONGEST_SENTENCE / 2}}`, "gu");

function sentenceSpans(text) {
  // A line break before a small letter is a wrapped line, not a sentence's end.
  const unwrapped = text.replace(/\r?\n(?=\p{Ll})/gu, (lineBreak) => " ".repeat(lineBreak.length));
  const spans = [];
  let start = 0;
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(unwrapped)) {
    for (const piece of segment.length > LONGEST_SENTENCE ? segment.match(PIECE) : [segment]) {
      const isListNumber = /^\s*\d{1,2}[.)]\s*$/.test(piece) && start + piece.length < text.length;
      if (/[\p{L}\p{N}]/u.test(piece) && !isListNumber) {
        spans.push({ start: start + piece.length - piece.trimStart().length, end: start + piece.trimEnd().length });
      }
      start += piece.length;
    }
  }
  return spans;
}

// A text's word stems and whole numbers. In scripts without spaces, every two characters in a row.
function termsOf(text) {
  const terms = [...text.normalize("NFKC").toLowerCase().matchAll(TERM)].flatMap((match) => {
    const letters = [...match[0]];
    if (match.groups.unspaced && letters.length > 1) return letters.slice(1).map((letter, at) => letters[at] + letter);
    return /\d/.test(match[0]) ? match[0] : letters.slice(0, STEM_LETTERS).join("");
  });
  return new Set(terms);
}

// Up to `most` of the candidates, each with `terms`, closest first. A term weighs more the fewer candidates have it.
// Terms that an earlier pick has weigh less, so that a sentence with two claims is given a source for each.
function closestSentences(text, candidates, most) {
  const weights = new Map();
  for (const term of termsOf(text)) {
    const having = candidates.filter((candidate) => candidate.terms.has(term)).length;
    if (having) weights.set(term, Math.log(1 + candidates.length / having));
  }
  const closeness = ({ terms }) => {
    const shared = [...weights].reduce((sum, [term, weight]) => sum + (terms.has(term) ? weight : 0), 0);
    // A long sentence shares words by chance.
    return shared / Math.log(8 + terms.size);
  };
  const picked = [];
  while (picked.length < most) {
    const rest = candidates.filter((candidate) => !picked.some((other) => other.text === candidate.text));
    const [best] = rest.map((candidate) => [candidate, closeness(candidate)]).sort((first, second) => second[1] - first[1]);
    if (!best?.[1]) break;
    picked.push(best[0]);
    for (const [term, weight] of weights) if (best[0].terms.has(term)) weights.set(term, weight / 2);
  }
  return picked;
}

// The sentences that an element shows, each with its range there. The element is not changed.
function sentencesIn(block) {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const nodes = [];
  for (let start = 0; walker.nextNode(); start += walker.currentNode.length) nodes.push({ node: walker.currentNode, start });
  const place = (offset) => {
    const { node, start } = nodes.findLast((each) => each.start <= offset);
    return [node, offset - start];
  };
  const whole = block.textContent;
  return sentenceSpans(whole).map(({ start, end }) => {
    const range = new Range();
    range.setStart(...place(start));
    range.setEnd(...place(end));
    const text = whole.slice(start, end);
    return { text, range, terms: termsOf(text) };
  });
}

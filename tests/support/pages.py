"""What a lead sees of a page."""

# A number is a run of digits with its separators, such as 1,250 or 0.63. Those inside a name, as in v2, are none.
_COUNT_NUMBERS = r"""(firstScreen) => {
  const texts = document.createTreeWalker(document.querySelector("[data-testid=stMain]"), NodeFilter.SHOW_TEXT);
  let count = 0;
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    for (const found of node.data.matchAll(/(?<![\p{L}\d.,_-])-?\d+(?:[.,]\d+)*/gu)) {
      const range = document.createRange();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const box = range.getBoundingClientRect();
      if (box.width && (!firstScreen || box.top < innerHeight)) count += 1;
    }
  }
  return count;
}"""


def numbers_in_view(page, *, first_screen=True):
    """How many numbers the page shows before anything is unfolded, those on its charts included."""
    return page.evaluate(_COUNT_NUMBERS, first_screen)


def scrolls_sideways(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth > main.clientWidth + 1")

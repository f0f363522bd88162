/** Every node below `parent`, through shadow roots and frames. */
export function* descendants(parent) {
  const inner = parent.shadowRoot ?? parent.contentDocument;
  if (inner) yield* descendants(inner);
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    yield node;
    yield* descendants(node);
  }
}

/** The text nodes of the page, grouped by their words. */
const texts = () =>
  Map.groupBy(
    descendants(document.body).filter((node) => node.nodeType === Node.TEXT_NODE),
    ({ data }) => data.trim(),
  );

function isOnScreen(node) {
  const range = new Range();
  range.selectNodeContents(node);
  const { top, bottom, width } = range.getBoundingClientRect();
  const offset = node.ownerDocument.defaultView.frameElement?.getBoundingClientRect().top ?? 0;
  return width > 0 && offset + bottom > 0 && offset + top < innerHeight;
}

function demand(wanted, holds, complaint) {
  const wrong = wanted.filter((words) => !holds(words));
  if (wrong.length) throw new Error(`"${wrong[0]}" ${complaint}.`);
}

/** A windowed list corrects its length as it goes, so this may take several tries. */
async function scrollToEnd(ui) {
  const page = document.documentElement;
  for (let tries = 0; tries < 10 && scrollY + innerHeight < page.scrollHeight - 1; tries++) {
    await ui.perform([() => scrollTo(0, page.scrollHeight)]);
  }
}

/** Throws unless the page shows what a workload expects. */
export async function verify({ top, end = [], all = [], gone = [], ours = [] }, ui) {
  if (scrollY) await ui.perform([() => scrollTo(0, 0)]);
  let found = texts();
  const shows = (words) => found.get(words)?.some(isOnScreen);
  demand(ui.host ? [...top, ...ours] : top, shows, 'is not on screen');
  demand(all, (words) => found.has(words), 'is not in the DOM');
  demand(gone, (words) => !found.has(words), 'is still in the DOM');
  await scrollToEnd(ui);
  found = texts();
  demand(end, shows, 'is not on screen after scrolling to the end');
}

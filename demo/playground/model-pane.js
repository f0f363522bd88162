import { element } from './dom.js';

const REFRESH_MS = 200;
/** A long model is laid out in parts of this many lines, and only those in view. */
const PART_LINES = 200;

function partsOf(text) {
  const lines = text.split('\n');
  const count = Math.ceil(lines.length / PART_LINES);
  return Array.from({ length: count }, (_, i) => lines.slice(i * PART_LINES, (i + 1) * PART_LINES).join('\n'));
}

/** The whole data model of each of a host's surfaces, folded away right under it. */
export function createModelPane(host) {
  const parts = element('div', { tabIndex: 0, dir: 'ltr', role: 'group', ariaLabel: 'Data model' });
  const pane = element('details', { className: 'model-pane' }, element('summary', {}, 'Data model'), parts);
  let timer;

  // No event tells of a change to a data model, which either side may write at any rate.
  function refresh() {
    clearTimeout(timer);
    if (!pane.open) return;
    timer = setTimeout(refresh, REFRESH_MS);
    if (!pane.offsetParent) return;
    const ids = host.store.surfaceIds;
    const models = Object.fromEntries(ids.map((id) => [id, host.getDataModel(id)]));
    const texts = partsOf(JSON.stringify(ids.length === 1 ? models[ids[0]] : models, null, 2));
    while (parts.children.length > texts.length) parts.lastChild.remove();
    for (const [i, text] of texts.entries()) {
      const part = parts.children[i] ?? parts.appendChild(element('pre'));
      if (part.textContent !== text) part.textContent = text;
    }
  }

  pane.addEventListener('toggle', refresh);
  return pane;
}

const styles = new CSSStyleSheet();
styles.replaceSync(`
  .model-pane { margin-block-start: 0.5rem; font-size: 0.8125rem; }
  .model-pane summary { inline-size: fit-content; padding-block: 0.25rem; color: var(--muted); cursor: pointer; }
  .model-pane div {
    max-block-size: 18rem;
    padding: 0.5rem 0.75rem;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--panel);
  }
  .model-pane pre { margin: 0; font: var(--code); white-space: pre-wrap; overflow-wrap: anywhere; }
  .model-pane pre + pre { content-visibility: auto; contain-intrinsic-block-size: auto ${PART_LINES}lh; }
`);
document.adoptedStyleSheets.push(styles);

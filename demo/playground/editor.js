import { element, whenShown } from './dom.js';

/** The start of a link to a text. The rest is that text, packed. */
export const SHARED = '#editor=';

/** Loads the editor when its view is first shown. Returns a function that opens an example in it. */
export function startEditor(view, inspector) {
  const stage = element('div', { className: 'stage editor' });
  let editor;

  function load() {
    editor ??= import('./editor/workbench.js')
      .then(({ startWorkbench }) => startWorkbench(stage, inspector))
      .catch((error) => {
        const words = `The editor did not load. Reload the page to try again. (${error.message})`;
        stage.replaceChildren(element('p', { className: 'toolbar', role: 'alert' }, words));
      });
    return editor;
  }

  /** Leaves the address as that of the view, so that a reload keeps the edits made since. */
  function followLink() {
    if (!location.hash.startsWith(SHARED)) return;
    const packed = location.hash.slice(SHARED.length);
    history.replaceState(null, '', '#editor');
    load().then((loaded) => loaded?.openShared(packed));
  }

  view.prepend(stage);
  whenShown(view, load);
  addEventListener('hashchange', followLink);
  followLink();
  return ({ title }) => load().then((loaded) => loaded?.open(title));
}

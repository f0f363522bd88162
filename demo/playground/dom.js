/** Calls `start` once, when a hidden view is first shown. */
export function whenShown(view, start) {
  const observer = new MutationObserver(() => {
    if (view.hidden) return;
    observer.disconnect();
    start();
  });
  observer.observe(view, { attributeFilter: ['hidden'] });
}

export function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export const fromTemplate = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);

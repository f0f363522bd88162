export function element(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export const fromTemplate = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);

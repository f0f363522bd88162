/**
 * The data model's rules in their plainest form, for items that all have ids and edits that no action carries. An address is a path that names items
 * by id, such as `['items', { id: 'a' }, 'note']`.
 */
export class Reference {
  data = {};
  /** What the agent has written, without the person's edits. */
  sent = {};
  #edits = new Map();

  edit(address, value) {
    set(this.data, locate(this.data, address), value);
    this.#edits.set(JSON.stringify(address), { address, value });
  }

  write(keys, value) {
    const before = structuredClone(this.sent);
    for (const name of ['data', 'sent']) this[name] = set(this[name], keys, structuredClone(value));
    for (const [name, edit] of this.#edits) {
      const [was, is] = [locate(before, edit.address), locate(this.sent, edit.address)];
      if (!keys.every((key, i) => key === was[i])) continue;
      const stays = is && keys.length < was.length && get(before, was) === get(this.sent, is);
      if (stays) set(this.data, is, edit.value);
      else this.#edits.delete(name);
    }
  }
}

export const get = (data, keys) => keys.reduce((value, key) => value?.[key], data);

function set(data, keys, value) {
  if (!keys.length) return value;
  if (value === undefined) delete get(data, keys.slice(0, -1))?.[keys.at(-1)];
  else keys.slice(0, -1).reduce((parent, key) => (parent[key] ??= {}), data)[keys.at(-1)] = value;
  return data;
}

/** The keys of an address, or `undefined` if one of its items is not there. */
function locate(data, address) {
  const keys = [];
  for (const step of address) {
    const key = step.id ? (get(data, keys)?.findIndex(({ id }) => id === step.id) ?? -1) : step;
    if (key === -1) return undefined;
    keys.push(key);
  }
  return keys;
}

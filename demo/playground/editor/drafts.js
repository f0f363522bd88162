import { examples } from '../examples/index.js';

const PREFIX = 'a2ui-playground-editor/';
const TEXT = 'text/';
const ORIGINALS = new Map([...examples.map(({ title, source }) => [title, source]), ['Blank page', '']]);

/**
 * The editor's documents, by title: each example with the edits made to it, and each text that came by a link. Every
 * one has a key of its own in `localStorage`, so that a second tab overwrites only what is edited there.
 */
export class Drafts {
  /** The browser refused the last write, so that lasts only as long as the page. */
  isUnsaved = false;
  #entries = new Map();

  constructor() {
    try {
      for (const [key, value] of Object.entries(localStorage)) {
        if (key.startsWith(PREFIX)) this.#entries.set(key.slice(PREFIX.length), value);
      }
    } catch {
      // Storage is blocked, which the first write will show.
    }
  }

  get titles() {
    const edited = [...this.#entries.keys()].flatMap((key) => (key.startsWith(TEXT) ? key.slice(TEXT.length) : []));
    return [...new Set([...ORIGINALS.keys(), ...edited.sort()])];
  }

  /** Absent for a text that came by a link. */
  originalOf(title) {
    return ORIGINALS.get(title);
  }

  isEdited(title) {
    return ORIGINALS.has(title) && this.#entries.has(TEXT + title);
  }

  textOf(title) {
    return this.get(TEXT + title) ?? ORIGINALS.get(title);
  }

  /** Without a text, forgets the document. */
  save(title, text) {
    this.set(TEXT + title, text === ORIGINALS.get(title) ? undefined : text);
  }

  /** Returns the title of a document with this text, and replaces none to get one. */
  add(text) {
    const { titles } = this;
    const same = titles.find((title) => this.textOf(title) === text);
    if (same) return same;
    let number = 1;
    while (titles.includes(`Shared link ${number}`)) number++;
    this.save(`Shared link ${number}`, text);
    return `Shared link ${number}`;
  }

  get(key) {
    return this.#entries.get(key);
  }

  set(key, value) {
    if (value === undefined) this.#entries.delete(key);
    else this.#entries.set(key, value);
    try {
      if (value === undefined) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, value);
      this.isUnsaved = false;
    } catch {
      this.isUnsaved = true;
    }
  }
}

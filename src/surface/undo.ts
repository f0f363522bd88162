import { clone, own } from '../shared/json.js';
import { type Keys, toPointer } from '../shared/pointer.js';
import type { Entry, Surface } from './surface.js';

/** What a turn found on one surface. Only its first change to each component and place is noted. */
interface Found {
  readonly entries: Map<string, Entry | undefined>;
  readonly pointers: Set<string>;
  readonly data: { keys: Keys; value: unknown }[];
  setup?: Pick<Surface, 'settings' | 'catalog' | 'dialect'>;
}

/** Takes back what a turn has done to the surfaces. It costs time and memory only for what the turn replaced. */
export class Undo {
  readonly created = new Set<Surface>();
  readonly deleted: Surface[] = [];
  readonly #found = new Map<Surface, Found>();

  noteDeleted(surface: Surface): void {
    if (!this.created.delete(surface)) this.deleted.push(surface);
  }

  noteSettings(surface: Surface): void {
    const { settings, catalog, dialect } = surface;
    const found = this.#foundOn(surface);
    if (found) found.setup ??= { settings, catalog, dialect };
  }

  /** These components are about to be replaced or dropped. */
  noteComponents(surface: Surface, ids: Iterable<string>): void {
    const entries = this.#foundOn(surface)?.entries;
    if (entries) for (const id of ids) if (!entries.has(id)) entries.set(id, surface.entries.get(id));
  }

  /** The place at `keys` is about to be written. */
  noteWrite(surface: Surface, keys: Keys): void {
    const found = this.#foundOn(surface);
    if (!found) return;
    const { model } = surface;
    // The change begins where the path leaves the data, and a list that grows has to get its length back.
    let value = model.peek([]);
    let length = 0;
    for (; !found.pointers.has(toPointer(keys.slice(0, length))); length++) {
      const key = keys[length];
      if (key === undefined || value == null || (Array.isArray(value) && Number(key) >= value.length)) {
        const place = keys.slice(0, length);
        found.pointers.add(toPointer(place));
        found.data.push({ keys: place, value: clone(model.secrets.hide(place, value)) });
        return;
      }
      value = own(value, key);
    }
  }

  /** What the person has typed stays. */
  run(): void {
    for (const surface of this.created) {
      if (surface.status === 'deleted') continue;
      surface.state.delete(surface);
      surface.state.absent.delete(surface.id);
    }
    for (const surface of this.deleted) {
      if (surface.state.surfaces.has(surface.id)) continue;
      surface.state.add(surface);
      surface.updateStatus();
    }
    for (const [surface, found] of this.#found) {
      try {
        if (surface.status !== 'deleted') putBack(surface, found);
      } catch {
        // Another turn has changed the surface since, and what was there no longer fits.
      }
    }
  }

  /** A surface that the turn made will be deleted whole. */
  #foundOn(surface: Surface): Found | undefined {
    if (!surface.status || this.created.has(surface)) return undefined;
    if (!this.#found.has(surface)) this.#found.set(surface, { entries: new Map(), pointers: new Set(), data: [] });
    return this.#found.get(surface);
  }
}

function putBack(surface: Surface, { entries, data, setup }: Found): void {
  surface.keepOnly((id) => !entries.has(id) || !!entries.get(id));
  surface.define([...entries.values()].filter((entry) => !!entry));
  if (setup) {
    surface.catalog = setup.catalog;
    surface.dialect = setup.dialect;
    surface.configure(setup.settings);
  }
  surface.updateStatus();
  for (const { keys, value } of data.reverse()) surface.model.write(keys, value, { spares: 'all' });
}

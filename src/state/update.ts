import type { Compiler } from '../catalog/compiler.js';
import type { Fault } from '../fault.js';
import { adopt, equal, own, sizeOf } from '../json.js';
import { overLimit } from '../limits.js';
import type { Dialect, Operation, SurfaceSettings, Write } from '../protocol/dialect.js';
import type { Entry, Surface } from './surface.js';

/** Compiles each component by itself. One that is refused costs only itself, except at `strict`. */
export function compileEntries(
  raws: readonly unknown[],
  surface: Surface,
  dialect: Dialect,
  compiler: Compiler,
): Entry[] {
  const entries: Entry[] = [];
  compiler.catalog = surface.catalog;
  compiler.at('components', () => {
    for (let i = 0; i < raws.length; i++) {
      const raw = raws[i];
      const old = surface.entries.get(own(raw, 'id') as string);
      if (old?.dialect === dialect && old.catalog === surface.catalog && equal(old.raw, raw)) {
        entries.push(old);
        continue;
      }
      const notes = compiler.notes.length;
      compiler.leaveComponent();
      try {
        const component = compiler.at(i, () => dialect.component(raw, compiler));
        entries.push({
          component,
          raw,
          dialect,
          catalog: surface.catalog,
          size: sizeOf(raw),
          actionsSince: 0,
          released: 0,
        });
      } catch (error) {
        if (compiler.strict) throw error;
        compiler.notes.length = notes;
        compiler.note(error);
      }
    }
  });
  compiler.leaveComponent();
  return entries;
}

/** Changes one surface as an operation asks. */
export class Update {
  constructor(
    readonly surface: Surface,
    readonly dialect: Dialect,
    readonly compiler: Compiler,
  ) {}

  /** A new surface joins the store only once all of its message is accepted. */
  run({ settings, write, components }: Operation, repeated?: boolean): void {
    const { surface, dialect } = this;
    const { context } = surface;
    const faults = settings ? this.#configure(settings) : [];
    if (write) this.#write(write, repeated);
    if (components) {
      const entries = compileEntries(components, surface, dialect, this.compiler);
      this.#reserve(
        entries.reduce((sum, { component, size }) => sum + size - (surface.entries.get(component.id)?.size ?? 0), 0),
      );
      faults.push(...surface.define(entries));
      for (const { component } of entries) component.seeds?.forEach((seed) => this.#seed(seed));
    }
    if (dialect.version === surface.dialect.version) surface.dialect = dialect;
    context.surfaces.set(surface.id, surface);
    context.absent.delete(surface.id);
    surface.setStatus(surface.entries.has(surface.settings.root!) ? 'ready' : 'waiting');
    for (const fault of faults) surface.reportOnce(fault);
  }

  #configure(settings: SurfaceSettings): Fault[] {
    const { surface } = this;
    const policy = surface.context.settings;
    const lenient = policy.validation === 'lenient';
    let { catalogId } = settings;
    let catalog = surface.catalog ?? (lenient ? policy.defaultCatalog : undefined);
    if (catalogId !== undefined) {
      const { compiler } = this;
      const notes = compiler.notes.length;
      catalog = compiler.at('catalogId', () => compiler.catalogNamed(catalogId!));
      // A note means that another catalog stands in, so a snapshot must name that one.
      if (compiler.notes.length > notes) catalogId = catalog.id;
    }
    const faults = surface.configure({ ...settings, catalogId: catalogId ?? (this.dialect.version && catalog?.id) });
    if (catalog === surface.catalog) return faults;
    surface.catalog = catalog;
    if (!surface.entries.size) return faults;
    // v0.8 names its catalog after its components, so they are read again.
    const earlier = [...surface.entries.values()].map(({ raw }) => raw);
    const entries = compileEntries(earlier, surface, this.dialect, this.compiler);
    surface.keepOnly(entries);
    return [...faults, ...surface.define(entries)];
  }

  #seed(seed: Write): void {
    try {
      this.#write(seed, true);
    } catch (error) {
      this.compiler.note(error);
    }
  }

  #write({ keys, value }: Write, repeated?: boolean): void {
    const { surface } = this;
    const { limits } = surface.context.settings;
    this.compiler.at('path', () => {
      if (keys.length > limits.jsonDepth) throw overLimit(limits, 'jsonDepth', 'The path is too long');
      // The levels of the path count too. A copy also keeps the model from sharing a literal with a component.
      const copy = keys.length ? adopt(value, limits, keys.length) : value;
      this.#reserve(
        sizeOf(copy) - (keys.length ? sizeOf(surface.model.peek(keys)) : surface.model.size) + keys.join().length,
      );
      surface.model.write(keys, copy, repeated);
    });
  }

  #reserve(growth: number): void {
    const { surface } = this;
    const { surfaces, settings } = surface.context;
    let size = growth + (surface.status ? 0 : surface.size);
    for (const other of surfaces.values()) size += other.size;
    if (growth > 0 && size > settings.limits.stateSize)
      throw overLimit(settings.limits, 'stateSize', 'The surfaces hold too much');
  }
}

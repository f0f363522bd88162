import { takesInput } from '../catalog/catalog.js';
import { Compiler } from '../catalog/compiler.js';
import { childIdsOf } from '../catalog/component.js';
import type { WriteOptions } from '../model/edits.js';
import type { Dialect, Operation, SurfaceSettings, Write } from '../protocol/common/dialect.js';
import { Fault, quote, toFault } from '../shared/fault.js';
import { adopt, clone, equal, own, sizeOf } from '../shared/json.js';
import { overLimit } from '../shared/limits.js';
import type { Source } from '../stream/places.js';
import { fieldTest } from './fields.js';
import type { GraphFault } from './structure.js';
import type { Entry, Surface } from './surface.js';
import type { Undo } from './undo.js';

/** Compiles each component by itself. One that is refused costs only itself, except at `strict`. */
export function compileEntries(
  raws: readonly unknown[],
  surface: Surface,
  dialect: Dialect,
  compiler: Compiler,
  onRefused?: (raw: unknown, fault: Fault) => void,
): Entry[] {
  const entries: Entry[] = [];
  const { catalog } = surface;
  compiler.catalog = catalog;
  compiler.at('components', () => {
    for (let i = 0; i < raws.length; i++) {
      const raw = raws[i];
      const old = surface.entries.get(own(raw, 'id') as string);
      if (old?.dialect === dialect && old.catalog === catalog && equal(old.raw, raw)) {
        entries.push(old);
        continue;
      }
      const notes = compiler.notes.length;
      compiler.leaveComponent();
      try {
        const component = compiler.at(i, () => dialect.component(raw, compiler));
        entries.push({ component, raw, dialect, catalog, size: sizeOf(raw), actionsSince: 0 });
      } catch (error) {
        onRefused?.(raw, toFault(error));
        if (compiler.strict && !surface.state.events.listsAll) throw error;
        compiler.notes.length = notes;
        compiler.note(error);
      }
    }
  });
  compiler.leaveComponent();
  if (compiler.strict && entries.length < raws.length) throw compiler.notes.shift()!.fault;
  return entries;
}

/** Returns where each id is in a message's components, and notes each that is there twice. */
function indexesOf(raws: readonly unknown[], { notes }: Compiler): Map<unknown, number> {
  const indexes = new Map<unknown, number>();
  for (const [index, raw] of raws.entries()) {
    const id = own(raw, 'id');
    if (typeof id === 'string' && indexes.has(id)) {
      const message = `The id ${quote(id)} is given to two components of one message, so the first is lost. Rename one.`;
      notes.push({ fault: new Fault('DUPLICATE_ID', message, `/components/${index}/id`), severity: 'warning' });
    }
    indexes.set(id, index);
  }
  return indexes;
}

/** Changes one surface as an operation asks. */
export class Update {
  constructor(
    readonly surface: Surface,
    readonly dialect: Dialect,
    readonly compiler: Compiler,
    readonly undo?: Undo,
    readonly source?: Source,
  ) {}

  /** A new surface joins the store only once all of its message is accepted. `added` then runs before the page is told. */
  run({ settings, write, components }: Operation, options: WriteOptions, added: () => void): void {
    const { surface, dialect } = this;
    const { state, restatement } = surface;
    const faults: GraphFault[] = settings ? this.#configure(settings) : [];
    let indexes: Map<unknown, number> | undefined;
    if (write) this.#write(write, options);
    if (components) {
      const entries = this.#compile(components, this.compiler);
      indexes = indexesOf(components, this.compiler);
      this.#reserve(
        entries.reduce((sum, { component, size }) => sum + size - (surface.entries.get(component.id)?.size ?? 0), 0),
      );
      const ids = entries.map(({ component }) => component.id);
      this.undo?.noteComponents(surface, ids);
      faults.push(...surface.define(entries));
      restatement?.noteComponents(ids);
      for (const { component } of entries) component.seeds?.forEach((seed) => this.#seed(seed));
    }
    if (components || settings) surface.model.dropLateEdits(() => fieldTest(surface));
    if (dialect.name === surface.dialect.name) surface.dialect = dialect;
    if (!surface.status) {
      state.add(surface);
      added();
    }
    surface.updateStatus();
    for (const fault of faults) {
      const to = { agent: surface.agent, dialect: surface.dialect, surfaceId: surface.id, source: this.source };
      surface.reportOnce(fault, 'error', { ...to, path: `/components/${indexes?.get(fault.componentId)}` });
    }
  }

  #compile(raws: readonly unknown[], compiler: Compiler): Entry[] {
    const { surface } = this;
    if (surface.refused.size) for (const raw of raws) surface.refused.delete(own(raw, 'id') as string);
    return compileEntries(raws, surface, this.dialect, compiler, (raw, fault) => surface.noteRefused(raw, fault));
  }

  #configure(settings: SurfaceSettings): Fault[] {
    const { surface } = this;
    const policy = surface.state.settings;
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
    if (!this.dialect.beginKey) catalogId ??= catalog?.id;
    // A surface that is sent again mostly has the settings that it had.
    const next = { ...settings, catalogId };
    if (catalog === surface.catalog && equal(next, surface.settings)) return [];
    this.undo?.noteSettings(surface);
    const faults = surface.configure(next);
    if (catalog === surface.catalog) return faults;
    surface.catalog = catalog;
    if (!surface.entries.size) return faults;
    // The catalog was named after the components, so they are read again.
    const earlier = [...surface.entries.values()].map(({ raw }) => raw);
    // Where the agent starts over with another catalog, it is not to blame for what no longer fits.
    const compiler = surface.restatement ? new Compiler(policy, this.dialect.syntax) : this.compiler;
    const entries = this.#compile(earlier, compiler);
    const kept = new Set(entries.map(({ component }) => component.id));
    this.undo?.noteComponents(surface, surface.entries.keys());
    surface.keepOnly((id) => kept.has(id));
    return [...faults, ...surface.define(entries)];
  }

  #seed(seed: Write): void {
    try {
      // The model must not share a literal with its component.
      this.#write({ ...seed, value: clone(seed.value) }, { repeated: true });
    } catch (error) {
      this.compiler.note(error);
    }
  }

  #write({ keys, value }: Write, options: WriteOptions): void {
    const { surface } = this;
    const { limits } = surface.state.settings;
    this.compiler.at('path', () => {
      if (keys.length > limits.jsonDepth) throw overLimit(limits, 'jsonDepth', 'The path is too long');
      // The levels of the path count too.
      const size = sizeOf(value, keys.length ? limits.jsonDepth - keys.length : Infinity);
      if (size === Infinity) throw overLimit(limits, 'jsonDepth', 'The JSON is nested too deeply');
      this.#reserve(size + keys.join().length, () => sizeOf(surface.model.peek(keys)));
      this.undo?.noteWrite(surface, keys);
      if (surface.restatement) surface.restatement.write({ keys, value }, options);
      else surface.model.write(keys, value, options);
    });
  }

  /** `freed` says how much the change also removes. That may take a long walk, so it is asked only near the limit. */
  #reserve(growth: number, freed = () => 0): void {
    const { surface } = this;
    const { surfaces, settings } = surface.state;
    let size = growth + (surface.status ? 0 : surface.size);
    for (const other of surfaces.values()) size += other.size;
    const excess = Math.min(growth, size - settings.limits.stateSize);
    if (excess > 0 && excess > freed()) {
      throw overLimit(settings.limits, 'stateSize', 'The surfaces hold too much');
    }
  }
}

/** Whether showing `entry` early could cost the person something that a roll-back would not give back. */
function disturbs(entry: Entry, old: Entry, surface: Surface): boolean {
  const { definition } = old.component;
  if (takesInput(definition)) return true;
  if (![...surface.observers].some(({ focused }) => focused)) return false;
  const kept = new Set(childIdsOf(entry.component));
  return definition !== entry.component.definition || childIdsOf(old.component).some((id) => !kept.has(id));
}

/** Shows the finished components of a message that is still arriving. Their faults are reported with the message. */
export function preview(surface: Surface, components: unknown[]): void {
  const { dialect, state } = surface;
  const { settings } = state;
  try {
    const raws = adopt(components, settings.limits) as unknown[];
    const entries = compileEntries(raws, surface, dialect, new Compiler(settings, dialect.syntax)).filter((entry) => {
      const old = surface.entries.get(entry.component.id);
      return !old || (old !== entry && !disturbs(entry, old, surface));
    });
    surface.extendPreview(entries);
    state.changed(surface.id);
  } catch {
    // Past a limit, the message as a whole will be refused.
  }
}

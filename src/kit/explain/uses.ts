/** Walks a surface as it would be drawn, and lists the places in the data that each component uses. */
import type { ChildLink } from '../../catalog/compiler.js';
import type { Component } from '../../catalog/component.js';
import { PENDING, resolve } from '../../catalog/expression.js';
import { Items } from '../../catalog/items.js';
import { quote } from '../../shared/fault.js';
import { isContainer } from '../../shared/json.js';
import { type Keys, type Path, pathText } from '../../shared/pointer.js';
import { boundInputs } from '../../surface/fields.js';
import type { Surface } from '../../surface/surface.js';
import type { Finding } from './finding.js';
import { Probe, valueAt } from './probe.js';

/** In a place, this stands for each item of a list. No path can have it as a key. */
export const EACH = '';

/** Of a list, only these first items are evaluated. All count for whether a path has data. */
export const SAMPLE = 20;

/** All the scopes in which a template's component shows, taken together. */
export interface Scopes {
  /** Where the items are. Outside templates it is empty, and the one item is the whole data. */
  readonly place: Keys;
  readonly items: readonly unknown[];
  /** It may be hidden just because its data is not there. */
  readonly isConditional?: boolean;
}

export interface Use {
  readonly componentId: string;
  readonly path: Path;
  readonly scopes: Scopes;
  /** A field or an action writes there; a template repeats over it; or it is only read. */
  readonly role: 'field' | 'target' | 'list' | 'value';
  readonly overMaps?: boolean;
}

export const placeOfUse = ({ path, scopes }: Pick<Use, 'path' | 'scopes'>): Keys =>
  path.absolute && !path.itemFirst ? path.keys : [...scopes.place, ...path.keys];

export class Uses {
  readonly all: Use[] = [];
  /** What goes wrong while values are computed. */
  readonly faults: Finding[] = [];
  readonly #visited = new Set<string>();

  /** `data` is the surface's, without its secrets. */
  constructor(
    readonly surface: Surface,
    readonly data: unknown,
    top: string,
  ) {
    const waiting: [string, Scopes][] = [[top, { place: [], items: [data] }]];
    for (const [id, scopes] of waiting) {
      const component = surface.entries.get(id)?.component;
      const key = JSON.stringify([id, scopes.place]);
      if (!component || !scopes.items.length || this.#visited.has(key)) continue;
      this.#visited.add(key);
      const rows = this.#evaluate(component, scopes);
      for (const link of component.links) {
        const inner = link.each ? rows : this.#scopesOf(link, component, scopes);
        for (const child of link.ids) waiting.push([child, inner]);
      }
    }
  }

  /** Returns the scopes of its rows, if it has a `t.items()` prop as a Table does, and otherwise its own. */
  #evaluate(component: Component, scopes: Scopes): Scopes {
    const componentId = component.id;
    const probe = new Probe(this.data, this.surface.state.settings);
    let list: Items | undefined;
    for (const item of scopes.items.slice(0, SAMPLE)) {
      probe.item = item;
      try {
        const props = resolve(component.props, probe) as object;
        list ??= Object.values(props).find((value) => value instanceof Items);
        resolve(component.accessibility, probe);
        component.checks?.(probe);
      } catch (error) {
        if (error !== PENDING) probe.report(error);
      }
    }
    // Rows that are literal or computed have no place in the data to check against.
    const hasRows = list ?? component.links.some(({ each }) => each);
    const rows = list?.path ? this.#itemsOf(list.path, true, scopes) : hasRows ? { ...scopes, items: [] } : scopes;
    const add = (path: Path, role: Use['role'], where = scopes) =>
      where.items.length && this.all.push({ componentId, path, scopes: where, role });
    const fields = boundInputs(component).map(([, path]) => path);
    for (const path of probe.paths) add(path, fields.includes(path) ? 'field' : 'value');
    for (const { paths, event } of component.actions?.values() ?? []) {
      // Any argument of a local function may be a place that it sets.
      for (const path of paths) add(path, event ? 'value' : 'target', rows);
      if (event?.responsePath) add(event.responsePath, 'target', rows);
    }
    for (const { fault, severity, path } of scopes.isConditional ? [] : probe.faults) {
      const code = fault.code === 'VALIDATION_FAILED' ? 'EXPRESSION_ERROR' : fault.code;
      const message = `Component ${quote(componentId)}: ${fault.message}`;
      this.faults.push({ severity, code, message, componentId, mention: path && pathText(path) });
    }
    return rows;
  }

  #scopesOf({ path, overMaps, when }: ChildLink, { id: componentId }: Component, scopes: Scopes): Scopes {
    if (!path) return when ? { ...scopes, isConditional: true } : scopes;
    this.all.push({ componentId, path, scopes, role: 'list', overMaps });
    return this.#itemsOf(path, overMaps, scopes);
  }

  #itemsOf(path: Path, overMaps: boolean | undefined, scopes: Scopes): Scopes {
    const lists = new Set(scopes.items.map((item) => valueAt(path, this.data, item)));
    const items = [...lists].flatMap((list) =>
      Array.isArray(list) ? list : overMaps && isContainer(list) ? Object.values(list) : [],
    );
    // A list that every row shares is one place, however deeply it is nested in itself.
    const isShared = path.absolute && lists.has(valueAt(path, this.data, undefined));
    return { ...scopes, place: [...(isShared ? path.keys : placeOfUse({ path, scopes })), EACH], items };
  }
}

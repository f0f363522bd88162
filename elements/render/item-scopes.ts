import type { Items } from '../../src/catalog/items.js';
import type { Cell } from '../../src/model/cell.js';
import { DataModel } from '../../src/model/data-model.js';
import type { Scope } from '../../src/model/scope.js';
import { clone } from '../../src/shared/json.js';
import type { Item } from '../base/lists.js';
import type { RenderContext } from './context.js';
import type { Mounted } from './input/mounted.js';

/** The items of a literal or of a call's result, in a data model of their own, with what is typed into them. */
interface Copy {
  readonly model: DataModel;
  of?: Items;
}

/** Where such a model has its list. No path can name this key, so its places are never taken for the surface's. */
const COPY_KEY = '';

/** The items that one component has in use. Each has the scope that a template over the same list would give it. */
export class ItemScopes {
  shown = new Map<Scope, Item>();

  constructor(
    readonly context: RenderContext,
    readonly owner: Mounted,
  ) {}

  /** Holds the scopes of these items, and lets go of all others. */
  show(items: Items, indexes: readonly number[], idField?: string): Item[] {
    const [model, list] = this.#listOf(items);
    list.idField = idField ?? list.idField;
    const before = this.shown;
    this.shown = new Map();
    const shown = indexes.map((index) => {
      const scope = this.owner.scope.row(list, items.path ? items.keyAt(index) : `${index}`, model);
      if (!this.shown.has(scope)) scope.hold();
      this.shown.set(scope, before.get(scope) ?? this.#itemFor(scope));
      return this.shown.get(scope)!;
    });
    for (const scope of before.keys()) scope.release();
    return shown;
  }

  dispose(): void {
    for (const scope of this.shown.keys()) scope.release();
    this.shown.clear();
  }

  #itemFor(scope: Scope): Item {
    const { owner, context } = this;
    return {
      indexIn: (items) =>
        this.#listOf(items)[1] === scope.cell.parent && scope.alive ? items.indexOf(scope.cell.key) : -1,
      slot: (child) => slotIn(scope, child.slot),
      press: () => context.presses.aim(owner, scope),
      act: (action = 'action', event) => context.form.act(owner, action, event, scope),
    };
  }

  #listOf(items: Items): [DataModel, Cell] {
    const { owner } = this;
    const { scope } = owner;
    if (items.path) return [scope.modelOf(items.path), scope.cellAt(items.path)];
    let copy = owner.recall<Copy>('items');
    if (!copy) {
      copy = { model: new DataModel(scope.model.settings, scope.model.typed) };
      owner.remember('items', copy);
    }
    if (copy.of !== items) copy.model.write([COPY_KEY], clone(items.values));
    copy.of = items;
    return [copy.model, copy.model.root.kid(COPY_KEY)];
  }
}

/** The slot for one item's copy of a child. */
export const slotIn = (scope: Scope, slot: string): string => `${slot} ${scope.address}`;

import { Signal } from '@lit-labs/signals';
import type { BasicName } from '../../src/catalog/basic/components.js';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Failure } from '../../src/catalog/checks.js';
import type { Accessibility, Component } from '../../src/catalog/component.js';
import { isDynamic, resolve } from '../../src/catalog/expression.js';
import type { Items } from '../../src/catalog/items.js';
import { Rows, type Scope } from '../../src/model/scope.js';
import { Fault, messageOf, quote, toFault } from '../../src/shared/fault.js';
import { equal, type JsonObject } from '../../src/shared/json.js';
import type { Chunk } from '../../src/shared/load.js';
import { type Caller, Evaluation, type Range } from '../../src/surface/evaluation.js';
import { reachableIds } from '../../src/surface/fields.js';
import type { Job } from '../../src/surface/queue.js';
import { viewOf } from '../base/define-component.js';
import { setAttribute } from '../base/dom.js';
import type { Binding, ElementClass, Uploader, View } from '../base/element.js';
import type { Item, Row, RowList } from '../base/lists.js';
import { type MappedDefinition, MappedView } from '../base/mapped-view.js';
import { create } from '../base/register.js';
import type { Strings } from '../base/strings.js';
import { Children } from './children.js';
import type { RenderContext } from './context.js';
import { enter, withInput } from './input/drafts.js';
import { submit } from './input/enter-key.js';
import type { Mounted } from './input/mounted.js';
import { ItemScopes } from './item-scopes.js';
import { RowWindow } from './row-window.js';
import * as basicViews from '../basic/index.js';

/** What a component's bindings give in one scope. */
interface Values {
  readonly props: JsonObject;
  readonly accessibility: Accessibility;
  readonly failures: readonly Failure[];
  readonly typedRanges?: ReadonlyMap<string, Range[]>;
  /** For each child link that is a template. */
  readonly rows: readonly (Rows | undefined)[];
}

const NONE: never[] = [];
const UNDESCRIBED = {};

function classOf(definition: ComponentDefinition): ElementClass {
  const { name, basic } = definition;
  const Class = viewOf(definition) ?? (basic ? basicViews[name as BasicName] : undefined);
  if (!Class) throw new Fault('INTERNAL_ERROR', `The component ${quote(name)} has no "render" or "element".`);
  return Class;
}

/**
 * One component in one scope, on screen. It evaluates the component, keeps an element and its children in step, and is
 * that element's `binding`.
 */
export class Mount implements Mounted, Job {
  readonly id: string;
  readonly definition: ComponentDefinition;
  readonly view: View;
  /** What goes into its parent, and what its own children go into. They differ only for a framed, mapped element. */
  readonly element: HTMLElement;
  readonly container: HTMLElement;
  /** Absent for a mapped element. */
  readonly Class: ElementClass | undefined;
  children: Children | undefined;
  /** For a component that draws a list itself. */
  items: ItemScopes | undefined;
  rowWindow: RowWindow | undefined;
  depth: number;
  /** Its place among its siblings before they were last put in order, and in its template or list of ids. */
  order = -1;
  position = 0;
  disposed = false;
  /** Its element has asked whether the surface has settled. */
  followsSettling = false;
  props!: JsonObject;
  accessibility: Accessibility = UNDESCRIBED;
  failures: readonly Failure[] = NONE;
  #slot = '';
  #slotAttribute = '';
  #isListItem = false;
  #evaluated: Component | undefined;
  #values: Values | undefined;
  #signal: { computed: Signal.Computed<Values>; watcher: Signal.subtle.Watcher } | undefined;
  #stale = true;
  #weight: number | undefined;
  #chunks: Set<Chunk<unknown>> | undefined;

  constructor(
    readonly context: RenderContext,
    public component: Component,
    readonly scope: Scope,
    /** The children that it is one of. */
    public siblings: Children,
  ) {
    this.id = component.id;
    this.definition = component.definition;
    this.depth = siblings.depth + 1;
    if ('element' in this.definition) {
      const view = new MappedView(this.definition as MappedDefinition, this, siblings.isMapped);
      this.view = view;
      this.element = view.element;
      this.container = view.container;
    } else {
      this.Class = classOf(this.definition);
      const element = create(this.Class, this.name);
      element.binding = this;
      this.view = element;
      this.element = element;
      this.container = element;
    }
    scope.hold();
    context.mounts.add(this);
    context.pacer.spend(1);
  }

  // The binding

  get name(): string {
    return this.definition.name;
  }

  get placement(): Binding['placement'] {
    return { parent: this.parent?.name, slot: this.#slot };
  }

  get touched(): boolean {
    return this.recall('touched') !== undefined;
  }

  get readonly(): boolean {
    const { host, surface } = this.context;
    return host.locks(surface) || surface.preview.has(this.id);
  }

  get busy(): boolean {
    const { host, surface } = this.context;
    // A label that is only a preview must not vouch for the action behind it.
    const previewed = surface.preview.size > 0 && !!this.children?.mounts.some(({ id }) => surface.preview.has(id));
    return this.readonly || host.element.busy || surface.busy || previewed;
  }

  get strings(): Strings {
    return this.context.host.element.strings;
  }

  get locale(): string | undefined {
    return this.context.host.locale;
  }

  get links(): boolean {
    return this.context.host.element.links;
  }

  get settled(): boolean {
    this.followsSettling = true;
    return this.context.surface.settled;
  }

  get exists(): boolean {
    const { surface } = this.context;
    return surface.status !== 'deleted' && this.scope.alive && reachableIds(surface).has(this.id);
  }

  get upload(): Uploader | undefined {
    return this.context.host.element.upload;
  }

  neverStore(text: string): void {
    this.scope.model.typed.neverStore(text);
  }

  linkUrl(text: string): string {
    return this.context.surface.state.settings.linkUrl(text);
  }

  followLink(event: Event, url: string): void {
    if (this.context.surface.agent.channel?.openUrl(url)) event.preventDefault();
  }

  typedRanges(name: string): readonly Range[] {
    return this.#values?.typedRanges?.get(this.props[name] as string) ?? NONE;
  }

  set(name: string, value: unknown, { secret = false } = {}): void {
    try {
      const taken = enter(this, name, value, {
        base: this.#values?.props[name],
        secret,
        presses: this.context.presses,
      });
      if (taken) this.remember('touched', this.context.surface.model.sendings);
    } catch (error) {
      this.report(error);
    }
  }

  act(action = 'action', event?: Event): void {
    this.context.form.act(this, action, event);
  }

  submit(): void {
    submit(this);
  }

  /** A message that appears between a press and its release would move the button from under the pointer. */
  touch(): void {
    const { presses, surface } = this.context;
    presses.afterRelease(() => this.remember('touched', this.recall('touched') ?? surface.model.sendings));
  }

  recall<T>(key: string): T | undefined {
    return this.scope.cell.memory && (this.scope.recall(this.#key(key)) as T | undefined);
  }

  remember(key: string, value: unknown): void {
    this.scope.remember(this.#key(key), value);
    this.invalidate();
    for (const { window } of this.context.mounts.windowed) window?.measureIfHidden();
  }

  forget(key: string): void {
    this.scope.remember(this.#key(key), undefined);
  }

  keepAlive(alive: boolean): void {
    const { keptAlive } = this.context.mounts;
    if (alive && !this.disposed) keptAlive.add(this.element);
    else keptAlive.delete(this.element);
  }

  showItems(items: Items, indexes: readonly number[], idField?: string): Item[] {
    if (this.disposed) return [];
    this.children?.schedule();
    return (this.items ??= new ItemScopes(this.context, this)).show(items, indexes, idField);
  }

  showRows<R extends Row>(list: RowList<R>): void {
    if (!this.disposed) (this.rowWindow ??= new RowWindow(this.context, this)).show(list);
  }

  load<Module>(chunk: Chunk<Module>): Module | undefined {
    if (chunk.module || this.#chunks?.has(chunk)) return chunk.module;
    const { surface, queue } = this.context;
    this.#chunks = new Set(this.#chunks).add(chunk);
    void chunk.arrived.then(() => this.invalidate());
    const loading = chunk.load(surface.state.settings.limits.timeout).catch((fault: unknown) => {
      // Without a dialect, the page is told and the agent is not.
      surface.reportOnce(fault, 'error', { agent: surface.agent, surfaceId: surface.id });
      this.invalidate();
    });
    queue.waitFor(loading);
    return undefined;
  }

  afford(cost: number): boolean {
    const { pacer } = this.context;
    if (pacer.afford(cost)) return true;
    pacer.continueLater(() => this.invalidate());
    return false;
  }

  report(error: unknown, severity?: 'error' | 'warning'): void {
    this.evaluation('binding').report(error, severity);
  }

  // Its place in the tree

  get parent(): Mount | undefined {
    return this.siblings.owner;
  }

  get slot(): string {
    return this.#slot;
  }

  set slot(slot: string) {
    const attribute = this.parent?.view.slotFor?.(slot) ?? slot;
    if (attribute !== this.#slotAttribute) setAttribute(this.element, 'slot', attribute || false);
    if (slot !== this.#slot && this.#values) this.invalidate();
    this.#slot = slot;
    this.#slotAttribute = attribute;
  }

  set isListItem(isListItem: boolean) {
    if (isListItem === this.#isListItem) return;
    this.#isListItem = isListItem;
    this.#describe();
  }

  /** It has another parent now. */
  moveTo(siblings: Children): void {
    this.siblings = siblings;
    this.#stale = true;
    this.#updateDepth();
  }

  dispose(): void {
    this.disposed = true;
    this.#signal?.watcher.unwatch(this.#signal.computed);
    this.#signal = undefined;
    this.children?.dispose();
    this.rowWindow?.dispose();
    this.items?.dispose();
    this.context.mounts.delete(this);
    this.scope.release();
  }

  // Drawing

  evaluation(caller: Caller, scope = this.scope): Evaluation {
    return new Evaluation(this.context.surface, scope, caller, this.id, this.context.host);
  }

  /** Looks at its component and its values in the next commit. */
  schedule(): void {
    this.context.queue.add('components', this);
  }

  /** Draws again in the next commit, whether or not a value has changed. `reevaluate` drops what was computed. */
  invalidate(reevaluate = false): void {
    this.#stale = true;
    if (reevaluate) this.#evaluated = undefined;
    this.schedule();
  }

  run(): void {
    const component = this.context.surface.lookup(this.id)?.component;
    // A component that is gone, or has changed type, is its parent's business.
    if (this.disposed || component?.definition !== this.definition || !this.scope.alive) return;
    const before = this.#values;
    const redefined = component !== this.#evaluated;
    const values = redefined ? this.#evaluate(component) : this.#refresh();
    this.#values = values;
    this.#draw(values);
    this.rowWindow?.run();
    if (redefined) this.#applyWeight();

    if (component.links.length) this.children ??= new Children(this.context, this.container, this.scope, this);
    const hasOthers = (values !== before && values.rows.length) || component.links.some(({ when }) => when);
    if (redefined || hasOthers) this.children?.setLinks(component.links, values.rows);
    this.children?.run();
  }

  #key(key: string): string {
    return `${this.name} ${key} ${this.id}`;
  }

  /** Under other ancestors a cycle is cut at another place, so the children are looked at again too. */
  #updateDepth(): void {
    this.depth = this.siblings.depth + 1;
    this.children?.schedule();
    for (const child of this.children?.mounts ?? []) child.#updateDepth();
  }

  /** A component without bindings, as most are, gets no signal at all. */
  #evaluate(component: Component): Values {
    this.#evaluated = component;
    this.component = component;
    const { props, accessibility = UNDESCRIBED, checks, links } = component;
    const old = this.#signal;
    const hasTemplate = links.some((link) => link.path);
    let values = { props, accessibility, failures: NONE, rows: NONE } as Values;
    this.#signal = undefined;
    if (checks || hasTemplate || isDynamic(props) || isDynamic(accessibility)) {
      const environment = this.evaluation('binding');
      const checking = checks && this.evaluation('check');
      const computed = new Signal.Computed(() => {
        environment.typedRanges = undefined;
        return {
          props: resolve(props, environment) as JsonObject,
          accessibility: resolve(accessibility, environment) as Accessibility,
          failures: checks ? checks(checking!) : NONE,
          typedRanges: environment.typedRanges,
          rows: hasTemplate ? links.map(({ path, overMaps }) => path && environment.rows(path, overMaps)) : NONE,
        };
      });
      // One watcher for each, since taking a signal from a shared watcher costs time for every other that it has.
      const watcher = new Signal.subtle.Watcher(() => this.schedule());
      watcher.watch(computed);
      this.#signal = { computed, watcher };
      values = computed.get();
    }
    // Only now, so that the cells which both read are not dropped in between.
    old?.watcher.unwatch(old.computed);
    return values;
  }

  #refresh(): Values {
    // A watcher that has fired stays silent until it is told to watch again.
    this.#signal?.watcher.watch();
    return this.#signal?.computed.get() ?? this.#values!;
  }

  #draw({ props: agentProps, accessibility, failures }: Values): void {
    const props = withInput(this, agentProps, failures, this.context.focus.composing === this);
    const redescribed = !equal(accessibility, this.accessibility);
    if (!this.#stale && !redescribed && equal(props, this.props) && equal(failures, this.failures)) return;
    this.props = props;
    this.failures = failures;
    this.#stale = false;
    if (redescribed) {
      this.accessibility = accessibility;
      this.#describe();
    }
    try {
      this.view.commit();
    } catch (error) {
      this.report(new Fault(toFault(error, 'EXECUTION_ERROR').code, `it could not be drawn: ${messageOf(error)}`));
    }
  }

  #describe(): void {
    const { element } = this;
    const { label, description, live, hidden } = this.accessibility;
    const isNamedHere = !!this.Class && !this.Class.labelsItself;
    const isGroup = isNamedHere && !!(label || description);
    // A mapped element without a frame has a role and a name of its own.
    const isOurs = this.Class || element !== this.container;
    if (isOurs) setAttribute(element, 'role', this.#isListItem ? 'listitem' : isGroup && 'group');
    if (this.accessibility === UNDESCRIBED && !element.hasAttribute('data-described')) return;
    setAttribute(element, 'data-described', '');
    if (isNamedHere) {
      setAttribute(element, 'aria-label', label || false);
      setAttribute(element, 'aria-description', description || false);
    }
    setAttribute(element, 'aria-live', live !== 'off' && live);
    setAttribute(element, 'aria-hidden', hidden && 'true');
  }

  #applyWeight(): void {
    const weight = Math.max(0, this.component.weight ?? 0) || undefined;
    if (weight === this.#weight) return;
    this.#weight = weight;
    this.element.style.flexGrow = `${weight ?? ''}`;
    this.element.toggleAttribute('data-weight', !!weight);
  }
}

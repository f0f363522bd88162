import { Signal } from '@lit-labs/signals';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Failure } from '../../src/catalog/failure.js';
import type { Accessibility, Component } from '../../src/catalog/component.js';
import { isDynamic, resolve } from '../../src/catalog/environment.js';
import { Fault, messageOf, toFault } from '../../src/fault.js';
import { equal, type JsonObject } from '../../src/json.js';
import { Evaluation } from '../../src/state/evaluation.js';
import type { Job } from '../../src/state/queue.js';
import type { Rows } from '../../src/state/rows.js';
import type { Scope } from '../../src/state/scope.js';
import type { A2uiElement, Binding, ElementClass } from '../element.js';
import type { Strings } from '../strings.js';
import { Children } from './children.js';
import { setAttribute } from './dom.js';
import { editing } from './gate.js';
import { act } from './interaction.js';
import { create } from './registry.js';
import type { SurfaceView } from './surface-view.js';

interface Shown {
  readonly props: JsonObject;
  readonly accessibility: Accessibility;
  readonly failures: readonly Failure[];
  /** For each child link that is a template. */
  readonly rows: readonly (Rows | undefined)[];
}

const NONE: never[] = [];
const UNDESCRIBED = {};

/** One component in one scope, on screen: it evaluates the component, and keeps an element and its children in step. */
export class Mount implements Binding, Job {
  readonly element: A2uiElement;
  readonly id: string;
  readonly definition: ComponentDefinition;
  children: Children | undefined;
  parent: Mount | undefined;
  depth = 1;
  /** Its place among its siblings, and in its template or list of ids. */
  order = -1;
  position = 0;
  slot = '';
  /** It has the role of an item in its parent's list. */
  listed = false;
  disposed = false;
  props!: JsonObject;
  accessibility: Accessibility = UNDESCRIBED;
  failures: readonly Failure[] = NONE;
  #evaluated: Component | undefined;
  #shown: Shown | undefined;
  #computed: Signal.Computed<Shown> | undefined;
  #watcher: Signal.subtle.Watcher | undefined;
  #stale = true;
  #weight: number | undefined;

  constructor(
    readonly view: SurfaceView,
    public component: Component,
    readonly scope: Scope,
    readonly Class: ElementClass,
    retired?: Mount,
  ) {
    ({ id: this.id, definition: this.definition } = component);
    this.element = retired?.element ?? (create(Class, this.definition.name) as A2uiElement);
    if (retired) {
      // Its element still has the attributes that stand for these.
      ({ slot: this.slot, listed: this.listed, accessibility: this.accessibility } = retired);
      this.#weight = retired.#weight;
    }
    this.element.binding = this;
    scope.hold();
    view.register(this);
  }

  get touched(): boolean {
    return this.recall('touched') !== undefined;
  }

  get readonly(): boolean {
    return this.view.host.readonly || this.view.surface.preview.has(this.id);
  }

  get busy(): boolean {
    const { host, surface } = this.view;
    // A label that is only a preview must not vouch for the action behind it.
    const previewed = surface.preview.size > 0 && !!this.children?.mounts.some(({ id }) => surface.preview.has(id));
    return this.readonly || host.busy || surface.busy || previewed;
  }

  get strings(): Strings {
    return this.view.host.strings;
  }

  get locale(): string | undefined {
    return this.view.host.locale;
  }

  set(name: string, value: unknown, { secret = false } = {}): void {
    editing.module?.edit(this, name, value, this.#shown?.props[name], secret);
  }

  act(action = 'action', event?: Event): void {
    act(this, action, event);
  }

  submit(): void {
    editing.module?.submit(this);
  }

  /** A message that appears between a press and its release would move the button from under the pointer. */
  touch(): void {
    if (!this.touched) this.view.presses.afterRelease(() => this.remember('touched', this.scope.model.clock));
  }

  recall<T>(key: string): T | undefined {
    return this.scope.cell.memory && (this.scope.recall(this.#key(key)) as T | undefined);
  }

  remember(key: string, value: unknown): void {
    this.scope.remember(this.#key(key), value);
    this.invalidate();
    for (const window of this.view.windows) window.peek();
  }

  forget(key: string): void {
    this.scope.remember(this.#key(key), undefined);
  }

  keepAlive(alive: boolean): void {
    if (alive && !this.disposed) this.view.pinned.add(this);
    else this.view.pinned.delete(this);
  }

  wait(work: Promise<unknown>): void {
    this.view.wait(work, () => this.invalidate());
  }

  afford(cost: number): boolean {
    if (this.view.spend(cost)) return true;
    this.view.queue.later({ depth: this.depth, run: () => this.invalidate() });
    return false;
  }

  postpone(place: Element): boolean {
    return this.view.postpones({ depth: this.depth, run: () => this.invalidate() }, place);
  }

  report(error: unknown, severity?: 'error' | 'warning'): void {
    this.evaluation('binding').report(error, severity);
  }

  evaluation(caller: 'binding' | 'action'): Evaluation {
    return new Evaluation(this.view.surface, this.scope, caller, this.id, this.view.host);
  }

  /** Renders again in the next commit, whether or not a value has changed. `reevaluate` drops what was computed. */
  invalidate(reevaluate = false): void {
    this.#stale = true;
    if (reevaluate) this.#evaluated = undefined;
    this.view.queue.add(this);
  }

  run(): void {
    const component = this.view.surface.lookup(this.id)?.component;
    // A component that is gone, or has changed type, is its parent's business.
    if (this.disposed || component?.definition !== this.definition || !this.scope.alive) return;
    if (this.view.gate.holds(this)) return;
    const redefined = component !== this.#evaluated;
    if (redefined) this.#evaluate(component);
    this.#watcher?.watch();
    const shown = this.#computed?.get() ?? this.#shown!;
    const recomputed = shown !== this.#shown;
    this.#shown = shown;
    this.#present(shown, redefined);
    if (component.links.length) this.children ??= new Children(this.view, this.element, this.scope, this);
    if (redefined || (recomputed && shown.rows.some(Boolean))) this.children?.update(component.links, shown.rows);
  }

  /** Sets the attributes that depend on both the component and its place. */
  describe(): void {
    const { element, accessibility, listed } = this;
    const { label, description, live, hidden } = accessibility;
    const names = !this.Class.labelsItself;
    setAttribute(element, 'role', listed ? 'listitem' : names && !!(label || description) && 'group');
    if (accessibility === UNDESCRIBED && !element.hasAttribute('data-described')) return;
    setAttribute(element, 'data-described', '');
    setAttribute(element, 'aria-label', names && (label || false));
    setAttribute(element, 'aria-description', names && (description || false));
    setAttribute(element, 'aria-live', live !== 'off' && live);
    setAttribute(element, 'aria-hidden', hidden && 'true');
  }

  dispose(): void {
    this.disposed = true;
    this.#unwatch();
    this.children?.dispose();
    this.view.unregister(this);
    this.scope.release();
  }

  #key(key: string): string {
    return `${this.definition.name} ${key} ${this.id}`;
  }

  /** A component without bindings, as most are, gets no signal at all. */
  #evaluate(component: Component): void {
    this.#evaluated = this.component = component;
    const { props, accessibility = UNDESCRIBED, checks, links } = component;
    const old = this.#computed;
    const oldWatcher = this.#watcher;
    const hasTemplate = links.some((link) => link.path);
    if (checks || hasTemplate || isDynamic(props) || isDynamic(accessibility)) {
      const environment = this.evaluation('binding');
      this.#computed = new Signal.Computed(() => ({
        props: resolve(props, environment) as JsonObject,
        accessibility: resolve(accessibility, environment) as Accessibility,
        failures: checks ? checks(environment) : NONE,
        rows: hasTemplate
          ? links.map((link) => link.path && editing.module && new editing.module.Rows(this.scope, link))
          : NONE,
      }));
      // One watcher for each, since taking a signal from a shared watcher costs time for every other that it has.
      this.#watcher = new Signal.subtle.Watcher(() => this.view.queue.add(this));
      this.#watcher.watch(this.#computed);
      this.#computed.get();
    } else {
      this.#computed = this.#watcher = undefined;
      this.#shown = {
        props: props as JsonObject,
        accessibility: accessibility as Accessibility,
        failures: NONE,
        rows: NONE,
      };
    }
    if (old) oldWatcher!.unwatch(old);
  }

  #unwatch(): void {
    if (this.#computed) this.#watcher!.unwatch(this.#computed);
    this.#computed = this.#watcher = undefined;
  }

  #present({ props, accessibility, failures }: Shown, redefined: boolean): void {
    const { element } = this;
    props = editing.module?.withInput(this, props, failures) ?? props;
    const described = !equal(accessibility, this.accessibility);
    if (this.#stale || described || !equal(props, this.props) || !equal(failures, this.failures)) {
      this.props = props;
      this.failures = failures;
      this.#stale = false;
      if (described) {
        this.accessibility = accessibility;
        this.describe();
      }
      try {
        element.commit();
      } catch (error) {
        this.report(new Fault(toFault(error, 'EXECUTION_ERROR').code, `it could not be drawn: ${messageOf(error)}`));
      }
    }
    const weight = Math.max(0, this.component.weight ?? 0) || undefined;
    if (!redefined || weight === this.#weight) return;
    this.#weight = weight;
    element.style.flexGrow = `${weight ?? ''}`;
    element.toggleAttribute('data-weight', !!weight);
  }
}

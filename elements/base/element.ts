import { LitElement } from 'lit';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Failure } from '../../src/catalog/checks.js';
import type { Accessibility } from '../../src/catalog/component.js';
import type { Items } from '../../src/catalog/items.js';
import type { Chunk } from '../../src/shared/load.js';
import type { Item, Row, RowList } from './lists.js';
import type { Strings } from './strings.js';

/** Stores a file where the agent can get it, and resolves with its `fileId`. `onProgress` takes a share from 0 to 1. */
export type Uploader = (
  file: File,
  options: { signal: AbortSignal; onProgress(share: number): void },
) => Promise<string | { fileId: string }>;

/** A component's tie to its surface, the same for built-in and custom ones. The getters give what is on screen. */
export interface Binding<Props = Record<string, unknown>> {
  /** The component's name in the catalog. */
  readonly name: string;
  /** @internal */
  readonly definition: ComponentDefinition;
  /** The name of the component that it sits in, and the slot there. It is drawn again when that changes. */
  readonly placement: { readonly parent: string | undefined; readonly slot: string };
  readonly props: Props;
  readonly accessibility: Accessibility;
  /** The checks that do not pass. */
  readonly failures: readonly Failure[];
  /** The person has edited or left the component, or pressed a button that failed: its failures should show. */
  readonly touched: boolean;
  /** Takes no edits: the host is `readonly`, or this is the preview of a message that is still arriving. */
  readonly readonly: boolean;
  /** Takes no actions: as `readonly`, or the host or the surface is busy. */
  readonly busy: boolean;
  readonly strings: Strings;
  readonly locale: string | undefined;
  /** The host has the `links` attribute, so links in Markdown are live. */
  readonly links: boolean;
  /** The stream or turn that fed the surface has ended. A component that reads this is drawn again when it changes. */
  readonly settled: boolean;
  /** Its surface still has it. That also holds while it has no element, because `If` or a long list leaves it out. */
  readonly exists: boolean;
  /** The host's `upload`. */
  readonly upload: Uploader | undefined;
  /** Keeps a text, such as a file's content, out of `snapshot()` and `save()`, wherever it recurs. */
  neverStore(text: string): void;
  /** The absolute URL that a link to `text` may have, or `''` if the URL policy refuses it. */
  linkUrl(text: string): string;
  /** Call it for a click on a link. Where the page cannot open one, as in an MCP App, the agent's wire does. */
  followLink(event: Event, url: string): void;
  /** Where a text prop holds what the person typed, as `formatString` put it there: the start and end of each part. */
  typedRanges(name: keyof Props & string): readonly (readonly [start: number, end: number])[];
  /** Writes a prop back: to the data model if it is bound, else as a draft. What is typed into a password control is a secret; `secret` makes any value one. */
  set<Name extends keyof Props & string>(name: Name, value: Props[Name], options?: { secret?: boolean }): void;
  /** Triggers an action prop. Pass the event, so that a double click counts once. Failing checks stop it and show. */
  act(action?: string, event?: Event): void;
  touch(): void;
  /** Triggers the form's button, if there is no doubt which one that is. */
  submit(): void;
  /** UI state, such as the selected tab, that outlives the element. `remember` draws again. */
  recall<T>(key: string): T | undefined;
  remember(key: string, value: unknown): void;
  /** Keeps this row in the DOM while a long list scrolls it away, as for media that is playing. */
  keepAlive(alive: boolean): void;
  /**
   * Gives these items of a `t.items()` prop their scopes, and builds the `t.child({ each })` children in each. Those of
   * the last call lose theirs. `idField` is the field that names an item, if that is not `id` or `key`.
   */
  showItems(items: Items, indexes: readonly number[], idField?: string): Item[];
  /** Draws the component's one list of rows now, and again as it scrolls. Call it each time the component is drawn. */
  showRows<R extends Row>(list: RowList<R>): void;
  /** The chunk's module, if it is here. Otherwise it is fetched, and the component is drawn again when it arrives or fails. */
  load<Module>(chunk: Chunk<Module>): Module | undefined;
  /**
   * Asks for room in this frame for work that costs about as much as creating `cost` elements. When it says no, the
   * component is drawn again in a later frame, before `updateComplete` resolves.
   */
  afford(cost: number): boolean;
  /** Raises an `a2ui-error` about this component, once for each message. */
  report(error: unknown, severity?: 'error' | 'warning'): void;
}

/** Why the value of a field is not fit to send, apart from its checks. */
export interface Problem {
  readonly message: string;
  /** What it shows is no value at all, such as half a date. That stops every action which carries it. */
  readonly unreadable?: boolean;
  /** Its value is still on its way, as in an upload. That stops every action which carries it, `sendDataModel` too. */
  readonly pending?: boolean;
}

/** @internal Where a mapped element has its binding. It is not ours, and may use that name for something else. */
export const BINDING = Symbol.for('a2ui-host.binding');

/** The binding of the component that `target` draws, if it draws one. */
export function bindingOf(target: EventTarget | null): Binding | undefined {
  const holder = target as { [BINDING]?: Binding; binding?: Binding } | null;
  return holder?.[BINDING] ?? holder?.binding;
}

/** @internal The same binding with its methods bound, so that it can be destructured. */
export const detachable = (binding: Binding): Binding =>
  new Proxy(binding, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });

/** @internal What draws one component. */
export type View = Pick<A2uiElement, 'commit' | 'problem' | 'shownValue' | 'reveal' | 'childrenUpdated'> & {
  /** The `slot` attribute for the children of a prop, if that is not the prop's own slot. */
  slotFor?(slot: string): string;
};

/**
 * The base of every catalog element. The commit queue renders it synchronously, parents first, and then puts its
 * children into its light DOM.
 */
export class A2uiElement<Props = Record<string, unknown>> extends LitElement {
  /** @internal The fixed tag of a built-in element, which styles may rely on. */
  static tag?: string;
  /** The element's own `::part` name. */
  static partName?: string;
  /** The parts inside its shadow root that the page may style, as for `exportparts`. */
  static parts?: string;
  /** It puts the accessible label and description on a control inside. Otherwise they go on the element itself. */
  static labelsItself?: boolean;
  /** The children in its default slot are a list to a screen reader. */
  static isList?: boolean;
  /** It has no useful width of its own, so it fills a Column and takes what is left of a Row. */
  static wide?: boolean;

  declare binding: Binding<Props>;

  get props(): Props {
    return this.binding.props;
  }

  /** Asked before an action that carries the component's value is sent. */
  problem?(): Problem | undefined;

  /** What a field shows, if that is not the value that is `bound`. An action that carries the field sends this. */
  shownValue?(bound: unknown): unknown;

  /** Shows the children in `slot`, if it hides them, because one of them holds a failure. */
  reveal?(slot: string): void;

  /** Called after the children have changed. */
  childrenUpdated?(): void;

  /** The first render belongs to the commit queue, which saves a promise and a microtask for each element. */
  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    if (this.hasUpdated || change.length) super.requestUpdate(...change);
  }

  /** @internal */
  commit(): void {
    this.isUpdatePending = true;
    this.performUpdate();
  }
}

/** @internal A class that can draw a component. */
export type ElementClass = (new () => HTMLElement & View & { binding: Binding<object> }) &
  Pick<typeof A2uiElement, 'tag' | 'partName' | 'parts' | 'labelsItself' | 'isList' | 'wide'>;

import { css, type CSSResultGroup, html, nothing } from 'lit';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Props, Values } from '../../src/catalog/prop-type.js';
import type { Slot } from '../../src/catalog/types.js';
import { toFault } from '../../src/shared/fault.js';
import { add, controlsOf } from './dom.js';
import { A2uiElement, type Binding, type ElementClass } from './element.js';

/** Draws a component with a Lit template. */
export interface TemplateView<V> {
  render(binding: Binding<V>): unknown;
  styles?: CSSResultGroup;
}

/** Draws a component with an element that exists already. */
export interface MappedView<V> {
  /** The element's tag. */
  element: string;
  /** The properties to set on it. The default is each prop under its own name. */
  properties?(binding: Binding<V>): Record<string, unknown>;
  /** For each child prop, the element's slot. The default is the slot of the prop's own name. */
  slots?: { readonly [Name in keyof V]?: string };
  events?: Record<string, (binding: Binding<V>, event: CustomEvent) => void>;
  styles?: CSSResultGroup;
}

/** Draws a component with a subclass of `A2uiElement`. */
export interface ClassView<V> {
  view: new () => A2uiElement<V>;
}

export type ComponentOptions<P extends Props> = ComponentDefinition<P> & {
  /** It shows `failures` itself, so they are not listed under it. */
  showsFailures?: boolean;
} & (TemplateView<Values<P>> | MappedView<Values<P>> | ClassView<Values<P>>);

/**
 * Describes a component and how it is drawn, for a catalog.
 *
 * @example
 * const Badge = defineComponent({
 *   name: 'Badge',
 *   props: { text: t.string().dynamic() },
 *   render: ({ props }) => html`<mark>${props.text}</mark>`,
 * });
 * host.catalogs = [basicCatalog.extend({ components: [Badge] })];
 */
export function defineComponent<P extends Props>(options: ComponentOptions<P>): ComponentDefinition<P> {
  if ('view' in options && !('render' in options || 'element' in options)) return options;
  return Object.assign({}, options, { view: customElement(options as unknown as Drawn) });
}

type Erased = Record<string, unknown>;

/** For `Catalog.fromJson`: the options of `defineComponent` but for the name. `props` replaces only those it names. */
export type ComponentView = Partial<
  Omit<Drawn, 'name'> & TemplateView<Erased> & MappedView<Erased> & ClassView<Erased>
>;

const classes = new WeakMap<ComponentDefinition, ElementClass>();

/** The class that a definition brings, if any. One that was made without a DOM gets its class at first use. */
export function viewOf(definition: ComponentDefinition & { view?: ElementClass }): ElementClass | undefined {
  if (definition.view || !('render' in definition)) return definition.view;
  if (!classes.has(definition)) classes.set(definition, customElement(definition as Drawn));
  return classes.get(definition);
}

export type Drawn = ComponentDefinition & { showsFailures?: boolean } & (TemplateView<Erased> | MappedView<Erased>);

const baseStyles = css`
  :host {
    display: block;
  }
  [part='error'] {
    color: var(--a2ui-error);
    font-size: 0.875em;
  }
`;

/** The same binding with its methods bound, so that it can be destructured. */
const detachable = (binding: Binding): Binding =>
  new Proxy(binding, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });

/** Makes the function that keeps one mapped element up to date. */
function mapped(options: ComponentDefinition & MappedView<Erased>, binding: Binding): () => Element {
  const { element: tag, events = {}, slots = {}, props: types } = options;
  const element = document.createElement(tag);
  for (const [type, handle] of Object.entries(events)) {
    element.addEventListener(type, (event) => {
      try {
        handle(binding, event as CustomEvent);
      } catch (error) {
        binding.report(toFault(error, 'EXECUTION_ERROR'));
      }
    });
  }
  const forwarded = new Set<string>();
  let last: Erased = {};
  const update = () => {
    const plain: Erased = {};
    for (const [name, value] of Object.entries(binding.props)) {
      const { kind } = types[name]!.traits;
      if (!kind) plain[name] = value;
      else if (value && kind === 'slot' && !forwarded.has(name)) {
        const { slot } = value as Slot;
        const forward = add(element, 'slot');
        if (slot) forward.setAttribute('name', slot);
        forward.slot = slots[name] ?? slot;
        forwarded.add(name);
      }
    }
    // A property that is set before the element is defined would hide its accessor.
    if (!element.matches(':defined')) return element;
    const next = options.properties?.(binding) ?? plain;
    for (const name in { ...last, ...next }) {
      if (Reflect.get(element, name) !== next[name] && (next[name] !== undefined || last[name] !== undefined)) {
        Reflect.set(element, name, next[name]);
      }
    }
    last = next;
    return element;
  };
  if (!element.matches(':defined')) void customElements.whenDefined(tag).then(() => binding.remember('defined', true));
  return update;
}

/** The class that draws a component with a template, or with an element that exists already. */
export function customElement(drawn: Drawn): ElementClass {
  return class CustomElement extends A2uiElement {
    static override styles = [baseStyles, drawn.styles ?? []];
    static override partName = 'custom';
    static override parts = 'error';
    #draw: (() => unknown) | undefined;

    override focus(options?: FocusOptions): void {
      controlsOf(this)[0]?.focus(options);
    }

    override render(): unknown {
      if (!this.#draw) {
        const binding = detachable(this.binding);
        this.#draw = 'render' in drawn ? () => drawn.render(binding) : mapped(drawn, binding);
        if (drawn.checks) this.addEventListener('focusout', () => binding.touch());
      }
      const { failures, touched, strings } = this.binding;
      const messages = touched
        ? failures.map(({ message }) => html`<div>${message || strings.invalid}</div>`)
        : nothing;
      const lists = drawn.checks && !drawn.showsFailures;
      return html`${this.#draw()}${lists ? html`<div part="error" aria-live="polite">${messages}</div>` : nothing}`;
    }
  };
}

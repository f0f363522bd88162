import { css, html, nothing } from 'lit';
import type { ComponentDefinition } from '../src/catalog/catalog.js';
import type { Slot } from '../src/catalog/types.js';
import { toFault } from '../src/fault.js';
import type { MappedView, TemplateView } from './define-component.js';
import { A2uiElement, type Binding, type ElementClass } from './element.js';
import { add } from './view/dom.js';

type Erased = Record<string, unknown>;

export type Drawn = ComponentDefinition & { showsFailures?: boolean } & (TemplateView<Erased> | MappedView<Erased>);

const baseStyles = css`
  :host {
    display: block;
  }
  [part='error'] {
    color: var(--a2ui-error, light-dark(#b3261e, #ffb4ab));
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
        const outlet = add(element, 'slot');
        if (slot) outlet.setAttribute('name', slot);
        outlet.slot = slots[name] ?? slot;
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

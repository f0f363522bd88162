import { css, type CSSResultGroup, html, nothing } from 'lit';
import type { ComponentDefinition } from '../../src/catalog/catalog.js';
import type { Props, Values } from '../../src/catalog/prop-type.js';
import { controlsOf } from './dom.js';
import { A2uiElement, type Binding, detachable, type ElementClass } from './element.js';
import type { ElementOptions } from './mapped-view.js';

/** Draws a component with a Lit template. */
export interface TemplateOptions<V> {
  render(binding: Binding<V>): unknown;
  styles?: CSSResultGroup;
}

/** Draws a component with a subclass of `A2uiElement`. */
export interface ClassOptions<V> {
  view: new () => A2uiElement<V>;
}

export type ComponentOptions<P extends Props> = ComponentDefinition<P> & {
  /** It shows `failures` itself, so they are not listed under it. */
  showsFailures?: boolean;
} & (TemplateOptions<Values<P>> | ElementOptions<Values<P>> | ClassOptions<Values<P>>);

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
  return options;
}

type Erased = Record<string, unknown>;

type Templated = ComponentDefinition & TemplateOptions<Erased> & { showsFailures?: boolean };

/** For `Catalog.fromJson`: the options of `defineComponent` but for the name. `props` replaces only those it names. */
export type ComponentView = Partial<Omit<Templated, 'name'> & ElementOptions<Erased> & ClassOptions<Erased>>;

const classes = new WeakMap<ComponentDefinition, ElementClass>();

/** @internal The class that a definition brings, if any. That of a template is made when it is first drawn. */
export function viewOf(definition: ComponentDefinition & { view?: ElementClass }): ElementClass | undefined {
  if (!('render' in definition)) return definition.view;
  if (!classes.has(definition)) classes.set(definition, classFor(definition as Templated));
  return classes.get(definition);
}

const baseStyles = css`
  :host {
    display: block;
  }
  [part='error'] {
    color: var(--a2ui-error);
    font-size: 0.875em;
  }
`;

function classFor(definition: Templated): ElementClass {
  const { checks, showsFailures, styles = [] } = definition;
  return class TemplateElement extends A2uiElement {
    static override styles = [baseStyles, styles];
    static override partName = 'custom';
    static override parts = 'error';

    #binding: Binding | undefined;

    constructor() {
      super();
      if (checks) this.addEventListener('focusout', () => this.binding.touch());
    }

    override focus(options?: FocusOptions): void {
      controlsOf(this)[0]?.focus(options);
    }

    override render(): unknown {
      this.#binding ??= detachable(this.binding);
      const content = definition.render(this.#binding);
      if (!checks || showsFailures) return content;
      const { failures, touched, strings } = this.binding;
      const messages = failures.map(({ message }) => html`<div>${message || strings.invalid}</div>`);
      return html`${content}
        <div part="error" aria-live="polite">${touched ? messages : nothing}</div>`;
    }
  };
}

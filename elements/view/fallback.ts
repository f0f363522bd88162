import { html } from 'lit';
import { toText } from '../../src/catalog/coerce.js';
import { isContainer } from '../../src/json.js';
import { A2uiElement } from '../element.js';

const WORDS = /^(?:label|title|description|value)$/;

const show = (props: object): unknown[] =>
  Object.entries(props).map(([name, value]) => {
    if (name === 'slot') return html`<slot name=${value}></slot>`;
    if (WORDS.test(name)) return html`<div>${Array.isArray(value) ? value.join(', ') : toText(value)}</div>`;
    return name !== 'options' && isContainer(value) ? show(value) : undefined;
  });

/** Stands in for an element whose chunk did not load, so that its words and its children can still be read. */
export class FallbackElement extends A2uiElement<object> {
  override render(): unknown {
    return show(this.props);
  }
}

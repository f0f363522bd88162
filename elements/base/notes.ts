import { css, html, nothing } from 'lit';
import type { Failure } from '../../src/catalog/checks.js';

/** What every control shares: its box, its focus ring and the look of its notes. */
export const controlStyles = css`
  :host {
    display: block;
  }
  :focus-visible {
    outline: 2px solid var(--a2ui-accent);
    outline-offset: 2px;
  }
  #hint,
  #error {
    margin-block-start: 0.25em;
    color: var(--a2ui-muted);
    font-size: 0.875em;
    /* A long message wraps rather than widen its control. */
    contain: inline-size;
  }
  /* A note may be in another language than the page. */
  :is(#hint, #error) div {
    width: fit-content;
    max-width: 100%;
    unicode-bidi: plaintext;
  }
  .error {
    color: var(--a2ui-error);
  }
`;

/**
 * What is said about a control: the value for its `aria-describedby`, and the elements that this names. A `hint` is for
 * everyone, and a `description` for screen readers alone.
 */
export function notes(description: string | undefined, failures: readonly Failure[], fallback: string, hint?: string) {
  if (!description && !failures.length && !hint) return { ids: nothing, content: nothing } as const;
  const lines = new Map(failures.map(({ message, severity }) => [message || fallback, severity]));
  const messages = [...lines].map(([message, severity]) => html`<div class=${severity}>${message}</div>`);
  return {
    ids: [lines.size && 'error', hint && 'hint', description && 'description'].filter(Boolean).join(' '),
    content: [
      hint ? html`<div id="hint" part="hint"><div>${hint}</div></div>` : nothing,
      lines.size ? html`<div id="error" part="error" role="alert">${messages}</div>` : nothing,
      description ? html`<span id="description" hidden>${description}</span>` : nothing,
    ],
  };
}

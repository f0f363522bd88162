import { css, html, nothing } from 'lit';
import type { Failure } from '../../src/catalog/failure.js';

/** The look of the notes, and the focus ring of every control. */
export const controlStyles = css`
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  #error {
    margin-block-start: 0.25em;
    color: var(--_muted);
    font-size: 0.875em;
    /* A long message wraps rather than widen its control. */
    contain: inline-size;
  }
  .error {
    color: var(--_error);
  }
`;

/** What is said about a control: the value for its `aria-describedby`, and the elements that this names. */
export function notes(description: string | undefined, failures: readonly Failure[], fallback: string) {
  if (!description && !failures.length) return { ids: nothing, content: nothing } as const;
  const lines = new Map(failures.map(({ message, severity }) => [message || fallback, severity]));
  const messages = [...lines].map(([message, severity]) => html`<div class=${severity}>${message}</div>`);
  return {
    ids: [lines.size && 'error', description && 'description'].filter(Boolean).join(' '),
    content: [
      lines.size ? html`<div id="error" part="error" role="alert">${messages}</div>` : nothing,
      description ? html`<span id="description" hidden>${description}</span>` : nothing,
    ],
  };
}

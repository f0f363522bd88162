import { css } from 'lit';
import { tokenStyles } from '../base/tokens.js';

const rules = css`
  :host {
    display: block;
    min-width: 0;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  a2h-surface:not([hidden]) ~ a2h-surface {
    margin-block-start: var(--a2ui-surface-gap);
  }
  /* These depend on a neighbour, which ::slotted cannot see. A value and its caption sit close together. */
  a2h-column:not([data-windowed]) > a2h-text + a2h-text[data-variant='caption'],
  a2h-column:not([data-windowed]) > a2h-text:first-child + a2h-text:last-child {
    margin-block-start: calc(var(--a2ui-gap) * -0.75);
  }
  /* A button lines up with the text before it, and with a field's box rather than its label. */
  a2h-row:not([data-align]) > a2h-text:has(+ a2h-button) {
    align-content: center;
  }
  a2h-row:not([data-align]) > :is(a2h-text-field, a2h-date-time-input):not([data-unlabelled]) ~ a2h-button {
    padding-block-start: 1.53em;
  }
  .placeholder {
    height: 48px;
    border-radius: var(--a2ui-radius, 8px);
    background: #8882;
  }
  @media (prefers-reduced-motion: no-preference) {
    .placeholder {
      animation: pulse 1s ease-in-out infinite alternate;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.4;
    }
  }
`;

/** The styles of the shadow root that all of a host's surfaces live in. */
export const hostStyles = [tokenStyles, rules];

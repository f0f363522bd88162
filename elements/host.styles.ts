import { css } from 'lit';

export const hostStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  a2h-surface:not([hidden]) ~ a2h-surface {
    margin-block-start: var(--a2ui-surface-gap, 1rem);
  }
  .placeholder {
    height: 3rem;
    border-radius: var(--a2ui-radius, 0.5rem);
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

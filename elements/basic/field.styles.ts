import { css } from 'lit';

export const fieldStyles = css`
  :host {
    display: block;
  }
  .label {
    display: block;
    margin-block-end: 0.25em;
    padding: 0;
    font-size: 0.875em;
    font-weight: 550;
  }
  input {
    accent-color: var(--_accent);
    font: inherit;
  }
  .box {
    display: block;
    box-sizing: border-box;
    width: 100%;
    min-height: 2.5em;
    margin: 0;
    padding: 0.375em 0.75em;
    border: 1px solid var(--_outline);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    font: inherit;
  }
  .box::placeholder {
    color: var(--_muted);
    opacity: 1;
  }
  .box:hover {
    border-color: var(--_text);
  }
  .box:focus-visible {
    outline-offset: -1px;
  }
  .box[readonly] {
    border-color: var(--_border);
    background: var(--_fill);
  }
  .box[aria-invalid] {
    border-color: var(--_error);
    outline-color: var(--_error);
  }
  textarea {
    resize: vertical;
  }
`;

import { css } from 'lit';

export const fieldStyles = css`
  .label {
    display: block;
    width: fit-content;
    max-width: 100%;
    margin-block-end: 0.25em;
    padding: 0;
    font-size: 0.875em;
    font-weight: 550;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  input {
    accent-color: var(--a2ui-accent);
    font: inherit;
  }
  .box {
    display: block;
    box-sizing: border-box;
    width: 100%;
    min-height: 2.5em;
    margin: 0;
    padding: 0.375em 0.75em;
    border: 1px solid var(--a2ui-outline);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    font: inherit;
  }
  .box::placeholder {
    color: var(--a2ui-muted);
    opacity: 1;
  }
  .box:hover {
    border-color: var(--a2ui-text);
  }
  .box:focus-visible {
    outline-offset: -1px;
  }
  .box[readonly] {
    border-color: var(--a2ui-border);
    background: var(--a2ui-fill);
  }
  .box[aria-invalid] {
    border-color: var(--a2ui-error);
    outline-color: var(--a2ui-error);
  }
  /* Text has a direction of its own. A control that shows none keeps the page's. */
  [dir]:not([data-directed]) {
    direction: inherit;
  }
  /* A number runs left to right in every language, and lines up with its label. */
  [role='spinbutton'] {
    direction: ltr;
  }
  [role='spinbutton']:dir(rtl) {
    text-align: right;
  }
  textarea {
    resize: vertical;
  }
`;

/** A checkbox or a radio button with its label. */
export const optionStyles = css`
  .option {
    display: flex;
    gap: 0.5em;
    padding-block: 0.125em;
    cursor: pointer;
  }
  .option input {
    flex: none;
    width: 1.125em;
    height: 1.125em;
    margin: 0.1875em 0;
    cursor: inherit;
  }
  .option span {
    min-width: 0;
    unicode-bidi: plaintext;
  }
  .option span:empty {
    display: none;
  }
  .option:has(:disabled) {
    color: var(--a2ui-muted);
    cursor: not-allowed;
  }
`;

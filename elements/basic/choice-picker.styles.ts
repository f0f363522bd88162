import { css } from 'lit';

export const choicePickerStyles = css`
  /* No option can widen the page, and no Row can squeeze the options to a letter a line. */
  :host {
    min-width: 8em;
    overflow-wrap: anywhere;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .box {
    margin-block-end: 0.5em;
  }
  .options {
    display: flex;
    flex-direction: column;
    gap: 0.125em;
  }
  .long {
    max-height: 18em;
    padding: 0.5em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    overflow-y: auto;
  }
  .long .option {
    flex: none;
  }
  .long:not(.chips) .option {
    padding-inline: 0.25em;
  }
  /* Watching an option for when it scrolls into view costs every frame a little, which pays only in a very long list. */
  .long:not(.chips) .option:nth-child(n + 300) {
    content-visibility: auto;
    contain-intrinsic-height: auto 1.5em;
  }
  .long input {
    outline-offset: 1px;
  }
  [role='status'] {
    color: var(--a2ui-muted);
    font-size: 0.875em;
  }
  .chips {
    flex-flow: row wrap;
    gap: 0.5em;
  }
  .chips .option {
    position: relative;
    box-sizing: border-box;
    max-width: 100%;
    padding: 0.3125em 0.875em;
    border: 1px solid var(--a2ui-outline);
    border-radius: calc(var(--a2ui-radius) * 2.5);
    font-size: 0.875em;
    font-weight: 550;
  }
  /* The control covers its chip, so it takes the pointer and draws the focus ring. */
  .chips input {
    appearance: none;
    position: absolute;
    inset: -1px;
    width: calc(100% + 2px);
    height: calc(100% + 2px);
    margin: 0;
    border-radius: inherit;
  }
  .chips .option:hover {
    background: var(--a2ui-fill);
  }
  .chips .option:has(:checked) {
    border-color: var(--a2ui-accent);
    background: var(--a2ui-primary);
    color: var(--a2ui-on-primary);
  }
  .chips .option:has(:disabled) {
    opacity: 0.6;
  }
  @media (forced-colors: active) {
    .chips .option:has(:checked) {
      forced-color-adjust: none;
      border-color: Highlight;
      background: Highlight;
      color: HighlightText;
    }
  }
`;

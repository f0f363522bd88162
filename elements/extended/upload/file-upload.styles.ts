import { css } from 'lit';

export const uploadStyles = css`
  :host {
    position: relative;
  }
  [part='drop-zone'] {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0.75em;
    padding: 1em;
    border: 1px dashed var(--a2ui-outline);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    overflow-wrap: anywhere;
  }
  [part='drop-zone'] > .glyph {
    color: var(--a2ui-accent);
    font-size: 1.25em;
  }
  [part='drop-zone']:hover,
  [part='drop-zone'].over {
    border-color: var(--a2ui-accent);
    background: color-mix(in srgb, var(--a2ui-accent) 6%, var(--a2ui-background));
  }
  [part='drop-zone']:has(:focus-visible),
  [part='drop-zone'].over {
    outline: 2px solid var(--a2ui-accent);
    outline-offset: -1px;
  }
  [part='drop-zone']:has([aria-invalid]) {
    border-color: var(--a2ui-error);
  }
  [part='drop-zone']:has(:disabled) {
    border-color: var(--a2ui-border);
    background: var(--a2ui-fill);
  }
  label {
    display: block;
    font-weight: 550;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    /* Keeps the browser's own button, which has another cursor, out of the way. */
    font-size: 0;
    cursor: pointer;
  }
  input:disabled {
    cursor: not-allowed;
  }
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.5em;
    margin-block-start: 0.5em;
    padding: 0.375em 0.5em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
  }
  li > .glyph {
    color: var(--a2ui-muted);
  }
  .about {
    flex: 1;
    min-width: 0;
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  .about [role='progressbar'] {
    margin-block: 0.5em;
  }
  .size,
  [part='hint'] {
    color: var(--a2ui-muted);
  }
  [part='hint'],
  [part='error'] {
    font-size: 0.875em;
  }
  [part='hint']::first-letter {
    text-transform: uppercase;
  }
  [part='error'] {
    margin-block-start: 0.25em;
    overflow-wrap: anywhere;
  }
`;

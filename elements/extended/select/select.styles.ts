import { css } from 'lit';

export const selectStyles = css`
  .box {
    display: flex;
    align-items: center;
    gap: 0.25em;
    padding-block: 0.1875em;
    padding-inline-end: 0.5em;
    cursor: pointer;
  }
  .box:has(input:focus) {
    outline: 2px solid var(--a2ui-accent);
    outline-offset: -1px;
  }
  .box:has([aria-invalid]) {
    border-color: var(--a2ui-error);
    outline-color: var(--a2ui-error);
  }
  .box > .glyph {
    color: var(--a2ui-muted);
  }
  .box:has([aria-expanded='true']) > .glyph {
    rotate: 180deg;
  }
  .choices {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0.25em;
    min-width: 0;
  }
  .choices:has([part='chip']) {
    margin-inline-start: -0.45em;
  }
  input {
    flex: 1 1 3em;
    width: 0;
    min-height: 1.75em;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    text-overflow: ellipsis;
  }
  input:focus-visible {
    outline: none;
  }
  input::placeholder {
    color: var(--a2ui-muted);
    opacity: 1;
  }
  [part='chip'] {
    display: flex;
    align-items: center;
    box-sizing: border-box;
    max-width: 100%;
    min-height: 2em;
    padding-inline: 0.625em;
    border: 1px solid var(--a2ui-border);
    border-radius: calc(var(--a2ui-radius) * 0.75);
    background: var(--a2ui-fill);
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  [part='chip'] button {
    margin-inline-end: -0.5em;
  }
  [part='chip'] .glyph {
    width: 1em;
  }
  [popover] {
    inset: auto;
    box-sizing: border-box;
    min-width: min(12em, 100vw);
    max-width: 100vw;
    margin: 0;
    padding: 0;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    box-shadow: 0 0.375em 1.25em #0003;
  }
  [role='listbox'] {
    box-sizing: border-box;
    max-height: min(18em, var(--_room, 18em));
    padding: 0.25em;
    overflow: auto;
    overscroll-behavior: contain;
    scroll-padding-block: 0.25em;
    scrollbar-width: thin;
  }
  [role='option'],
  [role='status']:not(:empty) {
    position: relative;
    padding: 0.375em 0.5em;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  [role='status']:not(:empty) {
    margin: 0.25em;
    color: var(--a2ui-muted);
  }
  [role='option'] {
    padding-inline-end: 2em;
    border-radius: calc(var(--a2ui-radius) * 0.75);
    text-align: left;
    unicode-bidi: plaintext;
    cursor: pointer;
  }
  [role='option']:dir(rtl) {
    text-align: right;
  }
  [role='option']:hover {
    background: var(--a2ui-fill);
  }
  [role='option'].active {
    background: color-mix(in srgb, var(--a2ui-accent) 12%, #0000);
    outline: 1px solid var(--a2ui-accent);
    outline-offset: -1px;
  }
  [aria-selected='true'] {
    font-weight: 550;
  }
  /* A tick. */
  [aria-selected='true']::after {
    content: '';
    position: absolute;
    inset-block-start: 0.65em;
    inset-inline-end: 0.85em;
    width: 0.3em;
    height: 0.65em;
    border: solid var(--a2ui-accent);
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
`;

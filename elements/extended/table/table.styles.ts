import { css } from 'lit';

export const tableStyles = css`
  :host {
    min-width: 0;
  }
  [hidden] {
    display: none !important;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
    margin-block-end: 0.5em;
  }
  .tools {
    display: flex;
    flex: 1 1 auto;
    justify-content: end;
    gap: 0.5em;
    font-size: 0.875em;
  }
  .title {
    margin-inline-end: auto;
  }
  .title + .tools:has(input) {
    flex: 1 1 14em;
  }
  .tools .box {
    flex: 1;
    width: 0;
    max-width: 20em;
  }
  [part='download'] {
    display: flex;
    align-items: center;
    gap: 0.25em;
    min-height: 2.5em;
    padding-inline: 0.625em 0.75em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-fill);
    font-weight: 550;
  }
  [part='download']:hover {
    box-shadow: inset 0 0 0 9em #8882;
  }
  [part='table-box'] {
    position: relative;
    isolation: isolate;
    /* However wide the table is, it never widens what it is in. */
    contain: inline-size;
    max-height: var(--a2ui-table-height, min(30em, max(75vh, 16em)));
    overflow: auto;
    scroll-padding-block-start: 2.5em;
    scrollbar-width: thin;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
  }
  /* A shadow on the side that has more to show. The timeline runs only in a box that scrolls sideways. */
  @supports (animation-timeline: scroll()) {
    [part='table-box'] {
      animation: more linear both;
    }
    /* A rule of its own, which the minifier cannot fold into a shorthand that browsers refuse. */
    div[part='table-box'] {
      animation-timeline: scroll(self inline);
    }
    [part='table-box']:dir(rtl) {
      animation-direction: reverse;
    }
  }
  @keyframes more {
    from {
      box-shadow: inset -0.75em 0 0.5em -0.5em #8888;
    }
    to {
      box-shadow: inset 0.75em 0 0.5em -0.5em #8888;
    }
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: 0.875em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  thead {
    position: sticky;
    top: 0;
    z-index: 1;
  }
  th,
  td {
    box-sizing: border-box;
    height: 2.75em;
    padding: 0.375em 0.875em;
  }
  th {
    background: var(--a2ui-fill);
    color: var(--a2ui-muted);
    font-weight: 600;
    box-shadow: 0 1px var(--a2ui-border);
  }
  td {
    border-block-start: 1px solid var(--a2ui-border);
    unicode-bidi: plaintext;
  }
  .long {
    min-width: 16em;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  /* A cell's text has its own direction, so "start" would be another side for each. */
  .start,
  .end:dir(rtl) {
    text-align: left;
  }
  .end,
  .start:dir(rtl) {
    text-align: right;
  }
  .center {
    text-align: center;
  }
  .holder {
    padding-block: 0.25em;
    unicode-bidi: normal;
    white-space: normal;
  }
  .holder slot {
    display: grid;
    justify-items: start;
    width: max-content;
    min-width: 100%;
    max-width: 24em;
  }
  .holder.center slot {
    justify-items: center;
  }
  .holder.end slot {
    justify-items: end;
  }
  ::slotted(:is(a2h-text-field, a2h-date-time-input, a2h-slider, [data-wide])) {
    justify-self: stretch;
    min-width: 9em;
  }
  .sizer {
    display: block;
    height: 0;
    overflow: hidden;
    visibility: hidden;
    font-weight: normal;
  }
  .sizer.long {
    min-width: 14.25em;
  }
  .sizer::after {
    content: attr(data-text);
  }
  th button {
    display: inline-flex;
    align-items: center;
    gap: 0.25em;
    min-height: 2em;
    border-radius: 2px;
    vertical-align: middle;
  }
  th.end button {
    flex-direction: row-reverse;
  }
  th .glyph {
    width: 1em;
    opacity: 0.6;
  }
  th button:hover,
  th[aria-sort] {
    color: var(--a2ui-text);
  }
  th[aria-sort] .glyph {
    opacity: 1;
  }
  td button {
    min-width: 1.75em;
    min-height: 1.75em;
    border-radius: 2px;
    font-weight: 550;
    text-align: inherit;
    unicode-bidi: plaintext;
    user-select: text;
  }
  .acts td button {
    color: var(--a2ui-accent);
  }
  .acts td {
    cursor: pointer;
  }
  tr:focus-visible {
    outline-offset: -2px;
  }
  .choose {
    width: 0;
    padding: 0;
  }
  .choose label {
    display: flex;
    padding: 0.75em 0.25em;
    padding-inline-start: 0.875em;
    cursor: pointer;
  }
  .choose input {
    width: 1.15em;
    height: 1.15em;
    margin: 0;
    cursor: inherit;
  }
  .acts [part='table-row']:hover {
    background: #8881;
  }
  [part~='table-row-selected'] {
    background: color-mix(in srgb, var(--a2ui-accent) 9%, #0000);
  }
  p {
    position: sticky;
    inset-inline-start: 0;
    margin: 0;
    padding: 1.5em 1em;
    color: var(--a2ui-muted);
    font-size: 0.875em;
    text-align: center;
  }
  [part='table-status'] {
    width: fit-content;
    color: var(--a2ui-muted);
    font-size: 0.875em;
    unicode-bidi: plaintext;
  }
  [part='table-status']:not(.silent) {
    margin-block-start: 0.375em;
  }
  @media print {
    [part='table-box'] {
      max-height: none;
      overflow: visible;
    }
    thead {
      position: static;
    }
    table {
      white-space: normal;
    }
    .tools {
      display: none;
    }
  }
`;

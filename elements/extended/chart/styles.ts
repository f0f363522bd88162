import { css } from 'lit';

/*
 * Each colour has a contrast of 3:1 with its background, and any two stay apart for a reader with protanopia,
 * deuteranopia or tritanopia.
 */
export const chartStyles = css`
  .c0 {
    color: var(--a2ui-chart-1, light-dark(#2a52c4, #869ff6));
  }
  .c1 {
    color: var(--a2ui-chart-2, light-dark(#d9720b, #f8a43e));
  }
  .c2 {
    color: var(--a2ui-chart-3, light-dark(#0e8c65, #53dcb3));
  }
  .c3 {
    color: var(--a2ui-chart-4, light-dark(#77185e, #b44278));
  }
  .c4 {
    color: var(--a2ui-chart-5, light-dark(#0098f2, #b5e6ff));
  }
  .c5 {
    color: var(--a2ui-chart-6, light-dark(#7b5217, #f4e684));
  }
  .c6 {
    color: var(--a2ui-chart-7, light-dark(#d571a7, #a8733f));
  }
  .c7 {
    color: var(--a2ui-chart-8, light-dark(#1e1b6f, #7465db));
  }
  .series {
    fill: currentColor;
    forced-color-adjust: none;
  }
  .again {
    fill-opacity: 0.5;
  }
  .line {
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .line.again {
    stroke-dasharray: 4 5;
  }
  .fine {
    stroke-width: 1.25;
  }
  .dots {
    stroke-width: 3;
    stroke-opacity: 0.6;
  }
  [data-type='scatter'] .shape {
    opacity: 0.85;
  }
  .area {
    fill-opacity: 0.14;
  }
  .area.stacked {
    fill-opacity: 0.4;
  }
  .parted,
  .slice,
  .ring {
    stroke: var(--a2ui-background);
    stroke-linejoin: round;
  }
  .slice,
  .ring {
    stroke-width: 1.5;
  }
  .hollow {
    fill: none;
    stroke: #8883;
  }
  .rule {
    stroke: var(--a2ui-border);
    shape-rendering: crispEdges;
  }
  .zero {
    stroke: var(--a2ui-outline);
  }
  .guide {
    fill: var(--a2ui-outline);
  }
  .band {
    fill: #8882;
  }
  [part='plot'] {
    position: relative;
    border-radius: 2px;
    touch-action: pan-y pinch-zoom;
    user-select: none;
    -webkit-user-select: none;
  }
  .acts {
    cursor: pointer;
  }
  /* An axis runs left to right in every language, as its numbers do. */
  [part='plot'] > svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
    color: var(--a2ui-muted);
    direction: ltr;
    font-size: 0.75em;
  }
  [part='plot'] > [aria-hidden] {
    pointer-events: none;
  }
  text {
    fill: currentColor;
  }
  [text-anchor='middle'] {
    unicode-bidi: plaintext;
  }
  [part='legend'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1em;
    margin-block-end: 0.5em;
    font-size: 0.8125em;
  }
  .entry {
    display: flex;
    gap: 0.375em;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .entry svg {
    flex: none;
    width: 1em;
    height: 1.5em;
  }
  .value {
    margin-inline-start: auto;
    padding-inline-start: 0.75em;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    white-space: nowrap;
    unicode-bidi: plaintext;
  }
  [data-type='pie'] {
    display: flex;
    flex-flow: row-reverse wrap-reverse;
    align-items: center;
    justify-content: center;
    gap: 0.5em 1.5em;
  }
  [data-type='pie'] [part='plot'] {
    flex: 0 1 var(--a2ui-chart-height, 15em);
  }
  [data-type='pie'] [part='legend'] {
    flex: 1 1 14em;
    flex-flow: column;
    gap: 0.25em;
    min-width: 0;
    max-width: 22em;
    margin: 0;
  }
  [data-type='pie'] [part='legend'] .value {
    color: var(--a2ui-muted);
    font-weight: normal;
  }
  [part='tooltip'] {
    position: absolute;
    box-sizing: border-box;
    width: max-content;
    max-width: min(100%, 22em);
    padding: 0.375em 0.625em;
    border: 1px solid var(--a2ui-border);
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    box-shadow: 0 0.25em 0.75em #0003;
    font-size: 0.8125em;
    pointer-events: none;
  }
`;

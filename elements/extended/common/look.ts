/** What the extended components share of their look. */
import { css, html } from 'lit';

/** Strokes on a 24 by 24 grid. */
const GLYPHS = {
  up: 'M12 19V5m-6 6 6-6 6 6',
  down: 'M12 5v14m-6-6 6 6 6-6',
  flat: 'M5 12h14',
  sort: 'm8 9 4-4 4 4m-8 6 4 4 4-4',
  chevron: 'm6 9 6 6 6-6',
  check: 'm5 13 4 4L19 7',
  close: 'm6 6 12 12m0-12L6 18',
  retry: 'M19 12a7 7 0 1 1-2.5-5.4L19 9m0-5v5h-5',
  download: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  upload: 'M12 15V4M7 9l5-5 5 5M5 20h14',
  file: 'M13 3H6v18h12V8zm0 0v5h5',
  info: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 5v.1m0 4V16',
  success: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m-4 9.5 3 3 5-6',
  warning: 'M12 3.5 2.5 20h19zm0 6.5v4m0 3v.1',
  danger: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9 9l6 6m0-6-6 6',
};

export type Glyph = keyof typeof GLYPHS;

export const glyph = (name: Glyph) =>
  html`<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLYPHS[name]} /></svg>`;

/** Words for screen readers alone. */
export const unseen = (text: string) => html`<span class="unseen">${text}</span>`;

export const lookStyles = css`
  .glyph {
    flex: none;
    width: 1.25em;
    height: 1.25em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    contain: strict;
    white-space: nowrap;
  }
  /* Text takes its direction from itself, and its place from the page. */
  .text {
    width: fit-content;
    max-width: 100%;
    unicode-bidi: plaintext;
  }
  .title {
    font-weight: 650;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .round {
    display: grid;
    flex: none;
    place-content: center;
    width: 1.75em;
    height: 1.75em;
    border-radius: 50%;
    color: var(--a2ui-muted);
  }
  .round:hover {
    background: #8883;
  }
`;

/** For an element whose content fits itself to its box: the least and the most width that it asks of a parent. */
export const roomyStyles = css`
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(var(--_least-width, 12em), var(--_most-width, 40em));
    overflow: hidden;
  }
`;

/** An element that shows nothing leaves no gap. In a windowed list it keeps a box, which the window measures. */
export const emptyStyles = css`
  :host([data-empty]:not([aria-posinset])) {
    display: none;
  }
  :host([data-empty]) {
    margin-block-end: calc(-1 * var(--a2ui-gap));
  }
`;

/** Sets `--_tone` from a class. Each colour reads as text on the background and on its own tint. */
export const toneStyles = css`
  * {
    /* The same hue, bright enough to stay clean when it is thinned for a background. */
    --_tint: oklch(from var(--_tone) 0.72 calc(c * 1.4) h);
  }
  .neutral,
  .flat {
    --_tone: var(--a2ui-muted);
  }
  .info {
    --_tone: var(--a2ui-info, light-dark(#1d55c9, #9db8ff));
  }
  .success,
  .up {
    --_tone: var(--a2ui-success, light-dark(#116b3a, #73d69c));
  }
  .warning {
    --_tone: var(--a2ui-warning, light-dark(#855200, #f2c166));
  }
  .danger,
  .down {
    --_tone: var(--a2ui-error);
  }
`;

/** A bar with a `span` in it, whose width is the share that is done. Without a width, it runs to and fro. */
export const barStyles = css`
  [role='progressbar'] {
    height: 0.5em;
    overflow: hidden;
    border-radius: 1em;
    background: #8883;
    outline: 1px solid #0000;
  }
  [role='progressbar'] span {
    display: block;
    height: 100%;
    border-radius: inherit;
    background: var(--a2ui-accent);
  }
  [role='progressbar']:not([aria-valuenow]) span {
    width: 30%;
    margin-inline-start: 35%;
  }
  @media (prefers-reduced-motion: no-preference) {
    [role='progressbar']:not([aria-valuenow]) span {
      animation: run 1s ease-in-out infinite alternate;
    }
  }
  @media (forced-colors: active) {
    [role='progressbar'] span {
      background: Highlight;
    }
  }
  @keyframes run {
    from {
      translate: -130%;
    }
    to {
      translate: 130%;
    }
  }
`;

import { css, unsafeCSS } from 'lit';

/** The `--a2ui-*` tokens with their defaults. Lengths are in pixels, since a page may have made `rem` anything. */
export const tokens = {
  /** Primary buttons and selected chips. */
  primary: 'light-dark(#2457d6, #9db8ff)',
  /** Text on the primary colour. */
  'on-primary': 'var(--_on-page-primary, light-dark(#fff, #0d1b3e))',
  /** Focus rings, links, borderless buttons, the selected tab, checkboxes and sliders. */
  accent: 'var(--a2ui-primary)',
  /** Text. */
  text: 'light-dark(#1a1d24, #e9ebf0)',
  /** Captions and placeholders. */
  muted: 'light-dark(#596070, #a6adbb)',
  /** Cards, fields and dialogs. */
  background: 'light-dark(#fff, #1d2026)',
  /** Default buttons and code blocks. */
  fill: 'light-dark(#f1f3f6, #2a2e36)',
  /** Card borders and dividers. */
  border: 'light-dark(#dfe2e8, #383d47)',
  /** Field and chip borders. */
  outline: 'light-dark(#868d9b, #7a8291)',
  /** Failures. */
  error: 'light-dark(#bb2323, #ff9d94)',
  /** The font family. */
  font: 'system-ui',
  /** The font family of code. */
  'font-mono': 'ui-monospace, monospace',
  /** The base size, which controls and images scale with. */
  'font-size': 'medium',
  /** The size of icons. */
  'icon-size': '1.5em',
  /** Corners. */
  radius: '8px',
  /** The space between children. */
  gap: '12px',
  /** The space inside cards and dialogs. */
  padding: 'clamp(14px, 4vw, 20px)',
  /** The space between surfaces. */
  'surface-gap': '16px',
};

const declareEach = (declare: (name: string, fallback: string) => string) =>
  Object.entries(tokens)
    .map(([name, fallback]) => declare(name, fallback))
    .join(';');

/** A custom property cannot fall back on its own inherited value, so the host first copies the page's under other names. */
const pageValues = declareEach((name) => `--_page-${name}:var(--a2ui-${name})`);
const values = declareEach((name, fallback) => `--a2ui-${name}:var(--_page-${name},${fallback})`);

const rules = css`
  .root {
    /* Invalid, and so skipped, unless the page sets a primary colour. */
    --_on-page-primary: lch(from var(--_page-primary) clamp(0, (49.4 - l) * 999, 100) 0 0);
    display: contents;
    /* Not "all: initial", which would also lose the language. */
    text-align: start;
    text-align-last: auto;
    text-indent: 0;
    text-transform: none;
    text-shadow: none;
    text-wrap: wrap;
    letter-spacing: normal;
    word-spacing: normal;
    white-space: normal;
    word-break: normal;
    hyphens: manual;
    list-style: disc;
    cursor: auto;
    -webkit-text-fill-color: currentColor;
    -webkit-text-stroke: 0;
    color: var(--a2ui-text);
    font:
      var(--a2ui-font-size) / 1.5 var(--a2ui-font),
      system-ui,
      sans-serif;
    overflow-wrap: break-word;
  }
  [data-primary] {
    --a2ui-primary: var(--_page-primary, var(--_theme-primary));
    --a2ui-on-primary: var(--_page-on-primary, var(--_on-page-primary, var(--_theme-on)));
    --a2ui-accent: var(--_page-accent, var(--_page-primary, var(--_theme-accent)));
  }
  [data-font] {
    --a2ui-font: var(--_page-font, var(--_theme-font));
    font-family: var(--a2ui-font), system-ui, sans-serif;
  }
`;

/**
 * Inside `.root`, every token has a value: the page's, else the agent's theme, else the default. `.root` also stops
 * every inherited text style of the page. Direction, language and colour scheme get through.
 */
export const tokenStyles = [unsafeCSS(`:host{${pageValues}}.root{${values}}`), rules];

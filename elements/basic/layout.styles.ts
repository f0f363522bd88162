import { css } from 'lit';

/** What Row, Column and List share. */
export const lineStyles = css`
  :host {
    display: flex;
    gap: var(--a2ui-gap);
  }
  :host(:focus-visible) {
    outline: 2px solid var(--a2ui-accent);
    outline-offset: 2px;
  }
  ::slotted(:not(a2h-image)) {
    max-width: 100%;
  }
  :host([data-justify='stretch']) ::slotted(*) {
    flex-grow: 1;
    max-width: 100%;
  }
  :host([data-windowed]) ::slotted(*) {
    flex: none;
  }
`;

export const columnStyles = css`
  :host {
    flex-direction: column;
  }
  :host([data-align='center']) ::slotted(a2h-text) {
    text-align: center;
  }
  :host([data-align='end']) ::slotted(a2h-text) {
    text-align: end;
  }
  /* These have no useful width of their own. */
  :host(:not([data-direction]))
    ::slotted(
      :is(
        a2h-row[data-justify^='space'],
        a2h-slider,
        a2h-video,
        a2h-text-field,
        a2h-date-time-input,
        a2h-choice-picker[data-boxed],
        [data-wide]
      )
    ) {
    align-self: stretch;
  }
  ::slotted([data-weight]) {
    flex-basis: 0;
  }
`;

/*
 * A child that holds text starts from its longest word and grows to its full length. So a Row wraps its text first, and
 * wraps itself only when even the words do not fit side by side.
 */
export const rowStyles = css`
  :host {
    flex-wrap: wrap;
  }
  :host([data-windowed]) {
    flex-wrap: nowrap;
    overflow-x: auto;
  }
  ::slotted(:is(a2h-text, a2h-column, a2h-row, a2h-list, a2h-card, a2h-check-box, a2h-if)) {
    flex: 1 1 0;
    width: 100%;
    max-width: max-content;
  }
  ::slotted(
    :is(
      a2h-text-field,
      a2h-date-time-input,
      a2h-slider,
      a2h-choice-picker,
      a2h-tabs,
      a2h-video,
      a2h-audio-player,
      [data-wide]
    )
  ) {
    flex: 1 1 10em;
  }
  ::slotted(a2h-image:not([data-variant], :only-child)) {
    width: clamp(4em, 28%, 20em);
  }
  ::slotted(a2h-divider:not([data-axis])) {
    flex: 1 1 0;
    align-self: center;
    width: auto;
  }
  :host(:not([data-windowed])) ::slotted([data-weight]) {
    flex-basis: 0;
    max-width: none;
  }
  /* Weights yield only to a word or a number that would otherwise be broken. */
  ::slotted([data-weight]:not(a2h-text, a2h-column, a2h-row, a2h-card)) {
    min-width: min(100%, 1.5em);
  }
  :host([data-windowed]) ::slotted(*) {
    width: auto;
    max-width: 100%;
  }
`;

export const listStyles = css`
  :host([data-direction]) {
    flex-direction: row;
    overflow-x: auto;
  }
  :host([data-direction]) ::slotted(*) {
    flex: none;
    max-width: min(85%, 20em);
  }
  :host([data-marker]) {
    counter-reset: item;
  }
  :host([data-marker]) ::slotted(*) {
    position: relative;
    margin-inline-start: 2em;
    counter-increment: item;
  }
  :host([data-marker]) ::slotted(*)::before {
    content: '•' / '';
    position: absolute;
    inset-inline-end: calc(100% + 0.5em);
    color: var(--a2ui-muted);
    white-space: nowrap;
  }
  :host([data-marker='ordered']) ::slotted(*)::before {
    content: counter(item) '.';
  }
  /* A counter sees only the rows that are in the DOM. */
  :host([data-marker='ordered']) ::slotted([aria-posinset])::before {
    content: attr(aria-posinset) '.';
  }
`;

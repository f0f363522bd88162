import { css } from 'lit';

/** Surfaces and Markdown share this shadow root, so every rule starts from a part or a class of the chat's own. */
export const chatStyles = css`
  :host {
    height: calc(100dvh - 16px);
    max-height: 100%;
  }
  :host([launcher]) {
    display: contents;
  }
  [part='chat'] {
    --_paper: var(--a2ui-chat-background, var(--_page-background, Canvas));
    --_gutter: max(16px, 50% - var(--a2ui-chat-width, 720px) / 2);
    --_round: calc(var(--a2ui-radius) * 2.5);
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    overflow: clip;
    background: var(--_paper);
  }
  .chat-icon {
    flex: none;
    width: 1.25em;
    height: 1.25em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  :where([part='header'], [part='welcome'], [part~='turn-note'], .below) button,
  [part='launcher'] {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 0.375em;
    min-height: 2.5em;
    padding: 0 0.75em;
    border: 1px solid #0000;
    border-radius: var(--_round);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
    outline-offset: 2px;
  }
  :where([part='header'], [part='welcome'], [part~='turn-note'], [part='chat-notice']) button:hover {
    box-shadow: inset 0 0 0 9em #8882;
  }
  .root :focus-visible {
    outline: 2px solid var(--a2ui-accent);
  }

  [part='header'] {
    display: flex;
    align-items: center;
    padding: 0.5em;
    padding-inline-start: 16px;
  }
  /* The log fades out at both edges. */
  [part='header'],
  .below {
    z-index: 1;
    box-shadow: 0 0 6px 6px var(--_paper);
  }
  [name='header'] {
    display: block;
    flex: 1;
    min-width: 0;
    font-weight: 600;
  }
  [part='header'] button {
    color: var(--a2ui-muted);
    font-size: 0.875em;
    font-weight: 500;
  }

  [part='log'] {
    display: flex;
    flex: 1;
    flex-direction: column;
    padding-inline: var(--_gutter);
    overflow: hidden auto;
    outline-offset: -2px;
    scrollbar-width: thin;
    scroll-padding-block: 1em 3.5em;
    contain: strict;
  }
  [part='welcome'] {
    margin: auto;
    padding-block: 1em 3em;
    text-align: center;
  }
  [part='greeting'] {
    font-size: 1.5em;
    font-weight: 600;
    line-height: 1.3;
    text-wrap: balance;
  }
  [part='suggestions'] {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.5em;
    margin-top: 1.25em;
  }
  [part='suggestions'] button {
    flex: initial;
    padding: 0.375em 1em;
    border-color: var(--a2ui-border);
    background: var(--a2ui-background);
    font-size: 0.875em;
  }

  .turns {
    flex: none;
    padding-block: 1em 0.75em;
  }
  [part='turn'],
  .turn-parts {
    display: flex;
    flex-direction: column;
    gap: var(--a2ui-surface-gap);
  }
  /* Being positioned makes it a layer, which is not painted again unless it has changed. */
  [part='turn'] {
    position: relative;
    padding-bottom: 1.25em;
  }
  [part='turn']:empty,
  .turn-parts:empty {
    display: none;
  }
  .root .turn-parts > * {
    margin: 0;
  }
  [part='prompt'],
  [part='action-line'] {
    align-self: end;
    box-sizing: border-box;
    max-width: 85%;
    overflow-wrap: anywhere;
  }
  [part='prompt'] {
    padding: 0.5em 1em;
    border: 1px solid #0000;
    border-radius: var(--_round);
    background: color-mix(in srgb, var(--a2ui-primary) 11%, var(--a2ui-background));
    white-space: pre-wrap;
  }
  [part='action-line'],
  [part~='turn-note'],
  [part='chat-notice'] {
    display: flex;
    align-items: center;
    gap: 0.375em 0.75em;
    color: var(--a2ui-muted);
    font-size: 0.875em;
  }
  [part='action-line'] {
    gap: 0.375em;
  }
  [part='prose'] > p {
    margin: 0;
    white-space: pre-line;
  }
  [part='prose'] > p + p {
    margin-top: 0.625em;
  }
  [part='prose'] h1 {
    font-size: 1.5em;
  }
  [part='prose'] h2 {
    font-size: 1.25em;
  }
  [part='prose'] h3 {
    font-size: 1.125em;
  }
  [part~='failure'],
  [part='chat-notice'] {
    flex-wrap: wrap;
    box-sizing: border-box;
    min-height: 3em;
    padding: 0.5em;
    padding-inline-start: 1em;
    border: 1px solid #0000;
    border-radius: calc(var(--a2ui-radius) * 1.5);
    background: var(--a2ui-fill);
    color: var(--a2ui-text);
  }
  [part~='failure'] {
    flex-wrap: nowrap;
    align-self: start;
    background: color-mix(in srgb, var(--a2ui-error) 9%, var(--a2ui-background));
    color: var(--a2ui-error);
  }
  [part~='failure'] bdi:last-child {
    margin-inline-end: 0.5em;
  }
  [part~='turn-note'] button,
  [part='chat-notice'] button {
    min-height: 2.25em;
    border-color: var(--a2ui-border);
    background: var(--a2ui-background);
    color: var(--a2ui-text);
    font-weight: 500;
  }
  [part='chat-notice'] {
    margin-bottom: 0.5em;
  }
  [part='chat-notice'] bdi {
    flex: 1 1 18em;
  }

  [part='placeholder'] {
    display: flex;
    align-items: center;
    gap: 0.25em;
    height: 1.5em;
  }
  /* Under prose it takes no room, so that nothing moves when the turn ends. */
  .turn-parts:not(:empty) + slot > [part='placeholder'] {
    position: absolute;
    bottom: -0.25em;
  }
  [part='placeholder'] i {
    border: 0.2em solid;
    border-radius: 50%;
    color: var(--a2ui-muted);
  }

  .below {
    position: relative;
    padding: 0 var(--_gutter) 16px;
  }
  [name='footer']::slotted(*) {
    display: block;
    margin: 0.5em 0 -0.5em;
    color: var(--a2ui-muted);
    font-size: 0.75em;
    text-align: center;
  }
  .below [part='jump'] {
    position: absolute;
    inset: auto 0 calc(100% + 0.75em);
    width: 2.25em;
    min-height: 2.25em;
    margin: auto;
    padding: 0;
    border-color: var(--a2ui-border);
    background: var(--a2ui-background);
    box-shadow: 0 2px 8px #0002;
  }
  [part='composer'] {
    display: flex;
    align-items: end;
    border: 1px solid color-mix(in srgb, var(--a2ui-outline) 55%, #0000);
    border-radius: calc(var(--a2ui-radius) * 3.25);
    background: var(--a2ui-background);
    box-shadow: 0 2px 8px #0001;
    cursor: text;
  }
  [part='composer']:has(textarea:focus) {
    border-color: var(--a2ui-accent);
    outline: 1px solid var(--a2ui-accent);
  }
  [data-text] {
    position: relative;
    flex: 1;
    min-width: 0;
    max-height: min(12em, 30dvh);
    margin-block: 0.875em;
    margin-inline-start: 1.25em;
    overflow: hidden;
  }
  [data-text]::before {
    content: attr(data-text) '\\200b';
    white-space: pre-wrap;
    visibility: hidden;
  }
  .root [part='composer-input'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    outline: none;
    resize: none;
    scrollbar-width: thin;
  }
  [part='composer-input']::placeholder {
    color: var(--a2ui-muted);
  }
  [part='composer'] button,
  [part='launcher'] {
    width: 2.25em;
    min-height: 2.25em;
    margin: 0.5em;
    padding: 0;
    background: var(--a2ui-primary);
    color: var(--a2ui-on-primary);
  }
  [part='composer'] [aria-disabled] {
    background: var(--a2ui-fill);
    color: var(--a2ui-outline);
    cursor: default;
  }
  [part='stop'] path {
    fill: currentColor;
  }
  .announcer {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .announcer p::before {
    content: attr(data-words);
  }

  .floating {
    --_offset: var(--a2ui-chat-offset, 20px);
    inset: auto;
    inset-block-end: var(--_offset);
    inset-inline-end: var(--_offset);
    padding: 0;
    border: 0;
    overflow: visible;
    background: none;
    color: inherit;
  }
  [part='launcher'] {
    width: 56px;
    height: 56px;
    min-height: 0;
    margin: 0;
    border-radius: 50%;
    box-shadow: 0 4px 16px #0003;
    font-size: 21px;
  }
  [part='panel'] {
    inset: auto;
    inset-block-end: 68px;
    inset-inline-end: 0;
    width: 400px;
    height: min(680px, 100dvh - 68px - 2 * var(--_offset));
    padding: 0;
    border: 1px solid var(--a2ui-border);
    border-radius: calc(var(--a2ui-radius) * 2);
    overflow: hidden;
    background: var(--a2ui-background);
    color: inherit;
    box-shadow: 0 12px 40px #0003;
  }
  [part='panel']:modal {
    inset: 0;
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    border: 0;
    border-radius: 0;
  }
  [part='panel'] [part='chat'] {
    --_paper: var(--a2ui-chat-background, var(--a2ui-background));
  }
  [part='panel'] [part='header'] {
    border-bottom: 1px solid var(--a2ui-border);
    box-shadow: none;
  }
  [part='panel'] [part='log'] {
    overscroll-behavior: contain;
  }

  @media (prefers-reduced-motion: no-preference) {
    [part='placeholder'] i {
      animation: pulse 0.5s infinite alternate;
    }
    [part='placeholder'] i + i {
      animation-delay: 0.17s;
    }
    [part='placeholder'] i:last-child {
      animation-delay: 0.34s;
    }
    /* Words that are arriving are sign enough, and each frame of theirs would pay for the animation. */
    .turn-parts:has(> [aria-busy]) + slot i {
      animation: none;
    }
  }
  @media print {
    :host,
    [part='log'] {
      height: auto;
      max-height: none;
      overflow: visible;
      contain: none;
    }
    [part='chat'] {
      display: block;
    }
    [part='header'] button,
    .below,
    .floating {
      display: none;
    }
  }
`;

import { css } from 'lit';

/** No rule reaches outside a view, and none depends on what follows an element, which would restyle it as text grows. */
export const markdownStyles = css`
  .markdown {
    white-space: pre-line;
  }
  .markdown :where(p, ul, ol, blockquote, hr, .table, .code) {
    margin: 0.625em 0 0;
  }
  .markdown :where(h1, h2, h3, h4, h5, h6) {
    margin: 0.9em 0 0;
  }
  .markdown .group {
    contain: layout;
  }
  .markdown .break {
    display: block;
  }
  .markdown :where(strong, th) {
    font-weight: 650;
  }
  .markdown a {
    color: var(--a2ui-accent);
    text-underline-offset: 0.15em;
  }
  .markdown :focus-visible {
    outline: 2px solid var(--a2ui-accent);
    outline-offset: 1px;
  }
  .markdown blockquote {
    padding-inline-start: 0.875em;
    border-inline-start: 3px solid var(--a2ui-border);
    color: var(--a2ui-muted);
  }
  .markdown hr {
    border: solid var(--a2ui-border);
    border-width: 1px 0 0;
  }

  /* Items are indented, and not their list, so that one of the other direction has room for its marker too. */
  .markdown :where(ul, ol) {
    padding: 0;
    text-align: start;
  }
  .markdown li {
    margin-block-start: 0.25em;
    margin-inline-start: 1.5em;
  }
  .markdown li > :where(ul, ol) {
    margin-block-start: 0.25em;
  }
  .markdown > :first-child,
  .markdown :is(ul, ol, li, blockquote) > :first-child {
    margin-block-start: 0;
  }
  .markdown li[value] {
    margin-inline-start: 2em;
  }
  .markdown li[data-digits] {
    margin-inline-start: 6.75em;
  }
  .markdown li[data-digits='3'] {
    margin-inline-start: 2.625em;
  }
  .markdown li[data-digits='4'] {
    margin-inline-start: 3.25em;
  }
  .markdown .bracket > li::marker,
  .markdown .bracket > .group > li::marker {
    content: counter(list-item) ') ';
  }
  /* For and against: a list of pluses, and the list that follows it. */
  .markdown .plus {
    list-style-type: '+  ';
  }
  .markdown .plus + ul {
    list-style-type: '−  ';
  }
  .markdown ul .task {
    list-style: none;
  }
  .markdown input {
    width: 1em;
    height: 1em;
    margin: 0;
    margin-inline-end: 0.5em;
    border: 1px solid var(--a2ui-outline);
    border-radius: 0.25em;
    font: inherit;
    vertical-align: -0.15em;
    appearance: none;
  }
  .markdown ul input {
    margin-inline-start: -1.5em;
  }
  .markdown :checked {
    border-color: #0000;
    background: var(--a2ui-primary);
  }
  .markdown :checked::before {
    content: '';
    display: block;
    height: 100%;
    background: var(--a2ui-on-primary);
    clip-path: polygon(10% 55%, 40% 84%, 90% 30%, 79% 19%, 40% 62%, 21% 44%);
  }
  @media (forced-colors: active), print {
    .markdown input {
      appearance: auto;
    }
    .markdown :checked::before {
      content: none;
    }
  }

  .markdown .table {
    overflow-x: auto;
  }
  .markdown table {
    border-collapse: collapse;
  }
  .markdown :where(th, td) {
    padding: 0.375em 0.75em;
    border-block-end: 1px solid var(--a2ui-border);
    /* By the table's direction, so that a column keeps one edge whatever the language of each cell. */
    text-align: -webkit-match-parent;
    text-align: match-parent;
    white-space: nowrap;
  }
  .markdown tr {
    text-align: start;
  }
  .markdown [data-align='center'] {
    text-align: center;
  }
  .markdown [data-align='right'] {
    text-align: right;
  }
  .markdown .wide {
    min-width: 7em;
    white-space: pre-line;
  }
  .markdown .long table {
    display: block;
    min-width: min-content;
  }
  .markdown .long :where(thead, tbody) {
    display: block;
    contain: layout;
  }
  .markdown .long tr {
    display: grid;
    grid-template-columns: var(--tracks);
  }
  .markdown .long tr > * {
    min-width: 0;
    white-space: pre-line;
  }

  .markdown code {
    padding: 0.1em 0.3em;
    border-radius: 0.3em;
    background: #8882;
    font-family: var(--a2ui-font-mono);
    font-size: 0.875em;
    white-space: pre-wrap;
    unicode-bidi: plaintext;
  }
  .markdown .code {
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-fill);
    color: var(--a2ui-text);
    text-align: start;
    direction: ltr;
  }
  .markdown .code > div {
    display: flex;
    align-items: center;
    padding: 0.25em 0.25em 0 1em;
    color: var(--a2ui-muted);
    font-size: 0.75em;
  }
  .markdown .code > div::before {
    content: attr(data-language);
    flex: 1;
    min-width: 0;
  }
  .markdown button {
    display: grid;
    place-items: center;
    min-width: 2.5em;
    height: 2.5em;
    padding: 0 0.625em;
    border: 0;
    border-radius: calc(var(--a2ui-radius) * 0.75);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .markdown button:hover {
    background: #8882;
  }
  /* Two sheets, one behind the other. */
  .markdown button:empty::before,
  .markdown button:empty::after {
    content: '';
    grid-area: 1 / 1;
    width: 0.7em;
    height: 0.7em;
    border: 1.5px solid;
    border-radius: 0.2em;
    translate: 0.15em 0.15em;
  }
  .markdown button:empty::before {
    border-width: 1.5px 0 0 1.5px;
    translate: -0.2em -0.2em;
  }
  .markdown pre {
    margin: 0;
    padding: 0 0.75em 0.75em;
    font: inherit;
  }
  .markdown pre > code {
    display: block;
    padding: 0;
    background: none;
    tab-size: 4;
    unicode-bidi: normal;
  }
  /* Not blocks, each of which would add a line end to what is selected and copied. */
  .markdown pre > code > span {
    display: inline-block;
    width: 100%;
    vertical-align: top;
    contain: layout;
  }
  .markdown .keyword {
    color: light-dark(#b3205a, #ff9db8);
  }
  .markdown .string {
    color: light-dark(#17692f, #8fdba0);
  }
  .markdown .value {
    color: light-dark(#1c55c4, #9db8ff);
  }
  .markdown .name {
    color: light-dark(#6b3cb8, #d0b0ff);
  }
  .markdown .comment {
    color: var(--a2ui-muted);
  }
`;

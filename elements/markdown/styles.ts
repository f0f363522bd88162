import { css } from 'lit';

export const markdownStyles = css`
  .markdown {
    white-space: normal;
  }
  .markdown :is(p, ul, ol, pre, blockquote, hr, .table, .group) {
    margin: 0.625em 0 0;
  }
  .markdown :is(h1, h2, h3, h4, h5, h6) {
    margin: 0.9em 0 0;
  }
  .markdown li > :is(ul, ol),
  li + li {
    margin-block-start: 0.25em;
  }
  .markdown :is(p, h1, h2, h3, h4, h5, h6, pre, blockquote, hr, .table):first-child,
  :is(.markdown, .group) > :is(ul, ol, .group):first-child {
    margin-block-start: 0;
  }
  ul,
  ol {
    padding-inline-start: 1.5em;
    text-align: start;
  }
  strong,
  th {
    font-weight: 650;
  }
  code {
    padding: 0.1em 0.3em;
    border-radius: 0.3em;
    background: #8882;
    font-family: var(--a2ui-font-mono);
    font-size: 0.875em;
  }
  pre {
    padding: 0.75em;
    border-radius: var(--a2ui-radius);
    background: var(--a2ui-fill);
    font: inherit;
    white-space: pre-wrap;
    text-align: start;
    direction: ltr;
  }
  pre code {
    padding: 0;
    background: none;
  }
  blockquote {
    padding-inline-start: 0.875em;
    border-inline-start: 3px solid var(--a2ui-border);
    color: var(--a2ui-muted);
  }
  hr {
    border: solid var(--a2ui-border);
    border-width: 1px 0 0;
  }
  .table {
    overflow-x: auto;
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 0.375em 0.75em;
    border-block-end: 1px solid var(--a2ui-border);
    text-align: start;
  }
`;

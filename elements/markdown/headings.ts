import { css } from 'lit';

/** Headings look the same with the parser and without it. */
export const headingStyles = css`
  h1,
  h2,
  h3,
  h4,
  h5,
  h6 {
    margin: 0;
    font-size: 1em;
    font-weight: 650;
  }
  h1 {
    font-size: 1.875em;
    line-height: 1.2;
  }
  h2 {
    font-size: 1.5em;
    line-height: 1.25;
  }
  h3 {
    font-size: 1.25em;
    line-height: 1.3;
  }
  h4 {
    font-size: 1.0625em;
    line-height: 1.41;
  }
`;

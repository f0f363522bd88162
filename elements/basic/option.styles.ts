import { css } from 'lit';

/** A checkbox or a radio button with its label. */
export const optionStyles = css`
  .option {
    display: flex;
    gap: 0.5em;
    padding-block: 0.125em;
    cursor: pointer;
  }
  .option input {
    flex: none;
    width: 1.125em;
    height: 1.125em;
    margin: 0.1875em 0;
    cursor: inherit;
  }
  .option span {
    min-width: 0;
  }
  .option span:empty {
    display: none;
  }
  .option:has(:disabled) {
    color: var(--_muted);
    cursor: not-allowed;
  }
`;

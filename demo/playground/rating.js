import { css, defineComponent, html, t } from 'a2ui-host';

const MOST_STARS = 10;

/** A custom component. Native radio buttons give it its keyboard and screen reader support. */
export const Rating = defineComponent({
  name: 'Rating',
  description: 'Lets the person give a number of stars.',
  props: {
    label: t.string().dynamic(),
    value: t.number().twoWay(),
    max: t.number({ integer: true, minimum: 1, maximum: MOST_STARS }).default(5),
  },
  styles: css`
    fieldset {
      margin: 0;
      padding: 0;
      border: 0;
    }
    legend {
      padding: 0;
      font-size: 0.875em;
      font-weight: 600;
    }
    label {
      position: relative;
      display: inline-block;
      padding: 2px;
      border-radius: 6px;
    }
    label:has(:focus-visible) {
      outline: 2px solid;
    }
    input {
      position: absolute;
      inset: 0;
      inline-size: 100%;
      block-size: 100%;
      margin: 0;
      opacity: 0;
    }
    input:enabled {
      cursor: pointer;
    }
    svg {
      display: block;
      inline-size: 2em;
      fill: none;
      stroke: currentColor;
      stroke-width: 1.25;
      stroke-linejoin: round;
      color: light-dark(#9a6700, #f5c451);
    }
    .given {
      fill: #f5b82e;
    }
  `,
  render: ({ props: { label, value, max }, readonly, set }) => html`
    <fieldset ?disabled=${readonly}>
      <legend>${label}</legend>
      ${Array.from({ length: max }, (_, index) => index + 1).map(
        (stars) =>
          html`<label>
            <input
              type="radio"
              name="stars"
              aria-label="${stars} of ${max}"
              .checked=${stars === value}
              @change=${() => set('value', stars)}
            />
            <svg class=${stars <= value ? 'given' : ''} viewBox="0 0 24 24" aria-hidden="true">
              <path d="m12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z" />
            </svg>
          </label>`,
      )}
    </fieldset>
  `,
});

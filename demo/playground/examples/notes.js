import { card, surface, text } from '../../agent/surface.js';

const ui = surface('notes');

const RECIPE = `### Flatbread

Mix, rest for **20 minutes**, then cook in a *very* hot pan.

| Ingredient | Amount |
| --- | --: |
| Flour | 250 g |
| Yoghurt | 200 g |

> HTML such as <b>this</b> stays text.`;

export const notes = {
  title: 'Markdown',
  about: 'The parser loads when a text first needs it.',
  messages: [ui.create(), ui.components(...card('recipe'), text('recipe', RECIPE))],
};

import { card, freshId, surface, text } from '../surface.js';

const ARTICLE = `## How A2UI works

An agent does not send code. It sends **data that describes** an interface, and the page draws it with components it \
already trusts.

1. \`createSurface\` opens an area and names its catalog.
2. \`updateComponents\` lists the components, which refer to each other by id.
3. \`updateDataModel\` fills in the values that they are bound to.

This text is *one binding*, written again as each few words arrive.`;

const WORDS_PER_UPDATE = 4;

export const article = {
  prompt: 'Explain A2UI',
  matches: /explain|markdown|a2ui|article/i,
  *start() {
    const ui = surface(freshId('article'));
    yield [ui.create(), ui.components(...card('article'), text('article', { path: '/article' }))];
    const words = ARTICLE.split(' ');
    for (let shown = 0; shown < words.length;) {
      shown += WORDS_PER_UPDATE;
      yield [ui.data('/article', words.slice(0, shown).join(' '))];
    }
  },
};

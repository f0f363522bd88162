import { button, card, freshId, surface, text } from '../surface.js';

const CITIES = (
  'Accra, Amsterdam, Athens, Auckland, Bangkok, Barcelona, Beijing, Berlin, Bogotá, Cairo, Cape Town, Chicago, ' +
  'Copenhagen, Delhi, Dublin, Edinburgh, Florence, Geneva, Hanoi, Helsinki, Istanbul, Jakarta, Kyoto, Lagos, Lima, ' +
  'Lisbon, Ljubljana, London, Madrid, Melbourne, Montréal, Nairobi, Oslo, Paris, Porto, Prague, Quito, Rome, ' +
  'Santiago, Seoul, Shanghai, Stockholm, Tokyo, Toronto, Utrecht, Vienna, Warsaw, Xiamen, Yokohama, Zürich'
).split(', ');

const query = { '@path': '/query' };
const name = { '@path': 'name' };

const VERSION = '1.0';

/**
 * A type-ahead in the 1.0 dialect. The renderer has no `suggestCities`, so it asks the agent as the text changes. The
 * agent writes the matches into the list, and answers with a line about them.
 */
export const cities = {
  prompt: 'Find a city',
  matches: /cit(y|ies)|search|find|type-?ahead/i,
  *start() {
    const surfaceId = freshId('cities');
    const ui = surface(surfaceId, VERSION);
    yield 'Start typing, and I will suggest cities.';
    yield [
      ui.create(),
      ui.data('/', { query: '', matches: [] }),
      ui.components(
        ...card('title', 'query', 'count', 'matches'),
        text('title', '## Where to?'),
        { id: 'query', component: 'TextField', label: 'City', placeholder: 'Try “L”', value: query },
        text(
          'count',
          { '@call': 'suggestCities', args: { prefix: query, surfaceId } },
          { variant: 'caption', '@accessibility': { live: 'polite' } },
        ),
        { id: 'matches', component: 'Row', children: { componentId: 'city', path: '/matches' } },
        ...button('city', name, 'chooseCity', { name }),
      ),
    ];
  },
  functions: {
    suggestCities({ prefix, surfaceId }) {
      const start = String(prefix ?? '')
        .trim()
        .toLowerCase();
      const matches = CITIES.filter((city) => start && city.toLowerCase().startsWith(start)).map((name) => ({ name }));
      const found = matches.length ? 'Choose a city.' : 'No city that I know starts like that.';
      return {
        value: start ? found : `I know ${CITIES.length} cities.`,
        messages: [surface(surfaceId, VERSION).data('/matches', matches)],
      };
    },
  },
  actions: {
    *chooseCity({ surfaceId, context }) {
      yield [surface(surfaceId, VERSION).data('/query', context.name)];
      yield `${context.name} it is.`;
    },
  },
};

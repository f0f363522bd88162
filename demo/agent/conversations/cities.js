import { card, freshId, surface, text } from '../surface.js';

const CITIES = (
  'Accra, Amsterdam, Athens, Auckland, Bangkok, Barcelona, Beijing, Berlin, Bogotá, Cairo, Cape Town, Chicago, ' +
  'Copenhagen, Delhi, Dublin, Edinburgh, Florence, Geneva, Hanoi, Helsinki, Istanbul, Jakarta, Kyoto, Lagos, Lima, ' +
  'Lisbon, Ljubljana, London, Madrid, Melbourne, Montréal, Nairobi, Oslo, Paris, Porto, Prague, Quito, Rome, ' +
  'Santiago, Seoul, Shanghai, Stockholm, Tokyo, Toronto, Utrecht, Vienna, Warsaw, Xiamen, Yokohama, Zürich'
).split(', ');

const query = { '@path': '/query' };

/** A type-ahead in the 1.0 dialect: the renderer has no `suggestCities`, so it asks the agent as the text changes. */
export const cities = {
  prompt: 'Find a city',
  matches: /cit(y|ies)|search|find|type-?ahead/i,
  *start() {
    const ui = surface(freshId('cities'), '1.0');
    yield 'Start typing, and I will suggest cities.';
    yield [
      ui.create(),
      ui.data('/query', ''),
      ui.components(
        ...card('title', 'query', 'suggestions'),
        text('title', '## Where to?'),
        { id: 'query', component: 'TextField', label: 'City', placeholder: 'Try “L”', value: query },
        text(
          'suggestions',
          { '@call': 'suggestCities', args: { prefix: query } },
          { '@accessibility': { live: 'polite' } },
        ),
      ),
    ];
  },
  functions: {
    suggestCities({ prefix }) {
      const start = String(prefix ?? '').trim();
      if (!start) return `I know ${CITIES.length} cities.`;
      const found = CITIES.filter((city) => city.toLowerCase().startsWith(start.toLowerCase()));
      return found.map((city) => `- ${city}`).join('\n') || 'No city that I know starts like that.';
    },
  },
};

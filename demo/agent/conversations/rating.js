import { button, card, check, format, freshId, surface, text } from '../surface.js';

/** The basic catalog plus `Rating`. The page has to register it. */
export const DEMO_CATALOG = 'https://a2ui-host.example/catalogs/demo';

const stars = { path: '/stars' };
const comment = { path: '/comment' };

export const rating = {
  prompt: 'Rate my visit',
  matches: /\brat(e|ing)|review|feedback|stars/i,
  *start() {
    const ui = surface(freshId('rating'));
    yield 'The stars are a custom component, which this page supplies.';
    yield [
      ui.create(DEMO_CATALOG),
      ui.data('/', { stars: 0, comment: '' }),
      ui.components(
        ...card('title', 'stars', 'comment', 'send'),
        text('title', 'How was your visit?', { variant: 'h2' }),
        { id: 'stars', component: 'Rating', label: 'Your rating', value: stars, max: 5 },
        { id: 'comment', component: 'TextField', label: 'Comment', value: comment, variant: 'longText' },
        ...button(
          'send',
          'Send',
          'rate',
          { stars, comment },
          { variant: 'primary', checks: [check('numeric', { value: stars, min: 1 }, 'Choose at least one star.')] },
        ),
      ),
    ];
  },
  actions: {
    *rate({ surfaceId, context }) {
      const ui = surface(surfaceId);
      yield [
        ui.data('/stars', context.stars),
        ui.components(...card('thanks'), text('thanks', format('Thank you. You gave ${/stars} out of 5.'))),
      ];
    },
  },
};

import { DEMO_CATALOG } from '../../agent/conversations/rating.js';
import { card, format, surface, text } from '../../agent/surface.js';

const ui = surface('review');

export const review = {
  title: 'Custom component',
  about: 'Rating is not in the basic catalog: this page supplies it.',
  messages: [
    ui.create(DEMO_CATALOG),
    ui.data('/stars', 4),
    ui.components(
      ...card('stars', 'verdict'),
      { id: 'stars', component: 'Rating', label: 'The soup', value: { path: '/stars' } },
      text('verdict', format("${/stars} ${pluralize(value: ${/stars}, one: 'star', other: 'stars')}")),
    ),
  ],
};

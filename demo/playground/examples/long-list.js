import { card, format, surface, text } from '../../agent/surface.js';
import { list } from './parts.js';

const ui = surface('lockers');
const lockers = Array.from({ length: 2000 }, (_, index) => ({ id: index + 1, checked: index % 7 === 0 }));

export const longList = {
  title: '2,000 rows',
  about: 'Only the rows near the viewport are in the DOM.',
  messages: [
    ui.create(),
    ui.components(
      ...card('title', 'lockers'),
      text('title', 'Inspection round', { variant: 'h3' }),
      list('lockers', { componentId: 'locker', path: '/lockers' }),
      { id: 'locker', component: 'CheckBox', label: format('Locker ${id}'), value: { path: 'checked' } },
    ),
    ui.data('/lockers', lockers),
  ],
};

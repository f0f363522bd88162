import { card, surface, text } from '../../agent/surface.js';
import { column, divider, icon, spread } from './parts.js';

const ui = surface('journey');
const date = (path, format) => ({ call: 'formatDate', args: { value: { path }, format } });

const stop = (id, align) => [
  column(id, [`${id}-time`, `${id}-name`], { align }),
  text(`${id}-time`, date(`/${id}/at`, 'HH:mm'), { variant: 'h3' }),
  text(`${id}-name`, { path: `/${id}/name` }),
];

export const journey = {
  title: 'Live status',
  about: 'Small writes to the data change only the text that shows them.',
  messages: [
    ui.create(),
    ui.data('/', {
      from: { name: 'Porto', at: '2027-05-14T09:32:00' },
      to: { name: 'Lisbon', at: '2027-05-14T12:22:00' },
      status: 'On time',
    }),
    ui.components(
      ...card('day', 'route', 'rule', 'status'),
      text('day', date('/from/at', 'EEEE d MMMM'), { variant: 'caption' }),
      spread('route', ['from', 'arrow', 'to']),
      ...stop('from', 'start'),
      icon('arrow', 'arrowForward'),
      ...stop('to', 'end'),
      divider('rule'),
      text('status', { path: '/status' }),
    ),
    ui.data('/to/at', '2027-05-14T12:30:00'),
    ui.data('/status', '**Boarding** at platform 8, coach 3'),
  ],
};

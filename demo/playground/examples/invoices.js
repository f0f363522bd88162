import { button, card, format, surface, text } from '../../agent/surface.js';
import { row } from './parts.js';

const ui = surface('invoices');

const rows = [
  ['Alder Foods', '2027-01-08', 1240, 'Open', 'info'],
  ['Évora Tiles', '2026-12-19', 386.5, 'Overdue', 'danger'],
  ['Dune Optics', '2027-01-15', 9120, 'Open', 'info'],
  ['Kite Couriers', '2026-12-30', 74.9, 'Paid', 'success'],
  ['Café Łódź', '2027-01-04', 512.25, 'Disputed', 'warning'],
].map(([customer, due, amount, status, tone], index) => ({ id: index + 1, customer, due, amount, status, tone }));

const chosen = { path: '/chosen' };
const set = (path, value) => ({ functionCall: { call: 'set', args: { target: { path }, value } } });

export const invoices = {
  title: 'Invoices',
  about: 'A table to sort, filter, select and download, and a dialog that a button closes.',
  messages: [
    ui.create('extended'),
    ui.components(
      ...card('table', 'any'),
      {
        id: 'table',
        component: 'Table',
        caption: 'Invoices',
        rows: { path: '/invoices' },
        columns: [
          { key: 'customer', label: 'Customer' },
          { key: 'amount', label: 'Amount', format: 'currency', currency: 'EUR' },
          { key: 'status', label: 'Status', child: 'status' },
          { key: 'due', label: 'Due', format: 'date' },
        ],
        selection: chosen,
        filterable: true,
        downloadable: true,
      },
      { id: 'status', component: 'Badge', text: { path: 'status' }, tone: { path: 'tone' } },
      { id: 'any', component: 'If', condition: { call: 'required', args: { value: chosen } }, child: 'confirm' },
      { id: 'confirm', component: 'Modal', open: { path: '/asking' }, trigger: 'ask', content: 'question' },
      ...button('ask', 'Send reminders', '', {}, { action: set('/asking', true) }),
      { id: 'question', component: 'Column', children: ['words', 'answers'] },
      text('words', format('Remind ${count(values: ${/chosen})} of your customers by email?')),
      row('answers', ['cancel', 'remind'], { justify: 'end' }),
      ...button('cancel', 'Cancel', '', {}, { action: set('/asking', false) }),
      ...button('remind', 'Remind', 'remind', { ids: chosen }, { variant: 'primary' }),
    ),
    ui.data('/', { invoices: rows, chosen: [2], asking: false }),
  ],
};

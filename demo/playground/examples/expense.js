import { button, card, check, format, surface, text } from '../../agent/surface.js';

const ui = surface('expense');

const names = new Intl.DisplayNames('en', { type: 'region' });
const countries = 'AR AT AU BE BR CA CH CI CZ DE DK EG ES FI FR GB GR IE IN IT JP KE MX NL NO NZ PL PT SE TR US ZA'
  .split(' ')
  .map((value) => ({ label: names.of(value), value }))
  .sort((a, b) => a.label.localeCompare(b.label));

const [nights, rate, receipts] = ['/nights', '/rate', '/receipts'].map((path) => ({ path }));
const total = { call: 'multiply', args: { a: nights, b: rate } };

export const expense = {
  title: 'Expense claim',
  about: 'A searchable dropdown, an upload, arithmetic, and a part that shows above €500.',
  messages: [
    ui.create('extended'),
    ui.components(
      ...card('title', 'country', 'stay', 'if-large', 'receipts', 'policy', 'claim'),
      text('title', 'Claim a hotel stay', { variant: 'h3' }),
      {
        id: 'country',
        component: 'Select',
        label: 'Country',
        options: { path: '/countries' },
        value: { path: '/country' },
      },
      { id: 'stay', component: 'Row', children: ['nights', 'rate'] },
      { id: 'nights', component: 'TextField', variant: 'number', label: 'Nights', value: nights, weight: 1 },
      { id: 'rate', component: 'TextField', variant: 'number', label: 'Euros a night', value: rate, weight: 1 },
      {
        id: 'if-large',
        component: 'If',
        condition: { call: 'greaterThan', args: { a: total, b: 500 } },
        child: 'large',
      },
      {
        id: 'large',
        component: 'Alert',
        tone: 'warning',
        title: 'Needs approval',
        text: 'Your manager sees claims above €500.',
      },
      {
        id: 'receipts',
        component: 'FileUpload',
        label: 'Add the receipt',
        accept: '.pdf,.png,.jpg',
        value: receipts,
        checks: [check('required', { value: receipts }, 'Add the receipt.')],
      },
      { id: 'policy', component: 'Link', text: 'Travel policy', url: 'https://example.com/travel' },
      ...button(
        'claim',
        format("Claim ${formatCurrency(value: ${multiply(a: ${/nights}, b: ${/rate})}, currency: 'EUR')}"),
        'claim',
        { country: { path: '/country' }, total, receipts },
        { variant: 'primary' },
      ),
    ),
    ui.data('/', { countries, country: 'PT', nights: '4', rate: '129.9', receipts: [] }),
  ],
};

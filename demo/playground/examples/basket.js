import { button, card, format, surface, text } from '../../agent/surface.js';
import { divider, list, money, spread } from './parts.js';

const ui = surface('basket');

export const basket = {
  title: 'Basket',
  about: 'One template for every row, and prices in the page’s locale.',
  messages: [
    ui.create(),
    ui.components(
      ...card('title', 'items', 'rule', 'sum', 'pay'),
      text('title', 'Your order', { variant: 'h3' }),
      list('items', { componentId: 'item', path: '/items' }),
      spread('item', ['name', 'price']),
      text('name', format('${count} × ${name}')),
      text('price', money('price')),
      divider('rule'),
      spread('sum', ['sum-label', 'total']),
      text('sum-label', '**Total**'),
      text('total', money('/total')),
      ...button('pay', 'Pay', 'pay', { total: { path: '/total' } }, { variant: 'primary' }),
    ),
    ui.data('/', { items: [{ name: 'Flat white', count: 2, price: 7.2 }], total: 7.2 }),
    ui.data('/items/1', { name: 'Cardamom bun', count: 1, price: 3.9 }),
    ui.data('/items/2', { name: 'Rye loaf', count: 1, price: 5.5 }),
    ui.data('/total', 16.6),
  ],
};

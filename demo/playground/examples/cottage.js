import { button, card, format, surface, text } from '../../agent/surface.js';
import { icon, row, spread } from './parts.js';

const ui = surface('cottage');

export const cottage = {
  title: 'Listing',
  about: 'An image, icons and an action. The data comes after the layout.',
  messages: [
    ui.create(),
    ui.components(
      ...card('photo', 'name', 'where', 'offer'),
      {
        id: 'photo',
        component: 'Image',
        url: 'playground/examples/coast.svg',
        description: 'A lighthouse at sunset',
        variant: 'header',
        fit: 'cover',
      },
      text('name', { path: '/name' }, { variant: 'h3' }),
      row('where', ['pin', 'place'], { align: 'center' }),
      icon('pin', 'locationOn'),
      text('place', { path: '/place' }),
    ),
    ui.data('/', { name: 'The keeper’s cottage', place: 'North headland, sleeps four', price: 140 }),
    ui.components(
      spread('offer', ['price', 'reserve']),
      text('price', format("**${formatCurrency(value: ${/price}, currency: 'EUR', decimals: 0)}** a night")),
      ...button('reserve', 'Reserve', 'reserve', { name: { path: '/name' } }, { variant: 'primary' }),
    ),
    ui.data('/price', 125),
  ],
};

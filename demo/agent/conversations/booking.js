import { button, card, check, format, freshId, surface, text } from '../surface.js';

const at = (field) => ({ path: `/booking/${field}` });

const needsName = check('required', { value: at('name') }, 'Enter a name for the booking.');
const needsEmail = check('email', { value: at('email') }, 'Enter an email address, such as name@example.com.');
const needsTime = check('required', { value: at('time') }, 'Choose a date and time.');

const SEATING = [
  { label: 'Inside', value: 'inside' },
  { label: 'Terrace', value: 'terrace' },
  { label: 'Counter', value: 'counter' },
];

const COUNTER_SEATS = 4;

const layout = card('title', 'name', 'email', 'time', 'guests', 'seating', 'notice', 'book');

const fields = [
  text('title', 'Book a table', { variant: 'h2' }),
  { id: 'name', component: 'TextField', label: 'Name', value: at('name'), checks: [needsName] },
  { id: 'email', component: 'TextField', label: 'Email', value: at('email'), checks: [needsEmail] },
  {
    id: 'time',
    component: 'DateTimeInput',
    label: 'Date and time',
    value: at('time'),
    enableDate: true,
    enableTime: true,
    checks: [needsTime],
  },
];

const choices = [
  { id: 'guests', component: 'Slider', label: 'Guests', value: at('guests'), min: 1, max: 10 },
  {
    id: 'seating',
    component: 'ChoicePicker',
    label: 'Seating',
    options: SEATING,
    value: at('seating'),
    displayStyle: 'chips',
  },
  text('notice', { path: '/notice' }, { variant: 'caption' }),
  ...button(
    'book',
    'Book',
    'book',
    Object.fromEntries(['name', 'email', 'time', 'guests', 'seating'].map((field) => [field, at(field)])),
    { variant: 'primary', checks: [needsName, needsEmail, needsTime] },
  ),
];

const confirmation = [
  ...card('done', 'summary', 'receipt', 'change'),
  text('done', 'Your table is booked', { variant: 'h2' }),
  text(
    'summary',
    format(
      "${/booking/name}, party of ${/booking/guests}, on ${formatDate(value: ${/booking/time}, format: 'EEEE d MMMM, HH:mm')}.",
    ),
  ),
  text('receipt', 'This agent is scripted, so no restaurant is expecting you.', { variant: 'caption' }),
  ...button('change', 'Change the booking', 'changeBooking', {}),
];

const tomorrowEvening = () => `${new Date(Date.now() + 86_400_000).toISOString().slice(0, 10)}T19:00:00`;

/** The form, in the three batches that show it arriving. */
export function* bookingForm(surfaceId) {
  const ui = surface(surfaceId);
  yield [
    ui.create(),
    ui.data('/', {
      booking: { name: '', email: '', time: tomorrowEvening(), guests: 2, seating: ['inside'] },
      notice: `The counter seats up to ${COUNTER_SEATS}.`,
    }),
  ];
  yield [ui.components(...layout, ...fields)];
  yield [ui.components(...choices)];
}

export const booking = {
  prompt: 'Book a table',
  matches: /book|table|reserv|restaurant|dinner/i,
  *start() {
    yield 'Tell me who is coming, and when.';
    yield* bookingForm(freshId('booking'));
  },
  actions: {
    *book({ surfaceId, context }) {
      const ui = surface(surfaceId);
      const guests = Math.round(context.guests);
      // A rule that only the agent knows: the form stays, with what was typed.
      if (context.seating?.[0] === 'counter' && guests > COUNTER_SEATS) {
        yield [ui.data('/notice', `**${guests} guests do not fit at the counter.** Choose other seating.`)];
        return;
      }
      yield [ui.data('/booking', { ...context, guests }), ui.components(...confirmation)];
      yield 'Booked.';
    },
    *changeBooking({ surfaceId }) {
      const ui = surface(surfaceId);
      yield [ui.data('/notice', 'Change what you need, then book again.'), ui.components(...layout)];
    },
  },
};

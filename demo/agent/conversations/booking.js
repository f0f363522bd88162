import { button, card, check, format, freshId, surface, text } from '../surface.js';

const at = (field) => ({ path: `/booking/${field}` });

const needsName = check('regex', { value: at('name'), pattern: '\\S' }, 'Enter a name for the booking.');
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
    min: { path: '/earliest' },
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
  ...card('done', 'summary', 'details', 'receipt', 'change'),
  text('done', 'Your table is booked', { variant: 'h2' }),
  text(
    'summary',
    format(
      "${/booking/name}, party of ${/booking/guests}, on ${formatDate(value: ${/booking/time}, format: 'EEEE d MMMM yyyy, HH:mm')}.",
    ),
  ),
  text('details', format('Seating: ${/booking/seating/0}. The confirmation goes to ${/booking/email}.')),
  text('receipt', 'This agent is scripted, so no restaurant is expecting you.', { variant: 'caption' }),
  ...button('change', 'Change the booking', 'changeBooking', {}),
];

/** A time as the restaurant's clock shows it, which is that of this machine. */
const onTheClock = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

const tomorrowEvening = () => `${onTheClock(Date.now() + 86_400_000).slice(0, 10)}T19:00:00`;

/** Why a booking is refused, if it is. The form's checks are a courtesy: an agent trusts none of them. */
function objection({ name, time, seating, guests }) {
  if (!String(name ?? '').trim()) return '**The booking needs a name.**';
  if (!(new Date(time) > Date.now())) return '**That time has passed.** Choose a later one.';
  if (!seating?.length) return '**Choose where to sit.**';
  if (seating[0] === 'counter' && guests > COUNTER_SEATS) {
    return `**${guests} guests do not fit at the counter.** Choose other seating.`;
  }
}

/** The form, in the three batches that show it arriving. */
export function* bookingForm(surfaceId) {
  const ui = surface(surfaceId);
  yield [
    ui.create(),
    ui.data('/', {
      booking: { name: '', email: '', time: tomorrowEvening(), guests: 2, seating: ['inside'] },
      earliest: `${onTheClock(Date.now())}:00`,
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
      const refusal = objection({ ...context, guests });
      // The form stays, with what was typed.
      if (refusal) {
        yield [ui.data('/notice', refusal)];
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

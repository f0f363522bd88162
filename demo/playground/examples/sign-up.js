import { button, card, check, surface, text } from '../../agent/surface.js';

const ui = surface('sign-up');
const [email, password, news] = ['/email', '/password', '/news'].map((path) => ({ path }));
const isEmail = check('email', { value: email }, 'Enter an email address.');
const isLong = check('length', { value: password, min: 10 }, 'Use at least 10 characters.');

export const signUp = {
  title: 'Form with checks',
  about: 'Each field is checked as you type, and nothing is sent until all pass.',
  messages: [
    ui.create(),
    ui.data('/', { email: '', password: '', news: true }),
    ui.components(
      ...card('title', 'email', 'password', 'news', 'create'),
      text('title', 'Create an account', { variant: 'h3' }),
      { id: 'email', component: 'TextField', label: 'Email', value: email, checks: [isEmail] },
      {
        id: 'password',
        component: 'TextField',
        label: 'Password',
        value: password,
        variant: 'obscured',
        checks: [isLong],
      },
      { id: 'news', component: 'CheckBox', label: 'Send me the monthly letter', value: news },
      ...button('create', 'Create account', 'signUp', { email, password, news }, { variant: 'primary' }),
    ),
  ],
};

import { button, card, surface, text } from '../../agent/surface.js';
import { column } from './parts.js';

const ui = surface('settings');
const options = (...labels) => labels.map((label) => ({ label, value: label.toLowerCase() }));

export const settings = {
  title: 'Tabs and a dialog',
  about: 'Chips, a slider and a time, all bound to the data model.',
  messages: [
    ui.create(),
    ui.data('/', { rooms: ['kitchen'], brightness: 70, wake: '06:45:00' }),
    ui.components(
      ...card('tabs', 'help'),
      {
        id: 'tabs',
        component: 'Tabs',
        tabs: [
          { title: 'Lights', child: 'lights' },
          { title: 'Schedule', child: 'wake' },
        ],
      },
      column('lights', ['rooms', 'brightness']),
      {
        id: 'rooms',
        component: 'ChoicePicker',
        label: 'Rooms',
        options: options('Kitchen', 'Hall', 'Study'),
        value: { path: '/rooms' },
        variant: 'multipleSelection',
        displayStyle: 'chips',
      },
      { id: 'brightness', component: 'Slider', label: 'Brightness', value: { path: '/brightness' }, max: 100 },
      { id: 'wake', component: 'DateTimeInput', label: 'Switch on at', value: { path: '/wake' }, enableTime: true },
      { id: 'help', component: 'Modal', trigger: 'open', content: 'advice' },
      ...button('open', 'How does this work?', 'help', {}),
      text('advice', 'The lights in the chosen rooms fade in over ten minutes.'),
    ),
  ],
};

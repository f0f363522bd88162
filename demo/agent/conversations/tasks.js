import { button, card, check, freshId, surface, text } from '../surface.js';

// Each action carries the list, so the agent needs no memory between turns.
const tasksNow = { path: '/tasks' };
const draft = { path: '/draft' };

const components = [
  ...card('title', 'list', 'divider', 'new'),
  text('title', 'Before the trip', { variant: 'h2' }),
  { id: 'list', component: 'List', children: { componentId: 'task', path: '/tasks' } },
  { id: 'task', component: 'Row', children: ['done', 'remove'], align: 'center', justify: 'spaceBetween' },
  { id: 'done', component: 'CheckBox', label: { path: 'title' }, value: { path: 'done' }, weight: 1 },
  ...button(
    'remove',
    'Remove',
    'removeTask',
    { id: { path: 'id' }, tasks: tasksNow },
    { variant: 'borderless', accessibility: { description: { path: 'title' } } },
  ),
  { id: 'divider', component: 'Divider' },
  { id: 'new', component: 'Row', children: ['draft', 'add'], align: 'end' },
  { id: 'draft', component: 'TextField', label: 'New task', value: draft, weight: 1 },
  ...button(
    'add',
    'Add',
    'addTask',
    { title: draft, tasks: tasksNow },
    { variant: 'primary', checks: [check('required', { value: draft }, 'Type a task first.')] },
  ),
];

const task = (title, done = false) => ({ id: freshId('task'), title, done });

export const tasks = {
  prompt: 'Show my tasks',
  matches: /task|to-?do|list/i,
  *start() {
    const ui = surface(freshId('tasks'));
    yield 'Here is your list.';
    yield [
      ui.create(),
      ui.components(...components),
      ui.data('/', { draft: '', tasks: [task('Buy train tickets', true), task('Water the plants'), task('Pack')] }),
    ];
  },
  actions: {
    *addTask({ surfaceId, context }) {
      const ui = surface(surfaceId);
      yield [ui.data('/tasks', [...context.tasks, task(context.title)]), ui.data('/draft', '')];
    },
    *removeTask({ surfaceId, context }) {
      const rest = context.tasks.filter(({ id }) => id !== context.id);
      yield [surface(surfaceId).data('/tasks', rest)];
    },
  },
};

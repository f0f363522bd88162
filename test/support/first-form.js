/** An ordinary first screen: a Markdown heading, an icon, a field with a check, a templated list and a button. */
export function firstForm() {
  const surfaceId = 'booking';
  const email = { path: '/email' };
  const checks = [{ condition: { call: 'email', args: { value: email } }, message: 'Enter an email address' }];
  const components = [
    { id: 'root', component: 'Card', child: 'body' },
    { id: 'body', component: 'Column', children: ['head', 'email', 'times', 'send'] },
    { id: 'head', component: 'Row', children: ['icon', 'title'], align: 'center' },
    { id: 'icon', component: 'Icon', name: 'event' },
    { id: 'title', component: 'Text', text: '## Book a table' },
    { id: 'email', component: 'TextField', label: 'Email', value: email, checks },
    { id: 'times', component: 'List', children: { componentId: 'time', path: '/times' } },
    { id: 'time', component: 'Text', text: { path: 'at' } },
    { id: 'send', component: 'Button', child: 'label', action: { event: { name: 'book', context: { email } } } },
    { id: 'label', component: 'Text', text: 'Book' },
  ];
  const value = { email: '', times: ['18:00', '18:45', '19:30'].map((at) => ({ at })) };
  const catalogId = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';
  return [
    { version: 'v0.9', createSurface: { surfaceId, catalogId } },
    { version: 'v0.9', updateComponents: { surfaceId, components } },
    { version: 'v0.9', updateDataModel: { surfaceId, path: '/', value } },
  ];
}

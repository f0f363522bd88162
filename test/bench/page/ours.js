/** Our built script, with its default settings. Any diagnostic fails the run. */
export async function mount(container) {
  const api = await import('/dist/a2ui-host.js');
  const host = container.appendChild(document.createElement('a2ui-host'));
  host.addEventListener('a2ui-error', ({ detail }) => reportError(new Error(`${detail.code}: ${detail.message}`)));
  return { api, host, receive: (messages) => host.receive(messages), complete: () => host.updateComplete };
}

/** Makes any diagnostic of `host` fail the run. */
export function failOnDiagnostics(host) {
  host.addEventListener('a2ui-error', ({ detail }) => reportError(new Error(`${detail.code}: ${detail.message}`)));
}

/** Our built script, with its default settings. */
export async function mount(container) {
  const api = await import('/dist/a2ui-host.js');
  const host = container.appendChild(document.createElement('a2ui-host'));
  failOnDiagnostics(host);
  return { api, host, receive: (messages) => host.receive(messages), complete: () => host.updateComplete };
}

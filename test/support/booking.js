import { startDemo } from '../../demo/server.js';

/** Starts the demo for the length of a test, and resolves with its URL. */
export async function serveDemo(t) {
  const { url, close } = await startDemo();
  t.after(close);
  return url;
}

/** A host that opens with the booking form of the demo agent at `url`. */
export const bookingHost = (url, wire = 'jsonl') =>
  `<a2ui-host src="${url}/agent/${wire}" action-url="${url}/agent/${wire}"></a2ui-host>`;

/** The main job: fills in the form, sends it, and waits for the agent to update the UI. */
export async function book(page) {
  await page.getByRole('textbox', { name: 'Name' }).fill('Ada');
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
  await page.getByRole('button', { name: 'Book', exact: true }).click();
  await page.getByText('Ada, party of 2').waitFor();
}

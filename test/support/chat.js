import { useBrowser } from './agents/page.js';

export const CHAT_SCRIPT = '<script type="module" src="/dist/a2ui-chat.js"></script>';

/** What a person does with the chat on a page. */
export function chatOn(page) {
  const log = page.getByRole('log');
  const composer = page.getByRole('textbox', { name: 'Message', exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const sendButton = page.locator('[part=send]');
  return {
    page,
    log,
    composer,
    button,
    name: log.getByRole('textbox', { name: 'Name' }),
    /** The button of the test form, which is called as the composer's is. */
    submit: log.getByRole('button', { name: 'Send' }),
    notice: page.locator('[part=chat-notice]'),
    sees: (text) => log.getByText(text).first().waitFor(),
    async say(text) {
      await composer.fill(text);
      await composer.press('Enter');
    },
    /** Waits until no turn runs. */
    async rests() {
      await page.locator('a2ui-chat').evaluate((chat) => chat.updateComplete);
      await sendButton.waitFor();
    },
    /** The words of the log, without those of its surfaces. */
    async words() {
      await page.locator('a2ui-chat').evaluate((chat) => chat.updateComplete);
      return (await log.innerText()).replace(/\s+/g, ' ').trim();
    },
    faults: () => page.evaluate(() => window.heard.error),
  };
}

/** As `useBrowser`, with `openChat` for a page that has the chat's script and `body`. */
export function useChat() {
  const browser = useBrowser();
  const openChat = async (t, body) => chatOn((await browser.visit(t, CHAT_SCRIPT + body)).page);
  return { ...browser, openChat };
}

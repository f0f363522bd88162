import { own } from '../../json.js';

// An MCP App is a document of its own, which the chat around it expects to follow its theme and to report its size.

export function followTheme(hostContext: unknown): void {
  const theme = own(hostContext, 'theme');
  // On the root, because a frame whose scheme differs from its parent's gets an opaque background.
  if (theme === 'light' || theme === 'dark') window.document.documentElement.style.colorScheme = theme;
}

/** Calls `report` with the height of the content, now and whenever it changes. Returns a function that stops it. */
export function watchHeight(report: (height: number) => void): () => void {
  const root = window.document.documentElement;
  const observer = new ResizeObserver(() => report(Math.ceil(root.getBoundingClientRect().height)));
  observer.observe(root);
  return () => observer.disconnect();
}

import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';

/** Streamed Markdown in React, with no plugin, animation or style sheet. It takes prose; any other batch empties it. */
export function mount(container) {
  const root = createRoot(container);
  let text = '';
  return {
    receive(batch) {
      text = typeof batch === 'string' ? text + batch : '';
      flushSync(() => root.render(createElement(Streamdown, { isAnimating: true }, text)));
    },
  };
}

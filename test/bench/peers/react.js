import { A2uiSurface, basicCatalog, MarkdownContext } from '@a2ui/react/v0_9';
// The version of the core that the React renderer depends on.
import { MessageProcessor } from '@a2ui/web_core/v0_9';
import { createElement, memo } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

/** A new surface does not render the earlier ones again. */
const Surface = memo(A2uiSurface);

/** The official React renderer: a production build, without strict mode or optional validation. */
export function mount(container, renderMarkdown) {
  const processor = new MessageProcessor([basicCatalog]);
  const root = createRoot(container);
  let changed = false;
  processor.onSurfaceCreated(() => (changed = true));
  processor.onSurfaceDeleted(() => (changed = true));

  function render() {
    const surfaces = [...processor.model.surfacesMap.values()];
    const children = surfaces.map((surface) => createElement(Surface, { key: surface.id, surface }));
    root.render(createElement(MarkdownContext, { value: renderMarkdown }, children));
  }

  return {
    receive(messages) {
      changed = false;
      processor.processMessages(messages);
      // At once, so that no batch is skipped or drawn a frame late.
      if (changed) flushSync(render);
    },
  };
}

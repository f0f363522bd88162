import { render } from 'lit';
import { renderA2uiNode, setMarkdownRenderer } from 'web-core-lit/universal';
import { effect, getValue, MessageProcessor, NodeResolver } from 'web-core-lit/v0_9';
import { basicCatalog } from 'web-core-lit/v0_9/basic_catalog';

/** Draws `surface` at the end of `container`. Returns a function that removes it. */
function show(surface, container) {
  const box = container.appendChild(document.createElement('div'));
  const resolver = new NodeResolver(surface, basicCatalog);
  const stop = effect(() => {
    const root = getValue(resolver.rootNode);
    if (root) render(renderA2uiNode(root), box);
  });
  return () => {
    stop();
    resolver.dispose();
    box.remove();
  };
}

/**
 * The Lit elements of the official core, without optional validation. With a `NodeResolver` they update several times
 * faster than when bound through `ComponentContext`.
 */
export function mount(container, renderMarkdown) {
  setMarkdownRenderer(renderMarkdown);
  const processor = new MessageProcessor([basicCatalog]);
  const removers = new Map();
  const created = [];
  processor.onSurfaceCreated((surface) => created.push(surface));
  processor.onSurfaceDeleted((id) => {
    removers.get(id)();
    removers.delete(id);
  });

  return {
    receive(messages) {
      processor.processMessages(messages);
      // After the batch, so that the tree is resolved once rather than as each component arrives.
      for (const surface of created.splice(0)) removers.set(surface.id, show(surface, container));
    },
  };
}

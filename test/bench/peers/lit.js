import { render } from 'lit';
import { ComponentContext, MessageProcessor } from 'web-core-lit/v0_9';
import { basicCatalog } from 'web-core-lit/v0_9/basic_catalog';
import { renderA2uiNode, setMarkdownRenderer } from 'web-core-lit/universal';

/**
 * The Lit elements of the official core, without optional validation. They are bound through contexts, because with a
 * `NodeResolver` each child is searched for among all its siblings.
 */
export function mount(container, renderMarkdown) {
  setMarkdownRenderer(renderMarkdown);
  const processor = new MessageProcessor([basicCatalog]);
  const boxes = new Map();
  const created = [];
  processor.onSurfaceCreated((surface) => created.push(surface));
  processor.onSurfaceDeleted((id) => {
    boxes.get(id).remove();
    boxes.delete(id);
  });

  return {
    receive(messages) {
      processor.processMessages(messages);
      // Every workload sends the root in the batch that creates its surface.
      for (const surface of created.splice(0)) {
        const box = container.appendChild(document.createElement('div'));
        boxes.set(surface.id, box);
        render(renderA2uiNode(new ComponentContext(surface, 'root', '/'), basicCatalog), box);
      }
    },
  };
}

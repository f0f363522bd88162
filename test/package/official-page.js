// Page code that shows a text through the official renderer, with every one of its tags registered.
import { registerUniversalElement, renderA2uiNode } from '@a2ui/web_core/universal';
import { ComponentContext, MessageProcessor } from '@a2ui/web_core/v0_9';
import { basicCatalog } from '@a2ui/web_core/v0_9/basic_catalog';
import { render } from 'lit';

for (const component of basicCatalog.components.values()) registerUniversalElement(component);

const processor = new MessageProcessor([basicCatalog]);
const components = [{ id: 'root', component: 'Text', text: 'From the official renderer' }];
processor.processMessages([
  { version: 'v0.9', createSurface: { surfaceId: 'official', catalogId: basicCatalog.id } },
  { version: 'v0.9', updateComponents: { surfaceId: 'official', components } },
]);

const root = new ComponentContext(processor.model.getSurface('official'), 'root');
render(renderA2uiNode(root, basicCatalog), document.body.appendChild(document.createElement('div')));

import { catalogs } from './catalogs.js';
import { fromTemplate } from './dom.js';
import { examples } from './examples/index.js';

/** Shows every example live. `edit(example)` opens one in the editor. */
export function startGallery(view, edit) {
  for (const example of examples) {
    const card = view.querySelector('.gallery').appendChild(fromTemplate('example'));
    const [title, link, about, host] = card.querySelectorAll('h2, a, p, a2ui-host');
    title.textContent = example.title;
    about.textContent = example.about;
    link.ariaLabel = `Edit ${example.title}`;
    link.addEventListener('click', () => edit(example));
    host.catalogs = catalogs;
    host.receive(example.source);
  }
}

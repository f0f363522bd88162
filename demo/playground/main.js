import { startChat } from './chat.js';
import { whenShown } from './dom.js';
import { startEditor } from './editor.js';
import { startGallery } from './gallery.js';
import { addInspector } from './inspector.js';
import { startTheme } from './theme.js';

const view = (name) => document.getElementById(`${name}-view`);
const links = [...document.querySelectorAll('nav a')];

function showView() {
  const current = links.find(({ hash }) => hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? 'page' : null;
    view(link.hash.slice(1)).hidden = link !== current;
  }
}

startTheme(document.getElementById('theme'));
addInspector(view('chat'));
startChat(view('chat'));
const edit = startEditor(view('editor'), addInspector(view('editor')));
addInspector(view('gallery'));
whenShown(view('gallery'), () => startGallery(view('gallery'), edit));

addEventListener('hashchange', showView);
showView();

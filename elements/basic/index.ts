import type { BasicName } from '../../src/catalog/basic/components.js';
import { loadPart } from '../../src/parts.js';
import { Chunk } from '../chunk.js';
import type { ElementClass } from '../element.js';
import { ButtonElement } from './button.js';
import { CardElement } from './card.js';
import { DividerElement } from './divider.js';
import { IconElement } from './icon.js';
import { ImageElement } from './image.js';
import { ColumnElement, ListElement, RowElement } from './layout.js';
import { TextElement } from './text.js';

/** The chunk imports the functions, which would otherwise be requested only once it has arrived. */
export const loadElements = async () => (await Promise.all([import('./lazy.js'), loadPart('functions')]))[0];

const lazy = (name: keyof typeof import('./lazy.js')) =>
  new Chunk<ElementClass>(async () => (await loadElements())[name]);

/** The element that draws each basic component. */
export const basicViews: Record<BasicName, ElementClass | Chunk<ElementClass>> = {
  Text: TextElement,
  Image: ImageElement,
  Icon: IconElement,
  Row: RowElement,
  Column: ColumnElement,
  List: ListElement,
  Card: CardElement,
  Divider: DividerElement,
  Button: ButtonElement,
  TextField: lazy('TextField'),
  Video: lazy('Video'),
  AudioPlayer: lazy('AudioPlayer'),
  Tabs: lazy('Tabs'),
  Modal: lazy('Modal'),
  CheckBox: lazy('CheckBox'),
  ChoicePicker: lazy('ChoicePicker'),
  Slider: lazy('Slider'),
  DateTimeInput: lazy('DateTimeInput'),
};

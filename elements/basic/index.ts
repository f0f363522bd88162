/** The element that draws each basic component, under the component's name. */
export { ButtonElement as Button } from './button.js';
export { CardElement as Card } from './card.js';
export { CheckBoxElement as CheckBox } from './check-box.js';
export { ChoicePickerElement as ChoicePicker } from './choice-picker.js';
export { DateTimeInputElement as DateTimeInput } from './date-time-input.js';
export { DividerElement as Divider } from './divider.js';
export { IconElement as Icon } from './icon.js';
export { ImageElement as Image } from './image.js';
export { ColumnElement as Column, ListElement as List, RowElement as Row } from './layout.js';
export { AudioPlayerElement as AudioPlayer, VideoElement as Video } from './media.js';
export { ModalElement as Modal } from './modal.js';
export { SliderElement as Slider } from './slider.js';
export { TabsElement as Tabs } from './tabs.js';
export { TextElement as Text } from './text.js';
export { TextFieldElement as TextField } from './text-field.js';

/** The elements that a first card seldom needs. They load together, as one chunk. */
export { CheckBoxElement as CheckBox } from './check-box.js';
export { ChoicePickerElement as ChoicePicker } from './choice-picker.js';
export { DateTimeInputElement as DateTimeInput } from './date-time-input.js';
export { AudioPlayerElement as AudioPlayer, VideoElement as Video } from './media.js';
export { ModalElement as Modal } from './modal.js';
export { SliderElement as Slider } from './slider.js';
export { TabsElement as Tabs } from './tabs.js';
export { TextFieldElement as TextField } from './text-field.js';

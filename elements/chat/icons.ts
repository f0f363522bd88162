import { html } from 'lit';

const icon = (path: string) =>
  html`<svg class="chat-icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** Line drawings, on a grid of 24. */
export const icons = {
  send: icon('M12 19V5m-6 6 6-6 6 6'),
  stop: icon('M8 8h8v8H8z'),
  jump: icon('M12 5v14m-6-6 6 6 6-6'),
  newChat: icon('M12 5v14m-7-7h14'),
  close: icon('m6 6 12 12M18 6 6 18'),
  retry: icon('M4 4v5h5M4.5 9a8 8 0 1 1-.3 5'),
  action: icon('m6 5 13 6-6 2-2 6z'),
  chat: icon('M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4'),
};

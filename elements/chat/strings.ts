import type { TurnError } from '../../src/surface/parties.js';
import type { Strings } from '../base/strings.js';

/** What the chat says itself, besides a host's words. */
export const chatStrings = {
  chat: 'Chat',
  openChat: 'Open chat',
  closeChat: 'Close chat',
  newChat: 'New chat',
  conversation: 'Conversation',
  greeting: 'How can I help?',
  message: 'Message',
  placeholder: 'Write a message',
  send: 'Send',
  stop: 'Stop',
  retry: 'Retry',
  jump: 'Jump to latest',

  // How a turn goes
  waiting: 'Waiting for the reply',
  stopped: 'Stopped.',
  updated: 'Updated above.',
  noReply: 'No reply came.',
  hasSurface: 'The reply has a card or a form.',
  failed: 'Something went wrong.',
  unreachable: 'The assistant could not be reached. Check your connection.',
  unauthorized: 'You do not have access. You may need to sign in again.',
  tooManyRequests: 'There are too many requests. Wait a moment, then try again.',
  unavailable: 'The assistant is not available right now.',
  cut: 'The reply broke off.',
  silence: 'The assistant took too long to answer.',
  agentFailed: 'The assistant ran into a problem.',
  refusal: 'The assistant declined to answer.',
  tooLong: 'The reply was too long, and was cut short.',

  // Notices
  reconnecting: 'Reconnecting…',
  storageFull: 'This chat is not being saved: the browser’s storage is full.',
  storageBlocked: 'This chat is not being saved: the browser does not allow storage.',
  storageDamaged: 'The saved chat could not be read, so this is a new one.',
  otherTab: 'This chat has changed in another tab, so it is not being saved here.',
  useOtherTab: 'Show that one',
  useThisTab: 'Keep this one',
};

export type ChatStrings = Strings & typeof chatStrings;

export type ChatString = keyof typeof chatStrings;

const BY_REASON: Partial<Record<TurnError['reason'], ChatString>> = {
  unreachable: 'unreachable',
  cut: 'cut',
  silence: 'silence',
  agent: 'agentFailed',
  'tool-call': 'agentFailed',
  refusal: 'refusal',
  length: 'tooLong',
};

/** The string for a failure. Its own message is for a developer, and may hold URLs or a server's internals. */
export function failureString(error: TurnError | undefined): ChatString {
  const { reason = 'other', status = 0 } = error ?? {};
  if (status === 401 || status === 403) return 'unauthorized';
  if (status === 429) return 'tooManyRequests';
  if (status >= 500 || status === 404) return 'unavailable';
  return BY_REASON[reason] ?? 'failed';
}

import { MESSAGE_KEYS, messageKeysOf } from '../protocol/envelope.js';
import { type Fault, invalid, quote, toFault } from '../shared/fault.js';
import { type Limits, overLimit } from '../shared/limits.js';
import { notJson, parseLoosely, Scanner, type Stop } from './scanner.js';

export interface FramerSink {
  /** `repair` says what was wrong with its JSON, if anything was. */
  message(value: unknown, repair?: Fault): void;
  /** A message that could not be read. */
  fault(fault: Fault, surfaceId?: string): void;
  /** JSON between messages that is not quite JSON. */
  repair(fault: Fault): void;
  prose(text: string): void;
  /** Components of a message that is still arriving. */
  preview?(key: string, surfaceId: string, components: unknown[]): void;
}

/** How far past a `{` we may have to look to tell whether a message starts there. */
const LOOKAHEAD = 120;
const MAX_LINE = 8192;
/** Broken messages can nest, so past this many of their characters only the end of each is searched. */
const MAX_REREAD = 2 ** 22;
const ENVELOPE = new RegExp(
  String.raw`\{\s{0,80}["“”']?(?:version["“”']?\s{0,4}:\s{0,4}["“”']?v?[01]\.|(?:${MESSAGE_KEYS.join('|')})["“”']?\s{0,4}:)`,
  'g',
);
/** What ends the remains of a broken message: the next message, or the end of their block. */
const RESUME = new RegExp(`${ENVELOPE.source}|\\n\`\`\`\\r?\\n|</a2ui-json>`, 'g');
const PROTOCOL_WORD = new RegExp(`version|component|${MESSAGE_KEYS.join('|')}`);
const OBJECT = /\{\s{0,80}(?:["“”]|\/[/*])/y;
const MARKERS = /<\/?a2ui-json>|(?:`{3,}|~~~)(?: json\b|[\w+-]*)|---a2ui_JSON---|\uFEFF|^data:|^(?:event|id|retry):.*/g;

const irregular = (what: string) => invalid(`The JSON has ${what}, which JSON does not allow.`, '');

/** Splits text, as models and servers really write it, into messages and prose. No chunk boundary matters. */
export class Framer {
  #scanner: Scanner | undefined;
  /** Text that cannot be judged until more has come. */
  #held = '';
  /** The line so far, outside any message, and whether a message ended on it. */
  #line = '';
  #follows = false;
  /** After a broken message: passing over the rest of it. */
  #lost = false;
  /** The object being read began in the middle of a sentence, so it may be a part of that. */
  #inProse = false;
  #comment = false;
  /** In a list of messages: its own, or that of `{"messages": […]}`; or in the rest of such a wrapper. */
  #list: 'array' | 'wrapper' | 'rest' | undefined;
  #comma = false;
  #spoke = false;
  #reread = 0;

  constructor(
    readonly sink: FramerSink,
    readonly limits: Limits,
  ) {}

  push(chunk: string): void {
    this.#feed(chunk, false);
    const scanner = this.#scanner;
    if (!scanner?.components.length || scanner.key === undefined || scanner.surfaceId === undefined) return;
    const components = scanner.components.splice(0).flatMap((text) => {
      try {
        return [parseLoosely(text).value];
      } catch {
        // The fault is reported with the whole message.
        return [];
      }
    });
    this.sink.preview?.(scanner.key, scanner.surfaceId, components);
  }

  end(): void {
    this.#feed('', true);
    const cut = this.#scanner;
    while (this.#scanner)
      this.#feed(this.#abandon(notJson(this.#scanner.text, 'the stream ends in the middle of it')), true);
    if (!this.#comment) this.#endLine('');
    const open = this.#comment ? 'a comment' : this.#list && !cut && !this.#lost && 'a list of messages';
    if (open) this.sink.fault(invalid(`The stream ends inside ${open}.`, ''));
  }

  #feed(chunk: string, final: boolean): void {
    let text = this.#held + chunk;
    this.#held = '';
    for (let at = 0; at < text.length;) {
      const scanner = this.#scanner;
      if (!scanner) {
        at = this.#lost ? this.#recover(text, at, final) : this.#between(text, at, final);
        continue;
      }
      const again = this.#settle(scanner, scanner.scan(text, at));
      at = scanner.at;
      if (again.length <= at) at -= again.length;
      else [text, at] = [again + text.slice(at), 0];
    }
  }

  /** Acts on a scanner that has stopped, and returns any text that must be read again. */
  #settle(scanner: Scanner, stop: Stop): string {
    if (scanner.text.length > this.limits.messageSize) {
      scanner.text = scanner.text.slice(-LOOKAHEAD);
      return this.#abandon(overLimit(this.limits, 'messageSize', 'The message is too large'));
    }
    if (stop === 'more') return '';
    if (stop === 'deep') return this.#abandon(overLimit(this.limits, 'jsonDepth', 'The JSON is nested too deeply'));
    if (typeof stop === 'object') return this.#abandon(notJson(scanner.text, stop.broken));
    this.#scanner = undefined;
    this.#follows = true;
    const wraps = stop === 'list' || this.#list === 'rest';
    if (wraps) this.#list = stop === 'list' ? 'wrapper' : undefined;
    else if (this.#inProse && !PROTOCOL_WORD.test(scanner.text)) {
      this.#follows = false;
      this.sink.prose(scanner.text);
      return '';
    }
    let parsed;
    try {
      parsed = parseLoosely(stop === 'list' ? `${scanner.text}]}` : scanner.text);
    } catch (error) {
      this.sink.fault(toFault(error), scanner.surfaceId);
      return '';
    }
    const repair = parsed.repairs[0] ? irregular(parsed.repairs.join(' and ')) : undefined;
    if (!wraps || messageKeysOf(parsed.value)[0]) this.sink.message(parsed.value, repair);
    else if (repair) this.sink.repair(repair);
    return '';
  }

  /** A cut message may have swallowed the next ones, so its text is searched for them. */
  #abandon(fault: Fault): string {
    const { text, surfaceId } = this.#scanner!;
    this.#scanner = this.#list = undefined;
    this.#lost = true;
    this.sink.fault(fault, surfaceId);
    const searched = text.slice(1).slice(this.#reread > MAX_REREAD ? -LOOKAHEAD : 0);
    this.#reread += text.length;
    return searched;
  }

  #recover(text: string, at: number, final: boolean): number {
    RESUME.lastIndex = at;
    const found = RESUME.exec(text);
    if (found) this.#lost = false;
    else if (!final) this.#held = text.slice(Math.max(at, text.length - LOOKAHEAD));
    return found?.index ?? text.length;
  }

  /** Reads one character outside any message, and returns where to go on. */
  #between(text: string, at: number, final: boolean): number {
    const char = text[at]!;
    const line = this.#line;
    if (this.#comment) {
      this.#comment = !(line === '*' && char === '/');
      this.#line = this.#comment ? char : '';
    } else if (char === '\n') this.#endLine('\n');
    else if (char === '{' && !/^\s*\/\//.test(line)) {
      const ahead = text.slice(at, at + LOOKAHEAD);
      OBJECT.lastIndex = ENVELOPE.lastIndex = 0;
      const leads = line.length < LOOKAHEAD && !line.replace(MARKERS, '').trim();
      if (this.#list || leads || OBJECT.test(ahead) || ENVELOPE.exec(ahead)?.index === 0) {
        this.#endLine('', true);
        this.#inProse = !leads && !this.#list;
        this.#scanner = new Scanner(2 * this.limits.jsonDepth + 8);
        return at;
      }
      const isOpen = !final && ahead.length < LOOKAHEAD && /^\{\s*'?\w*'?\s*:?\s*["'“]?v?\d?$/.test(ahead);
      if (isOpen) {
        this.#held = ahead;
        return text.length;
      }
      this.#line += char;
    } else if (this.#list && (char === ',' || char === ']') && !line.trim()) {
      if (char === ']') this.#closeList();
      this.#comma = char === ',';
    } else if ((char === '*' || char === '/') && /^\s*[[,]\s*\/$/.test(line)) {
      // A comment follows a bracket or a comma, which is dealt with first.
      this.#line = line.slice(0, -1);
      this.#endLine('');
      this.#line = '/';
      return at;
    } else if (char === '*' && line.trim() === '/') {
      this.sink.repair(irregular('a comment'));
      [this.#comment, this.#line] = [true, ''];
    } else this.#line += char;
    if (this.#line.length > MAX_LINE) this.#endLine('');
    return at + 1;
  }

  #closeList(): void {
    if (this.#comma) this.sink.repair(irregular('a trailing comma'));
    this.#follows = true;
    this.#list = this.#list === 'wrapper' ? 'rest' : undefined;
    if (!this.#list) return;
    this.#scanner = new Scanner(this.limits.jsonDepth);
    this.#scanner.scan('{"":[]', 0);
  }

  /** Passes on what is left of a line once the marks around messages are taken off. */
  #endLine(ending: string, beforeMessage = false): void {
    const raw = this.#line.replace(/\r$/, '');
    let text = raw.replace(MARKERS, '');
    if (/^\s*\/\//.test(text)) {
      this.sink.repair(irregular('a comment'));
      text = '';
    }
    if (this.#follows) text = text.replace(/^[\s,\]}]+/, '');
    if (this.#list && /^\s*(?:null|true|false|-?\d|")/.test(text)) {
      this.sink.fault(invalid(`The list of messages holds ${quote(text.trim())}, which is no message.`, ''));
      if (text.includes(']')) this.#list = undefined;
      text = '';
    }
    if (text.trimEnd().endsWith('[') && (beforeMessage || text.trim() === '[')) {
      this.#list ??= 'array';
      text = text.trimEnd().slice(0, -1);
    }
    const isText = /[^\s[\]]/.test(text);
    // Prose means that the bracket before it opened no list of messages.
    if (isText && !beforeMessage && this.#list === 'array') this.#list = undefined;
    if (isText || (this.#spoke && ending && !raw && !this.#follows)) this.sink.prose(text + ending);
    this.#spoke = isText;
    this.#line = '';
    this.#follows = false;
    if (beforeMessage) this.#comma = false;
  }
}

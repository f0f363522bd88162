import { batchOf, MESSAGE_KEYS, messageKeysOf } from '../protocol/envelope.js';
import { type Fault, invalid, toFault } from '../shared/fault.js';
import { own, tryJson } from '../shared/json.js';
import { type Limits, overLimit } from '../shared/limits.js';
import type { Item } from './items.js';
import { irregular, notJson, parseLoosely } from './loose-json.js';
import * as marks from './marks.js';
import { type Locator, type Source, Trail } from './places.js';
import { Prose } from './prose.js';
import { Scanner, type Stop, UNCLOSED_OBJECT } from './scanner.js';

/** No match of a pattern that ends skipping is longer than this. */
const LOOKAHEAD = 120;
/** Broken objects can nest, so past this many of their characters only the end of each is read again. */
const MAX_REREAD = 2 ** 22;

/** Stands in for all that came before the rest of a wrapper. */
const WRAPPER_START = '{"":[]';

const KEYS = MESSAGE_KEYS.join('|');
const ENVELOPE = String.raw`\{(?:\s{0,80}["“”'])?(?:version["“”']? {0,4}: {0,4}["“”']?v?[01]\.|(?:${KEYS})["“”']? {0,4}:)`;
/** What ends the remains of a broken message: the next message, a closing tag, or a line that JSON would not begin. */
const AFTER_BROKEN = new RegExp(String.raw`${ENVELOPE}|</a2ui-json>|\n(?=[^\s"“”'{}[\],/])`, 'g');
const AFTER_BROKEN_IN_TAG = new RegExp(`${ENVELOPE}|</a2ui-json>`, 'g');
/** A line that a broken message has run on into: the next message, or the one character of it that stopped the scanner. */
const OVERRUN = new RegExp(String.raw`\n(?:${ENVELOPE}[^]*|[^\s}\]]$)`);
const AFTER_ENTRY = /[,\]{\n]/g;
const AFTER_REASONING = /<\/think(?:ing)?>/g;

/**
 * Splits text, as models and servers really write it, into messages and prose. No chunk boundary matters.
 *
 * An attempt at a message is anything inside `<a2ui-json>` or in a list of messages, and any object in which the scanner
 * finds a sign of A2UI. Reasoning is dropped. All else is prose.
 */
export class Framer {
  /** The text is that of server-sent events, and has had their end marker. */
  isDone = false;
  #items: Item[] = [];
  readonly #prose = new Prose((text) => this.#addProse(text));
  /** The text that is being read, where it starts in the whole input, and how far it has been read. */
  #text = '';
  #offset = 0;
  #at = 0;
  readonly #trail = new Trail();

  /** The object that is being read, and its offset. */
  #scanner: Scanner | undefined;
  #start = 0;
  #previewed: string | undefined;
  /** Text is passed over until this matches. */
  #skipTo: RegExp | undefined;
  /** What has followed a `<think>` in the middle of a line. If that is never closed, it was prose. */
  #aside: string | undefined;

  #inTag = false;
  /** In a list of messages: its own, or that of a wrapper; or in the rest of such a wrapper. */
  #list: 'array' | 'wrapper' | 'rest' | undefined;
  #afterComma = false;
  /** The text is that of server-sent events, so lines with their fields are marks. */
  #hasEvents = false;
  #reread = 0;

  /** `claim` is offered each bare object that has no message key and follows no prose, and returns `true` to take it away. */
  constructor(
    readonly limits: Limits,
    readonly claim?: (value: unknown, source: Source) => boolean,
  ) {}

  /** The text so far stops in the middle of an object, a block of messages or some reasoning. */
  get isInside(): boolean {
    return !!(this.#scanner ?? this.#skipTo ?? this.#list) || this.#inTag;
  }

  /** Returns the items that `chunk` completes. `locate` is for a chunk that the input does not hold as it is. */
  push(chunk: string, locate?: Locator): Item[] {
    this.#read(chunk, false, locate);
    this.#preview();
    return this.#items.splice(0);
  }

  /** The text is complete. `chunk` is the last of it. */
  end(chunk = '', locate?: Locator): Item[] {
    this.#read(chunk, true, locate);
    while (this.#scanner || this.#aside !== undefined) {
      if (this.#scanner) this.#abandon('the stream ends in the middle of it');
      else this.#takeBackAside();
      this.#read('', true);
    }
    if (this.#list) this.#addBroken(invalid('The stream ends inside a list of messages.', ''));
    const { lead, last } = this.#prose;
    const isIdle =
      marks.IDLE.test(lead.text) && (last === 'message' || (last === 'nothing' && lead.text.includes(']')));
    if (!isIdle && !this.#inTag && !(this.#hasEvents && last === 'message')) this.#prose.say();
    return this.#items.splice(0);
  }

  /** The text has broken off for a reason that is reported elsewhere, so what is unfinished is dropped in silence. */
  abort(): Item[] {
    this.#endPreview();
    return this.#items.splice(0);
  }

  #read(chunk: string, final: boolean, locate?: Locator): void {
    // The marks before an object, and an aside, may yet be read again or be found at fault.
    const held = this.#prose.lead.text.length + (this.#aside?.length ?? 0);
    this.#trail.forgetBefore((this.#scanner ? this.#start : this.#offset) - held);
    if (chunk) this.#trail.add(chunk, locate);
    this.#text += chunk;
    for (let goesOn = true; goesOn && this.#at < this.#text.length;) {
      if (this.#scanner) this.#scan(this.#scanner);
      else goesOn = this.#skipTo ? this.#skip(this.#skipTo, final) : this.#readOutside(final);
    }
    this.#text = this.#text.slice(this.#at);
    this.#offset += this.#at;
    this.#at = 0;
  }

  /** Puts back the end of what has just been read. */
  #unread(text: string): void {
    if (text.length > this.#at) {
      this.#offset += this.#at - text.length;
      this.#text = text + this.#text.slice(this.#at);
      this.#at = 0;
    } else this.#at -= text.length;
  }

  // Outside objects

  /** Reads one mark or one run of prose. Returns `false` if that cannot be judged until more has come. */
  #readOutside(final: boolean): boolean {
    const prose = this.#prose;
    if (this.#text[this.#at] === '{') return this.#openObject();
    if (!final && marks.isUnfinished(this.#text, this.#at, prose.isLineEmpty)) return false;
    const mark = marks.markAt(this.#text, this.#at, prose.isLineEmpty);
    this.#at += mark.length;
    if (mark && this.#readMark(mark)) return true;
    this.#at -= mark.length;

    if (this.#inTag) this.#skipBroken('The text inside <a2ui-json> is not JSON.', AFTER_BROKEN_IN_TAG);
    else if (this.#list && this.#afterComma) this.#skipBroken('The list of messages holds no message.', AFTER_ENTRY);
    else {
      this.#leaveList();
      const run = mark || marks.proseAt(this.#text, this.#at);
      this.#at += run.length;
      prose.say(run);
    }
    return true;
  }

  /** Returns `false` if it is no mark where it stands. */
  #readMark(mark: string): boolean {
    const prose = this.#prose;
    const { lead } = prose;
    const followsMessage = prose.last === 'message' && !lead.fence && !lead.list;
    if (mark[0] === '<') return !prose.inCode && this.#readTag(mark);
    if (mark[0] === '-') {
      if (prose.inCode) return false;
      prose.drop();
    } else if (mark[0] === '`' || mark[0] === '~') {
      this.#leaveList();
      prose.readFence(mark);
    } else if (mark[0] === '/') {
      if (followsMessage) this.#addIrregular(irregular('a comment'), this.#position - mark.length);
      else if (prose.last === 'prose' && !lead.fence && !lead.list) return false;
      else prose.hold(mark, { hasComment: true });
    } else if (mark === '[') {
      if (this.#list) return false;
      if (lead.list) prose.say();
      prose.hold(mark, { list: mark });
    } else if (mark === ']' && lead.list && prose.last !== 'prose') prose.hold(mark, { list: undefined });
    else if (mark === ']' || mark === '}' || mark === ',') {
      if (!followsMessage) return false;
      this.#readPunctuation(mark);
    } else {
      this.isDone ||= mark.endsWith('[DONE]');
      prose.hold(mark);
    }
    return true;
  }

  /** Takes a comma or a closing bracket that follows a message. */
  #readPunctuation(mark: string): void {
    const list = this.#list;
    const held = this.#prose.lead.text;
    const sinceComma = held.length - held.lastIndexOf(',') + 1;
    if (mark === ',') this.#prose.hold(mark);
    else this.#prose.drop();
    if (list && mark === ']') {
      if (this.#afterComma) this.#addIrregular(irregular('a trailing comma'), this.#position - sinceComma);
      this.#list = list === 'wrapper' ? 'rest' : undefined;
    }
    this.#afterComma = mark === ',';
    if (this.#list !== 'rest') return;
    this.#openObject();
    this.#start -= WRAPPER_START.length;
    this.#scanner!.scan(WRAPPER_START, 0);
  }

  #readTag(tag: string): boolean {
    const prose = this.#prose;
    if (tag.startsWith('<think')) {
      if (prose.fence?.holdsProse || prose.lead.fence || this.#inTag) return false;
      prose.sayUnlessIdle();
      if (!prose.isLineEmpty) this.#aside = tag;
      this.#skipTo = AFTER_REASONING;
      return true;
    }
    const opens = tag === '<a2ui-json>';
    if (!opens && !this.#inTag && prose.last !== 'message') return false;
    if (opens && !prose.lead.fence) prose.sayUnlessIdle();
    this.#leaveList();
    this.#inTag = opens;
    prose.drop();
    return true;
  }

  #leaveList(): void {
    if (this.#list) this.#addIrregular(irregular('a list that is never closed'));
    this.#list = undefined;
  }

  #skipBroken(problem: string, skipTo: RegExp): void {
    this.#addBroken(invalid(problem, ''));
    this.#prose.drop();
    this.#afterComma = false;
    this.#skipTo = skipTo;
    this.#at++;
  }

  /** Returns whether `pattern` was found. */
  #skip(pattern: RegExp, final: boolean): boolean {
    const text = this.#text;
    const from = this.#at;
    pattern.lastIndex = from;
    const found = pattern.exec(text);
    this.#at = found?.index ?? (final ? text.length : Math.max(from, text.length - LOOKAHEAD));
    if (this.#aside !== undefined) this.#aside += text.slice(from, this.#at);
    if (this.#aside && this.#aside.length > this.limits.messageSize) this.#aside = undefined;
    if (!found) return false;
    this.#skipTo = undefined;
    if (pattern !== AFTER_REASONING) return true;
    this.#at += found[0].length;
    if (!this.#aside) this.#prose.drop(/^\s+/);
    this.#aside = undefined;
    return true;
  }

  #takeBackAside(): void {
    const aside = this.#aside!;
    this.#aside = this.#skipTo = undefined;
    this.#sayAndReread(aside);
  }

  // Objects

  #openObject(): true {
    const { lead } = this.#prose;
    if (lead.text.includes('data:')) this.#hasEvents = true;
    else if (marks.FIELD.test(lead.text)) this.#prose.say();
    this.#scanner = new Scanner(2 * this.limits.jsonDepth + 8, this.#inTag || !!this.#list);
    this.#start = this.#position;
    return true;
  }

  #scan(scanner: Scanner): void {
    const stop: Stop = scanner.scan(this.#text, this.#at);
    this.#at = scanner.at;
    if (scanner.text.length > this.limits.messageSize) {
      this.#abandon(overLimit(this.limits, 'messageSize', 'The message is too large'), true);
    } else if (stop === 'deep') this.#abandon(overLimit(this.limits, 'jsonDepth', 'The JSON is nested too deeply'));
    else if (typeof stop === 'object') this.#abandon(stop.broken);
    else if (stop !== 'more') {
      this.#scanner = undefined;
      if (stop === 'wrapper') this.#openWrapper(scanner.text);
      else if (scanner.key) this.#closeMessage(scanner);
      else this.#closeOther(scanner);
    }
  }

  /** Whether the list is one of messages depends on its first entry. */
  #openWrapper(opening: string): void {
    if (this.#prose.lead.list) this.#prose.say();
    this.#leaveList();
    this.#prose.hold(opening, { list: opening });
  }

  /** The object is no prose, so the marks before it were what they looked like. */
  #takeLead(): void {
    const { text, list, hasComment } = this.#prose.lead;
    this.#endPreview();
    this.#prose.drop();
    this.#afterComma = false;
    if (hasComment) this.#addIrregular(irregular('a comment'), this.#start - text.length + text.indexOf('/'));
    if (!list) return;
    this.#list = list === '[' ? 'array' : 'wrapper';
    if (list !== '[') this.#parse(this.#trail.source(this.#start - list.length, `${list}]}`), true);
  }

  #closeMessage({ text, surfaceId }: Scanner): void {
    const isRest = this.#list === 'rest';
    if (isRest) this.#list = undefined;
    this.#takeLead();
    this.#parse(this.#trail.source(this.#start, text), isRest, surfaceId);
  }

  /** The part of a wrapper that is not its list matters only if something is wrong with it. */
  #parse(source: Source, isWrapper: boolean, surfaceId?: string): void {
    try {
      const { value, repair } = parseLoosely(source.text);
      const isEmptyBatch = !batchOf(value).length;
      if (messageKeysOf(value)[0] || !(isWrapper || isEmptyBatch)) {
        this.#items.push({ type: 'message', value, repair, source });
      } else if (repair) this.#addIrregular(repair, source.offset);
    } catch (error) {
      this.#addBroken(toFault(error), source, surfaceId);
    }
  }

  /** Takes an object that has no message key. */
  #closeOther(scanner: Scanner): void {
    const { text, isAttempt } = scanner;
    const { lead, last } = this.#prose;
    const value = last === 'prose' || lead.fence || this.#inTag || this.#list ? undefined : tryJson(text);
    const isTaken = value && (this.claim?.(value, this.#trail.source(this.#start, text)) || !batchOf(value).length);
    if (isTaken) return this.#prose.drop();
    if (isAttempt) return this.#closeMessage(scanner);
    this.#prose.say(text);
    if (last !== 'message' || !own(value, 'component')) return;
    const fault = invalid('A component is no message: it belongs in the "components" of updateComponents.', '');
    this.#addIrregular(fault, this.#start);
  }

  /** The object will not close. It may have swallowed messages, so its text is read again. */
  #abandon(why: Fault | string, isTooLarge = false): void {
    const { text, surfaceId, isAttempt } = this.#scanner!;
    this.#scanner = undefined;
    if (!isAttempt) return this.#sayAndReread(text, isTooLarge);
    this.#takeLead();
    this.#list = undefined;
    const proper = text.replace(OVERRUN, '');
    const fault = typeof why === 'string' ? notJson(proper, proper === text ? why : UNCLOSED_OBJECT.broken) : why;
    this.#addBroken(fault, this.#trail.source(this.#start, text), surfaceId);
    this.#skipTo = this.#inTag ? AFTER_BROKEN_IN_TAG : AFTER_BROKEN;
    this.#unread(this.#toReread(text, isTooLarge));
  }

  #sayAndReread(text: string, isTooLarge = false): void {
    const again = this.#toReread(text, isTooLarge);
    this.#prose.say(text.slice(0, text.length - again.length));
    this.#unread(again);
  }

  #toReread(text: string, isTooLarge: boolean): string {
    const again = text.slice(1).slice(isTooLarge || this.#reread > MAX_REREAD ? -LOOKAHEAD : 0);
    this.#reread += again.length;
    return again;
  }

  #preview(): void {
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
    this.#previewed ??= scanner.surfaceId;
    this.#items.push({ type: 'preview', key: scanner.key, surfaceId: this.#previewed, components });
  }

  #endPreview(): void {
    if (this.#previewed !== undefined) this.#items.push({ type: 'preview-end', surfaceId: this.#previewed });
    this.#previewed = undefined;
  }

  #addProse(text: string): void {
    const last = this.#items.at(-1);
    if (last?.type === 'prose') last.text += text;
    else this.#items.push({ type: 'prose', text });
  }

  #addBroken(fault: Fault, source = this.#trail.source(this.#position, ''), surfaceId?: string): void {
    this.#items.push({ type: 'broken', fault, surfaceId, source });
  }

  #addIrregular(fault: Fault, offset = this.#position): void {
    this.#items.push({ type: 'irregular', fault, source: this.#trail.source(offset, '') });
  }

  /** How far the whole input has been read. */
  get #position(): number {
    return this.#offset + this.#at;
  }
}

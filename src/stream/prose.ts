/** Marks that belong to a message if one comes next, and are prose otherwise. */
interface Lead {
  text: string;
  /** The backticks or tildes of a code fence that they open. */
  fence?: string;
  /** What opens a list in them: `[`, or the start of an object that wraps one. */
  list?: string;
  hasComment?: boolean;
}

/** More marks than this lead up to no message. */
const LONGEST_LEAD = 8192;
const REST_OF_LINE = /^[^\S\n]*\n/;

/**
 * The text outside messages. It passes on all that is prose, at once and unchanged, and holds back only the marks that a
 * message would take with it. So a message on lines of its own leaves no trace, and one inside a line leaves that line.
 */
export class Prose {
  lead: Lead = { text: '' };
  /** What came last, apart from the lead. */
  last: 'nothing' | 'prose' | 'message' = 'nothing';
  /** Inside a span of inline code, where a tag is only being talked about. */
  inCode = false;
  /** The code fence that is open. */
  fence: { mark: string; holdsProse: boolean } | undefined;
  /** The prose so far ends at the start of a line. */
  #endsLine = true;
  /** The blank that the last message, or the reasoning, takes with it. */
  #blank: RegExp | undefined = /^\uFEFF/;

  constructor(readonly emit: (text: string) => void) {}

  /** Nothing but marks and messages stand on this line so far. */
  get isLineEmpty(): boolean {
    return this.#endsLine || this.last === 'message' || this.lead.text.includes('\n');
  }

  /** Passes on `text`, and with it the lead. */
  say(text = ''): void {
    const { lead } = this;
    const whole = this.#blank ? (lead.text + text).replace(this.#blank, '') : lead.text + text;
    if (lead.fence) this.fence ??= { mark: lead.fence, holdsProse: true };
    this.lead = { text: '' };
    if (!whole) return;
    this.#blank = undefined;
    this.last = 'prose';
    const lineStart = whole.lastIndexOf('\n') + 1;
    const line = whole.slice(lineStart);
    this.#endsLine = (this.#endsLine || lineStart > 0) && !line.trim();
    this.inCode = (this.inCode && !lineStart) !== (line.split('`').length % 2 === 0);
    this.emit(whole);
  }

  /** Passes on the lead, unless it is only the blanks and commas between messages. */
  sayUnlessIdle(): void {
    if (/[^\s,]/.test(this.lead.text)) this.say();
  }

  /** Adds a mark to the lead. */
  hold(mark: string, traits?: Omit<Lead, 'text'>): void {
    const { lead } = this;
    const isBlank = !traits && !mark.trim();
    if (isBlank && !lead.text && this.last === 'prose') return this.say(mark);
    Object.assign(lead, traits);
    lead.text += mark;
    if (lead.text.length <= LONGEST_LEAD) return;
    // Servers keep a stream alive with blank lines, of which there may be no end.
    if (isBlank && !lead.text.trim()) lead.text = '\n';
    else this.say();
  }

  /** Takes a code fence, such as `~~~json`. */
  readFence(text: string): void {
    // A fence that closes before any message has come was prose, and so is what stands before one that opens.
    if (this.lead.fence || (!this.fence && this.last !== 'message')) this.sayUnlessIdle();
    const { fence } = this;
    const mark = text.replace(/[^`~].*/, '');
    if (!fence || text !== mark || !mark.startsWith(fence.mark)) return this.hold(text, { fence: mark });
    this.fence = undefined;
    if (fence.holdsProse) this.say(text);
    else this.drop();
  }

  /** A message, or a tag around some, has come, and takes the lead with it. */
  drop(blank = this.#endsLine ? REST_OF_LINE : undefined): void {
    const { fence } = this.lead;
    if (fence) this.fence = { mark: fence, holdsProse: false };
    this.lead = { text: '' };
    this.last = 'message';
    this.#blank = blank;
  }
}

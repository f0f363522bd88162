const [SPACE, MINUS, POINT, ZERO] = [...' -.0'].map((sign) => sign.charCodeAt(0)) as [number, number, number, number];
const [MOVE, LINE, CLOSE] = [...'MLZ'].map((command) => command.charCodeAt(0)) as [number, number, number];

/** The most that one command takes, in bytes. */
const LONGEST = 32;

/**
 * Collects the straight lines that a d3 shape draws, as path data to a tenth of a pixel. It writes bytes: making a string
 * of each number, as d3 itself does, would be most of what a long line costs.
 */
export class PathText {
  #bytes = new Uint8Array(2 ** 15);
  #length = 0;
  readonly #decoder = new TextDecoder();

  moveTo(x: number, y: number): void {
    this.#command(MOVE, x, y);
  }

  lineTo(x: number, y: number): void {
    this.#command(LINE, x, y);
  }

  closePath(): void {
    this.#bytes[this.#length++] = CLOSE;
  }

  /** The text so far. It then starts anew. */
  take(): string {
    const text = this.#decoder.decode(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
    return text;
  }

  #command(command: number, x: number, y: number): void {
    if (this.#length + LONGEST > this.#bytes.length) {
      const larger = new Uint8Array(this.#bytes.length * 2);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#number(command, x);
    this.#number(SPACE, y);
  }

  #number(before: number, pixels: number): void {
    const bytes = this.#bytes;
    let at = this.#length;
    bytes[at++] = before;
    if (pixels < 0) bytes[at++] = MINUS;
    const tenths = (Math.abs(pixels) * 10 + 0.5) | 0;
    let unit = 10;
    while (unit * 10 <= tenths) unit *= 10;
    for (; unit >= 1; unit /= 10) {
      if (unit === 1) bytes[at++] = POINT;
      bytes[at++] = ZERO + (((tenths / unit) | 0) % 10);
    }
    this.#length = at;
  }
}

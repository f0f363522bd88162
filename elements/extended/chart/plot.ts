import { svg } from 'lit';

/** The box that a chart is drawn in, and its text. Sizes are in pixels. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly fontSize: number;
  readonly locale: string | undefined;
  widthOf(text: string): number;
}

export interface Entry {
  /** The number of its colour and shape. */
  readonly look: number;
  readonly label: string;
  readonly value?: string;
}

/** What shows while a point is chosen. The tooltip goes beside `x` and `y`. */
export interface Highlight {
  readonly x: number;
  readonly y: number;
  readonly marks: unknown;
  readonly title: string;
  readonly entries: readonly Entry[];
}

/** A chart as it is drawn in one frame. Its *stops* are what can be chosen: its points, or a pie's slices. */
export interface Plot {
  readonly marks: unknown;
  readonly legend: readonly Entry[];
  readonly stops: number;
  stopAt(x: number, y: number): number;
  highlight(stop: number): Highlight;
  /** The index of a stop's row, if it has one row. */
  rowOf(stop: number): number | undefined;
}

export const round = (pixels: number): number => Math.round(pixels * 10) / 10;

const COLOURS = 8;

/** The classes that colour a series. Beyond the colours there are, they come again paler and with a dashed line. */
export const classOf = (look: number): string => `series c${look % COLOURS} ${look < COLOURS ? '' : 'again'}`;

/** A circle, a square, a triangle and a diamond, each from its centre, so that colour is not all that tells series apart. */
const SHAPES = [
  'm-3.5 0a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0',
  'm-3-3h6v6h-6z',
  'm0-4.5 4 7.5h-8z',
  'm0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z',
];

export const shapeAt = (look: number, x: number, y: number): string =>
  `M${round(x)} ${round(y)}${SHAPES[look % SHAPES.length]}`;

export const shapes = (look: number, path: string) => svg`<path class="${classOf(look)} shape" d=${path} />`;

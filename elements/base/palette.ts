type Rgb = number[];

function luminance(rgb: Rgb): number {
  const [r = 0, g = 0, b = 0] = rgb.map((c) => (c > 10 ? ((c / 255 + 0.055) / 1.055) ** 2.4 : c / 3295));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** Moves a colour toward black (0) or white (255) until its luminance will do. */
function shade(rgb: Rgb, toward: number, enough: (luminance: number) => boolean): string {
  while (!enough(luminance(rgb))) rgb = rgb.map((c) => c + (toward - c) * 0.04);
  return `rgb(${rgb.map(Math.round).join()})`;
}

/**
 * The colours that go with an agent's `#rrggbb`: text on top of it, and a shade of it that reads as text, at 4.5:1 or
 * more, on the light and the dark backgrounds and their tints.
 */
export function palette(primary: string): { primary: string; on: string; accent: string } {
  const rgb = [1, 3, 5].map((at) => parseInt(primary.slice(at, at + 2), 16) || 0);
  return {
    primary,
    on: luminance(rgb) > 0.179 ? '#000' : '#fff',
    accent: `light-dark(${shade(rgb, 0, (y) => y < 0.13)},${shade(rgb, 255, (y) => y > 0.36)})`,
  };
}

import { expect } from 'chai';
import { iconNames } from '/dist/lib/src/catalog/basic/icon-type.js';
import { box, description, PICTURE, root, show, style } from './harness.js';

const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

describe('Icon', () => {
  it('draws a glyph for every name of the catalog', async () => {
    const icons = iconNames.map((name) => ({ id: name, component: 'Icon', name }));
    const ui = await show([root('Row', { children: iconNames }), ...icons]);
    const paths = ui.all('path').filter((path) => path.getBBox().width > 50);
    expect(paths).to.have.length(59);
    // Only `call` and `phone` are the same.
    expect(new Set(paths.map((path) => path.getAttribute('d'))).size).to.equal(58);
    expect(ui.words()).to.equal('');
  });

  it('draws a neutral glyph of the same size for another name', async () => {
    const ui = await show(root('Icon', { name: 'wbSunny' }));
    expect([box(ui.one('svg')).width, Math.round(ui.one('path').getBBox().width), ui.words()]).to.eql([24, 14, '']);
  });

  it('draws path data', async () => {
    const ui = await show(root('Icon', { name: { svgPath: 'M0 0h12v12H0z' } }));
    expect(box(ui.one('path')).width).to.be.closeTo(12, 0.1);
  });

  it('is decorative unless it has a label', async () => {
    const ui = await show(root('Icon', { name: 'star' }));
    expect(ui.one('svg').getAttribute('aria-hidden')).to.equal('true');
    await ui.update(root('Icon', { name: 'star', accessibility: { label: 'Starred' } }));
    expect(ui.all('[aria-label=Starred][role=img]:not([aria-hidden])')).to.have.length(1);
  });
});

describe('Image', () => {
  it('has its description as its name, and sends no referrer', async () => {
    const image = (await show(root('Image', { url: PICTURE, description: 'A lake' }))).one('img');
    expect([image.src, image.alt, image.referrerPolicy]).to.eql([PICTURE, 'A lake', 'no-referrer']);
  });

  it('applies each fit', async () => {
    const fits = { contain: 'contain', cover: 'cover', fill: 'fill', none: 'none', scaleDown: 'scale-down' };
    for (const [fit, value] of Object.entries(fits)) {
      expect(style((await show(root('Image', { url: PICTURE, fit }))).one('img')).objectFit).to.equal(value);
    }
  });

  it('reserves a larger box for each variant, and keeps it when the picture arrives', async () => {
    let width = 0;
    for (const variant of ['icon', 'avatar', 'smallFeature', 'mediumFeature', 'largeFeature', 'header']) {
      const ui = await show(root('Image', { url: { path: '/url' }, variant }), { width: 700 });
      const before = box(ui.one('[part=image]'));
      await ui.write('/url', PICTURE);
      await ui.one('img').decode();
      expect(box(ui.one('img')).height).to.be.closeTo(before.height, 0.1);
      expect(before.width).to.be.above(width);
      width = before.width;
    }
  });

  it('keeps its box and its name when the picture fails, and tries the next URL', async () => {
    const ui = await show(root('Image', { url: { path: '/url' }, description: 'A lake' }), { data: { url: PICTURE } });
    const { height } = box(ui.one('img'));
    await ui.write('/url', 'data:image/png;base64,AAAA');
    while (ui.one('img')) await new Promise(requestAnimationFrame);
    expect(box(ui.one('svg[aria-label="A lake"]')).height).to.be.closeTo(height, 0.1);
    await ui.write('/url', PICTURE);
    expect(ui.one('img').src).to.equal(PICTURE);
  });
});

describe('Video and AudioPlayer', () => {
  it('offers a video that loads nothing before it is played', async () => {
    const ui = await show(root('Video', { url: '/clip.mp4', posterUrl: PICTURE }), { v1: true });
    const video = ui.one('video');
    expect([video.src, video.controls, video.preload]).to.eql([`${location.origin}/clip.mp4`, true, 'none']);
    expect(ui.one('img').referrerPolicy).to.equal('no-referrer');
    // Only muted media may start without a real gesture.
    video.muted = true;
    const playing = once(video, 'play');
    ui.one('img').click();
    await playing;
    await ui.one('a2h-video').updateComplete;
    expect(ui.all('img')).to.have.length(0);
  });

  it('names the audio by its description, and says when it cannot be played', async () => {
    const ui = await show(root('AudioPlayer', { url: '/episode.mp3', description: 'Episode 1' }));
    const audio = ui.one('audio');
    expect([ui.words(), audio.getAttribute('aria-label'), audio.controls]).to.eql(['Episode 1', 'Episode 1', true]);
    audio.dispatchEvent(new Event('error'));
    await ui.one('a2h-audio-player').updateComplete;
    expect(description(audio)).to.equal('This could not be played.');
  });
});

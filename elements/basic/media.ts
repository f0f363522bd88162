import { css, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { BasicProps } from '../../src/catalog/basic/components.js';
import { A2uiElement } from '../base/element.js';
import { controlStyles, notes } from '../base/notes.js';

/**
 * What the two players share. A media element has no `referrerpolicy`, so it fetches nothing until the person presses
 * play.
 */
class MediaElement<Props extends { url: string }> extends A2uiElement<Props> {
  static override labelsItself = true;

  #failedUrl?: string;
  protected startedUrl?: string;

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    // Media events do not bubble.
    for (const type of ['play', 'pause', 'emptied', 'error']) root.addEventListener(type, (e) => this.#follow(e), true);
    return root;
  }

  protected get notes() {
    const { accessibility, strings } = this.binding;
    const failures = this.#failedUrl === this.props.url ? [{ message: '', severity: 'error' } as const] : [];
    return notes(accessibility.description, failures, strings.mediaFailed);
  }

  #follow({ type, target }: Event): void {
    if (!(target instanceof HTMLMediaElement)) return;
    this.binding.keepAlive(type === 'play');
    if (type === 'play') this.startedUrl = this.props.url;
    if (type === 'error') this.#failedUrl = this.props.url;
    this.requestUpdate();
  }
}

const videoStyles = css`
  .frame {
    position: relative;
    border-radius: var(--a2ui-radius);
    background: #000;
  }
  video,
  img {
    display: block;
    width: 100%;
    aspect-ratio: 16/9;
    border-radius: inherit;
  }
  img {
    object-fit: cover;
  }
  .poster,
  svg {
    position: absolute;
    inset: 0;
    margin: auto;
    border-radius: inherit;
    cursor: pointer;
  }
  video:focus-visible + .poster {
    display: none;
  }
  svg {
    width: 3.5em;
    border-radius: 50%;
    background: #000a;
    fill: #fff;
  }
`;

/** A native video player. Its poster is an image over it, because the `poster` attribute would send a referrer. */
export class VideoElement extends MediaElement<BasicProps<'Video'>> {
  static override tag = 'a2h-video';
  static override parts = 'video, error';
  static override styles = [controlStyles, videoStyles];

  override render() {
    const { url, posterUrl } = this.props;
    const { accessibility, strings } = this.binding;
    const { ids, content } = this.notes;
    const poster =
      posterUrl && this.startedUrl !== url
        ? html`<div class="poster" aria-hidden="true" @click=${this.#play}>
            <img alt="" referrerpolicy="no-referrer" src=${posterUrl} />
            <svg viewBox="0 0 24 24"><path d="M9.5 7.5v9l7-4.5z" /></svg>
          </div>`
        : nothing;
    return html`<div part="video" class="frame">
        <video
          controls
          playsinline
          preload="none"
          src=${url || nothing}
          aria-label=${accessibility.label || strings.video}
          aria-describedby=${ids}
        ></video>
        ${keyed(posterUrl, poster)}
      </div>
      ${content}`;
  }

  #play(): void {
    // A source that fails also fires the error event, which shows the message.
    this.renderRoot
      .querySelector('video')!
      .play()
      .catch(() => {});
  }
}

const audioStyles = css`
  audio {
    display: block;
    width: 100%;
    min-width: min(15em, 50vw);
  }
  [part='label'] {
    margin-block-end: 0.25em;
    color: var(--a2ui-muted);
    font-size: 0.875em;
  }
`;

/** A native audio player under its description. */
export class AudioPlayerElement extends MediaElement<BasicProps<'AudioPlayer'>> {
  static override tag = 'a2h-audio-player';
  static override partName = 'audio-player';
  static override parts = 'label, audio, error';
  static override styles = [controlStyles, audioStyles];

  override render() {
    const { url, description } = this.props;
    const { accessibility, strings } = this.binding;
    const { ids, content } = this.notes;
    return html`${description ? html`<div part="label">${description}</div>` : nothing}
      <audio
        part="audio"
        controls
        preload="none"
        src=${url || nothing}
        aria-label=${accessibility.label || description || strings.audio}
        aria-describedby=${ids}
      ></audio>
      ${content}`;
  }
}

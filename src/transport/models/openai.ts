import type { Catalog } from '../../catalog/catalog.js';
import { systemPrompt } from '../../prompt/system-prompt.js';
import type { TransportFactory } from '../transport.js';
import { modelTransport } from './model.js';

/** `src` is the base URL, as OpenAI's own clients take it. The whole endpoint is as good. */
function endpointOf(src: string): string {
  const url = new URL(src);
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '')}/chat/completions`;
  return url.href;
}

/** A model behind OpenAI's Chat Completions API, which most model servers and proxies speak. */
export const openAi: TransportFactory = (link) => {
  let described: { catalogs: readonly Catalog[]; prompt: string } | undefined;

  return modelTransport(link, endpointOf(link.url), ({ history, words }) => {
    const { catalogs, model, options } = link;
    if (described?.catalogs !== catalogs) described = { catalogs, prompt: systemPrompt(catalogs) };
    // Many chat templates take one system message and no more.
    const system = [described.prompt, options.instructions].filter(Boolean).join('\n\n');
    return {
      ...(model && { model }),
      stream: true,
      messages: [
        { role: 'system', content: system },
        ...history.flatMap(({ user, assistant }) => [
          { role: 'user', content: user },
          { role: 'assistant', content: assistant },
        ]),
        { role: 'user', content: words },
      ],
    };
  });
};

import type { WireFault } from '../../shared/failure.js';
import { type JsonObject, own, textOf } from '../../shared/json.js';
import { ModelAnswer } from '../../stream/models/index.js';
import { Reader } from '../../stream/reader.js';
import { post, readBody, request } from '../request.js';
import { uuid, wordsOf } from '../shapes.js';
import type { Link, Transport, TurnLink } from '../transport.js';
import { type Exchange, HISTORY_SIZE, latest, restored, transcribe } from './history.js';

/** One request to a model. */
export interface Question {
  readonly conversationId: string;
  readonly history: readonly Exchange[];
  readonly turnId: string;
  readonly words: string;
  readonly isRetry: boolean;
}

/** How servers say that a request has more tokens than the model takes. */
const TOO_LONG = /context.{0,20}(?:length|size|window)|too (?:long|large)|too many tokens|token count/i;

const isTooLong = ({ status, message }: WireFault): boolean =>
  status === 413 || ((status === 400 || status === 422) && TOO_LONG.test(message));

/** A model sees only its messages, so the data models that it has asked for go into them. */
function dataModelsIn(metadata: JsonObject): string {
  const models = metadata.a2uiClientDataModel ?? metadata.a2uiRendererDataModel;
  return models ? `\n${JSON.stringify({ dataModel: models })}` : '';
}

/** A model at `url`, with the conversation kept in the page. `bodyOf` makes the body of each request. */
export function modelTransport(link: Link, url: string, bodyOf: (question: Question) => JsonObject): Transport {
  const conversationId = textOf(own(link.saved, 'conversationId')) || (link.options.conversationId ?? uuid());
  let history = restored(own(link.saved, 'history'));
  let lastTurnId = history.at(-1)?.turnId;

  /**
   * A request that is too long is turned away unread, so it can go again with less. The history is cut for good only if
   * that helps, since it may be the question that is too long.
   */
  async function ask(question: Question, turn: TurnLink): Promise<Response> {
    const body = { ...link.options.body, ...bodyOf(question) };
    try {
      const response = await request(turn, url, post(body, { Accept: 'text/event-stream, application/json' }));
      history = question.history;
      return response;
    } catch (error) {
      if (!isTooLong(error as WireFault) || !question.history.length) throw error;
      return ask({ ...question, history: question.history.slice(Math.ceil(question.history.length / 2)) }, turn);
    }
  }

  async function read(response: Response, exchange: Exchange, turn: TurnLink): Promise<void> {
    const { limits, signal, heard } = turn;
    const reader = new Reader({
      limits,
      signal,
      heard,
      ModelAnswer,
      take(items) {
        transcribe(exchange, items);
        return turn.take(items);
      },
      report(fault) {
        throw fault;
      },
    });
    await readBody(url, response, () => reader.read(response));
  }

  return {
    serial: true,
    async send(said, turn) {
      const turnId = turn.turnId ?? uuid();
      const isRetry = turnId === lastTurnId;
      lastTurnId = turnId;
      // The person will say again what got no answer, and many models refuse two user messages in a row.
      history = history.filter((exchange) => exchange.turnId !== turnId && exchange.assistant.trim());
      history = latest(history, link.options.historySize ?? HISTORY_SIZE);
      const words = wordsOf(said) + dataModelsIn(said.metadata);
      const response = await ask({ conversationId, history, turnId, words, isRetry }, turn);
      const exchange = { turnId, user: wordsOf({ ...said, messages: turn.messagesToKeep }), assistant: '' };
      history = [...history, exchange];
      await read(response, exchange, turn);
    },
    save: (scrub) => ({
      conversationId,
      history: history.map(({ turnId, user, assistant }) => ({ turnId, ...scrub({ user, assistant }) })),
    }),
  };
}

/**
 * A scripted answer, as each maker's API would send it. `test/stream/models.test.js` has the makers' own clients read
 * these first.
 *
 * An answer is `{text, reasoning, call: {name, args}, end}`, all optional. `end` is `stop`, `length`, `refusal`, `error`
 * (inside the stream) or `cut` (the stream just ends). Each format has `stream(answer)`, which yields the text of its
 * server-sent events, and `whole(answer)`, the body that is sent without streaming.
 */

export const OVERLOADED = 'The model is overloaded.';
export const REFUSAL = 'I cannot help with that.';

const pieces = (text = '') => (Array.isArray(text) ? text : (text.match(/[^]{1,7}/gu) ?? []));
const joined = (text) => pieces(text).join('');
const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const named = (value) => `event: ${value.type}\n${data(value)}`;

const chatHead = { id: 'chatcmpl-1', created: 1, model: 'scripted' };
const chatUsage = { prompt_tokens: 9, completion_tokens: 9, total_tokens: 18 };
const chatCall = ({ name, args }) => ({
  id: 'call_1',
  type: 'function',
  function: { name, arguments: JSON.stringify(args) },
});
const chatReason = ({ end, call }) => (end === 'length' ? 'length' : call ? 'tool_calls' : 'stop');

export const chatCompletions = {
  *stream(answer) {
    const { text, reasoning, call, end } = answer;
    const head = { ...chatHead, object: 'chat.completion.chunk' };
    const chunk = (delta, finish_reason = null) => data({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    yield chunk({ role: 'assistant', content: '', refusal: null });
    for (const piece of pieces(reasoning)) yield chunk({ reasoning_content: piece });
    for (const content of pieces(text)) yield chunk({ content });
    if (call) yield chunk({ tool_calls: [{ index: 0, ...chatCall(call) }] });
    if (end === 'refusal') for (const refusal of pieces(REFUSAL)) yield chunk({ refusal });
    if (end === 'error') yield data({ error: { message: OVERLOADED, type: 'server_error', code: null } });
    if (end === 'error' || end === 'cut') return;
    yield chunk({}, chatReason(answer));
    yield data({ ...head, choices: [], usage: chatUsage });
    yield 'data: [DONE]\n\n';
  },
  whole(answer) {
    const { text, reasoning, call, end } = answer;
    const message = {
      role: 'assistant',
      content: joined(text) || null,
      reasoning_content: reasoning,
      refusal: end === 'refusal' ? REFUSAL : null,
      tool_calls: call && [chatCall(call)],
    };
    const choices = [{ index: 0, message, finish_reason: chatReason(answer) }];
    return { ...chatHead, object: 'chat.completion', choices, usage: chatUsage };
  },
};

export const responses = {
  *stream(answer) {
    let count = 0;
    const event = (type, fields) => named({ type, sequence_number: count++, ...fields });
    const response = responses.whole(answer);
    yield event('response.created', { response: { ...response, status: 'in_progress', output: [] } });
    for (const [output_index, item] of response.output.entries()) {
      const place = { item_id: item.id, output_index };
      const empty = { reasoning: { summary: [] }, message: { content: [] }, function_call: { arguments: '' } };
      yield event('response.output_item.added', { output_index, item: { ...item, ...empty[item.type] } });
      for (const part of item.summary ?? []) {
        const at = { ...place, summary_index: 0 };
        yield event('response.reasoning_summary_part.added', { ...at, part: { ...part, text: '' } });
        for (const delta of pieces(part.text)) yield event('response.reasoning_summary_text.delta', { ...at, delta });
      }
      for (const [content_index, part] of (item.content ?? []).entries()) {
        const at = { ...place, content_index };
        const key = part.type === 'refusal' ? 'refusal' : 'text';
        yield event('response.content_part.added', { ...at, part: { ...part, [key]: '' } });
        for (const delta of pieces(key === 'text' ? answer.text : REFUSAL)) {
          yield event(`response.${part.type}.delta`, { ...at, delta });
        }
        yield event(`response.${part.type}.done`, { ...at, [key]: part[key] });
      }
      yield event('response.output_item.done', { output_index, item });
    }
    if (answer.end !== 'cut') yield event(`response.${response.status}`, { response });
  },
  whole({ text, reasoning, call, end }) {
    const content = [
      text && { type: 'output_text', text: joined(text), annotations: [] },
      end === 'refusal' && { type: 'refusal', refusal: REFUSAL },
    ].filter(Boolean);
    const output = [
      reasoning && { id: 'rs_1', type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }] },
      content.length && { id: 'msg_1', type: 'message', role: 'assistant', status: 'completed', content },
      call && { id: 'fc_1', type: 'function_call', call_id: 'call_1', ...chatCall(call).function },
    ].filter(Boolean);
    return {
      id: 'resp_1',
      object: 'response',
      model: 'scripted',
      status: { length: 'incomplete', error: 'failed' }[end] ?? 'completed',
      error: end === 'error' ? { code: 'server_error', message: OVERLOADED } : null,
      incomplete_details: end === 'length' ? { reason: 'max_output_tokens' } : null,
      output,
    };
  },
};

export const anthropic = {
  *stream(answer) {
    const message = anthropic.whole(answer);
    yield named({ type: 'message_start', message: { ...message, content: [], stop_reason: null } });
    yield named({ type: 'ping' });
    for (const [index, block] of message.content.entries()) {
      const { type } = block;
      const empty = type === 'tool_use' ? { input: {} } : { [type]: '' };
      yield named({ type: 'content_block_start', index, content_block: { ...block, ...empty } });
      const deltas =
        type === 'tool_use'
          ? [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
          : pieces(type === 'text' ? answer.text : block.thinking).map((it) => ({ type: `${type}_delta`, [type]: it }));
      for (const delta of deltas) yield named({ type: 'content_block_delta', index, delta });
      yield named({ type: 'content_block_stop', index });
    }
    if (answer.end === 'error')
      yield named({ type: 'error', error: { type: 'overloaded_error', message: OVERLOADED } });
    if (answer.end === 'error' || answer.end === 'cut') return;
    const { stop_reason, stop_details, usage } = message;
    yield named({ type: 'message_delta', delta: { stop_reason, stop_details, stop_sequence: null }, usage });
    yield named({ type: 'message_stop' });
  },
  whole: ({ text, reasoning, call, end }) => ({
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [
      reasoning && { type: 'thinking', thinking: reasoning, signature: '' },
      text && { type: 'text', text: joined(text) },
      call && { type: 'tool_use', id: 'toolu_1', name: call.name, input: call.args },
    ].filter(Boolean),
    stop_reason: { length: 'max_tokens', refusal: 'refusal' }[end] ?? (call ? 'tool_use' : 'end_turn'),
    stop_details: end === 'refusal' ? { type: 'refusal', category: null, explanation: REFUSAL } : null,
    usage: { input_tokens: 9, output_tokens: 9 },
  }),
};

const geminiBody = (parts, finishReason) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason, index: 0 }],
  usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 9, totalTokenCount: 18 },
  modelVersion: 'scripted',
});
const geminiReason = ({ end }) => ({ length: 'MAX_TOKENS', refusal: 'SAFETY' })[end] ?? 'STOP';
const geminiParts = ({ text, reasoning, call }, split) => [
  ...split(reasoning).map((thought) => ({ text: thought, thought: true })),
  ...split(text).map((piece) => ({ text: piece })),
  ...(call ? [{ functionCall: call }] : []),
];

export const gemini = {
  *stream(answer) {
    const { end } = answer;
    const parts = geminiParts(answer, pieces);
    const last = end === 'error' || end === 'cut' ? undefined : parts.splice(-1);
    for (const part of parts) yield data(geminiBody([part]));
    if (last) yield data(geminiBody(last, geminiReason(answer)));
    // An error comes as bare JSON, not as an event.
    if (end === 'error')
      yield JSON.stringify({ error: { code: 503, message: OVERLOADED, status: 'UNAVAILABLE' } }, null, 2);
  },
  whole: (answer) =>
    geminiBody(
      geminiParts(answer, (text) => (text ? [joined(text)] : [])),
      geminiReason(answer),
    ),
};

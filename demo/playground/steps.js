const STRING_OR_BRACKET = /"(?:[^"\\\n]|\\.)*"|[[\]{}]/g;

/** A list of messages in plain JSON is a step each. Anything else is one step, and the host makes of it what it can. */
function split(text) {
  try {
    const value = JSON.parse(text);
    const list = value.messages ?? value;
    return Array.isArray(list) ? list : [text];
  } catch {
    return [text];
  }
}

/** Cuts text into inputs for `receive`, one for each outermost JSON value. The prose between them is left out. */
export function toSteps(text) {
  const steps = [];
  let depth = 0;
  let start;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if ('[{'.includes(token)) {
      if (depth++ === 0) start = index;
    } else if (']}'.includes(token) && depth > 0 && --depth === 0) {
      const value = text.slice(start, index + 1);
      if (value.includes('{')) steps.push(...split(value));
    }
  }
  return depth ? [...steps, text.slice(start)] : steps;
}

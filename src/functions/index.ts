/** All that compiles or runs a call. It is one chunk, which a page loads with the first message that has a call. */
export { answerCall } from './agent-call.js';
export { formatDate, splitIso } from './basic/date.js';
export { inlineFormatString } from './basic/format-string.js';
export { matches } from './basic/regex.js';
export { compileChecks } from './checks.js';
export { compileCall } from './compile.js';
export { checkFormat } from './formats.js';
export { Invoker } from './invoker.js';
export { Questions } from './questions.js';

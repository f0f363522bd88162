export const modelOutput = {
  title: 'Raw model output',
  about: 'Prose, a fence and two slips, which are repaired and reported.',
  source: `Here is the reminder you asked for.

\`\`\`json
{"version": "v0.9.1", "createSurface": {"surfaceId": "reminder", "catalogId": "basic"}}
{"version": "v0.9.1", "updateComponents": {"surfaceId": "reminder", "components": [
  {"id": "root", "component": "Card", "child": "line"},
  {"id": "line", "component": "Row", "children": ["bell", "words"], "align": "middle"},
  {"id": "bell", "component": "Icon", "name": "notifications"},
  {"id": "words", "component": "Text", "text": "Water the tomatoes at six."},
]}}
\`\`\`

Shall I add another?`,
};

export const isLoopback = (origin) => /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(origin);

/** Lets pages on other ports of this machine, such as a framework's dev server, call the agent. */
export function cors(request, response, next) {
  const { origin = '', 'access-control-request-headers': wanted = '' } = request.headers;
  response.vary('Origin');
  if (isLoopback(origin)) {
    response.set({
      'Access-Control-Allow-Origin': origin,
      'Access-Control-Allow-Headers': wanted,
      'Access-Control-Allow-Methods': 'GET, POST, DELETE',
      'Access-Control-Expose-Headers': 'Mcp-Session-Id',
    });
  }
  if (request.method === 'OPTIONS') response.status(204).end();
  else next();
}

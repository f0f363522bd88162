import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves `app` on loopback, at `port` or the next free one. Port 0 takes any. */
export async function listen(app, port = 0) {
  const server = createServer(app);
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return listen(app, port + 1);
    throw error;
  }
  // The server's own list of connections leaves out those that became WebSockets.
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  return {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    /** Stops at once, cutting whatever is open. */
    close() {
      for (const socket of sockets) socket.destroy();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

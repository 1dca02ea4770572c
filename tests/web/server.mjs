// Serves a folder on localhost, as a static host does, and fails when it is told to.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript',
                '.json': 'application/json', '.svg': 'image/svg+xml', '.wasm': 'application/wasm' };

export class Server {
  isDown = false;
  cutOff = new Set(); // Paths that get no answer.
  held = new Map(); // Paths that stop half way, until their promise is kept.
  headers = {};
  served = []; // The files that were sent.
  #http = createServer((request, response) => this.#answer(request, response));

  static async open(folder) {
    const server = Object.assign(new Server(), { folder });
    await once(server.#http.listen(0, '127.0.0.1'), 'listening');
    server.address = `http://127.0.0.1:${server.#http.address().port}/`;
    return server;
  }

  async #answer(request, response) {
    const { pathname } = new URL(request.url, this.address);
    if (this.isDown || this.cutOff.has(pathname)) {
      request.socket.destroy();
      return;
    }
    const path = join(this.folder, pathname.replace(/\/$/, '/index.html'));
    const body = await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404,
                       { 'Content-Type': TYPES[extname(path)] ?? 'text/plain', ...this.headers });
    if (body) {
      this.served.push(path);
      response.write(body.subarray(0, body.length >> 1));
      await this.held.get(pathname);
    }
    response.end(body?.subarray(body.length >> 1));
  }

  // What has been sent, had each file been compressed with gzip.
  compressedBytes() {
    return this.served.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  }

  close() {
    this.#http.close();
    this.#http.closeAllConnections();
  }
}

// Works headless Firefox through WebDriver BiDi, with the same calls as chromium.mjs.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PATIENCE_MS, until } from './waiting.mjs';

const KEYS = { Enter: '\uE006', Escape: '\uE00C', Tab: '\uE004', Space: ' ', ArrowLeft: '\uE012',
               ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015', F5: '\uE035', F7: '\uE037', F9: '\uE039',
               F11: '\uE03B', ControlLeft: '\uE009' };
const PREFERENCES = {
  'network.dns.disabled': true, 'network.proxy.type': 0, 'network.trr.mode': 5,
  'media.volume_scale': '0', 'dom.w3c_touch_events.enabled': 1,
  // Mesa's llvmpipe draws, under a name for which the engine does not choose its CPU renderer.
  'webgl.force-enabled': true, 'webgl.renderer-string-override': 'Test',
  'webgl.override-unmasked-renderer': 'Test',
  'browser.download.folderList': 2, 'browser.download.alwaysOpenPanel': false,
};
const COARSE_POINTER = 1;
const PHONE = { 'ui.primaryPointerCapabilities': COARSE_POINTER, 'ui.allPointerCapabilities': COARSE_POINTER };

export class Browser {
  #messages = new EventEmitter();
  #lastId = 0;
  #process;
  #socket;

  static async open(profile, downloads, isPhone) {
    const lines = Object.entries({ ...PREFERENCES, ...(isPhone && PHONE), 'browser.download.dir': downloads })
      .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    await writeFile(join(profile, 'user.js'), lines.join(''));
    const browser = new Browser();
    browser.#process = spawn(process.env.FIREFOX ?? 'firefox-esr',
                             ['--headless', '--profile', profile, '--remote-debugging-port', '0'],
                             { stdio: 'ignore', env: { ...process.env, HOME: profile } });
    const { ws_port: port } = await until('Firefox', () =>
      readFile(join(profile, 'WebDriverBiDiServer.json')).then(JSON.parse).catch(() => null));
    await browser.#connect(port);
    return browser;
  }

  async #connect(port) {
    const WebSocket = createRequire(import.meta.url)('ws');
    this.#socket = new WebSocket(`ws://127.0.0.1:${port}/session`).on('message', (json) => {
      const message = JSON.parse(json);
      this.#messages.emit(`${message.id ?? message.params.source?.context}`, message);
    });
    await once(this.#socket, 'open');
    await this.send('session.new', { capabilities: {} });
    await this.send('session.subscribe', { events: ['log.entryAdded'] });
  }

  async send(method, params) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, method, params }));
    const [reply] = await once(this.#messages, `${id}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.error) {
      throw new Error(`${method}: ${reply.message}`);
    }
    return reply.result;
  }

  async visit({ url, before = '', width, height, density = 1 }, Kind = Page) {
    const { context } = await this.send('browsingContext.create', { type: 'tab' });
    const page = new Kind((method, params) => this.send(method, { context, ...params }), context);
    this.#messages.on(context, ({ params: { method, level, text } }) => {
      if (method === 'log' || level === 'error') {
        (method === 'log' ? page.printed : page.errors).push(text);
      }
    });
    await page.resize(width, height, density);
    await this.send('script.addPreloadScript', { functionDeclaration: `() => {${before}}`, contexts: [context] });
    await page.send('browsingContext.navigate', { url, wait: 'interactive' });
    return page;
  }

  async close() {
    this.#socket.terminate();
    this.#process.kill();
    await once(this.#process, 'exit');
  }
}

export class Page {
  printed = [];
  errors = [];
  #target;
  #fingers = new Set();

  constructor(send, context) {
    this.send = send;
    this.#target = { context };
  }

  async #evaluate(expression) {
    const { result, exceptionDetails } =
      await this.send('script.evaluate', { expression, target: this.#target, awaitPromise: true });
    if (exceptionDetails) {
      throw new Error(exceptionDetails.text);
    }
    return result;
  }

  async call(code, ...values) {
    const { value } = await this.#evaluate(
      `(async () => JSON.stringify(await (${code})(...${JSON.stringify(values)})))()`);
    return value && JSON.parse(value);
  }

  resize(width, height, devicePixelRatio = 1) {
    return this.send('browsingContext.setViewport', { viewport: { width, height }, devicePixelRatio });
  }

  #perform(...actions) {
    return this.send('input.performActions', { actions });
  }

  key(code, down) {
    const value = KEYS[code] ?? code.slice('Key'.length).toLowerCase();
    return this.#perform({ type: 'key', id: 'keys', actions: [{ type: down ? 'keyDown' : 'keyUp', value }] });
  }

  mouse(type, x, y) {
    const move = { type: 'pointerMove', x: Math.round(x), y: Math.round(y) };
    const actions = { mouseMoved: [move], mousePressed: [move, { type: 'pointerDown', button: 0 }],
                      mouseReleased: [{ type: 'pointerUp', button: 0 }] }[type];
    return this.#perform({ type: 'pointer', id: 'mouse', actions });
  }

  finger(number, place) {
    const actions = place ? [{ type: 'pointerMove', x: Math.round(place[0]), y: Math.round(place[1]) }] : [];
    if (!place) {
      this.#fingers.delete(number);
      actions.push({ type: 'pointerUp', button: 0 });
    } else if (!this.#fingers.has(number)) {
      this.#fingers.add(number);
      actions.push({ type: 'pointerDown', button: 0 });
    }
    return this.#perform({ type: 'pointer', id: `finger${number}`, parameters: { pointerType: 'touch' }, actions });
  }

  async setFiles(id, files) {
    const { sharedId } = await this.#evaluate(`document.getElementById('${id}')`);
    await this.send('input.setFiles', { element: { sharedId }, files });
  }

  toFront() {
    return this.send('browsingContext.activate');
  }

  loadAgain() {
    return this.send('browsingContext.reload', { wait: 'interactive' });
  }

  async screenshot() {
    return Buffer.from((await this.send('browsingContext.captureScreenshot')).data, 'base64');
  }
}

// Works headless Chromium through the DevTools protocol.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { PATIENCE_MS } from './waiting.mjs';

const KEY_CODES = { Enter: 13, Escape: 27, Tab: 9, Space: 32, ArrowLeft: 37, ArrowUp: 38,
                    ArrowRight: 39, ArrowDown: 40, F5: 116, F7: 118, F9: 120, F11: 122, ControlLeft: 17 };
const FLAGS = [
  '--headless', '--remote-debugging-pipe', '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
  '--mute-audio', '--no-first-run', '--disable-quic', '--disable-background-networking',
  '--disable-component-update', '--disable-sync', '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

export class Browser {
  #messages = new EventEmitter();
  #lastId = 0;
  #isPhone;

  static async open(profile, downloads, isPhone) {
    const browser = new Browser();
    browser.#isPhone = isPhone;
    browser.process = spawn(process.env.CHROMIUM ?? 'chromium',
                            [...FLAGS, `--user-data-dir=${profile}`, 'about:blank'],
                            { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    browser.#listen();
    await browser.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
    return browser;
  }

  #listen() {
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages.map((json) => JSON.parse(json))) {
        this.#messages.emit(`${message.id ?? message.sessionId + message.method}`, message);
      }
    });
  }

  async send(method, params, sessionId) {
    const id = ++this.#lastId;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [reply] = await once(this.#messages, `${id}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.error) {
      throw new Error(`${method}: ${reply.error.message}`);
    }
    return reply.result;
  }

  async visit({ url, before = '', width, height, density = 1 }, Kind = Page) {
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank' });
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    const page = new Kind((method, params) => this.send(method, params, sessionId));
    this.#messages.on(`${sessionId}Runtime.consoleAPICalled`, ({ params }) => {
      (params.type === 'log' ? page.printed : page.errors).push(params.args[0].value);
    });
    this.#messages.on(`${sessionId}Runtime.exceptionThrown`, ({ params }) => {
      page.errors.push(params.exceptionDetails.exception?.description);
    });
    await page.send('Page.enable');
    await page.send('Runtime.enable');
    await page.resize(width, height, density);
    await page.send('Page.addScriptToEvaluateOnNewDocument', { source: before });
    await page.send('Emulation.setTouchEmulationEnabled', { enabled: this.#isPhone, maxTouchPoints: 5 });
    await page.send('Page.navigate', { url });
    return page;
  }

  async close() {
    this.process.kill();
    await once(this.process, 'exit');
  }
}

export class Page {
  printed = [];
  errors = [];
  #fingers = new Map();

  constructor(send) {
    this.send = send;
  }

  // Calls `code` inside the page. Its arguments and result travel as JSON.
  async call(code, ...values) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', {
      expression: `(${code})(...${JSON.stringify(values)})`, awaitPromise: true, returnByValue: true,
    });
    if (exceptionDetails) {
      throw new Error(exceptionDetails.exception.description);
    }
    return result.value;
  }

  resize(width, height, deviceScaleFactor = 1) {
    return this.send('Emulation.setDeviceMetricsOverride',
                     { width, height, deviceScaleFactor, mobile: false });
  }

  // `code` names a place on the keyboard, such as "KeyW".
  key(code, down) {
    const letter = /^Key(.)$/.exec(code)?.[1];
    return this.send('Input.dispatchKeyEvent', {
      type: down ? 'keyDown' : 'keyUp',
      code,
      key: letter?.toLowerCase() ?? (code === 'Space' ? ' ' : code),
      text: down ? letter?.toLowerCase() : undefined,
      windowsVirtualKeyCode: letter?.charCodeAt(0) ?? KEY_CODES[code],
    });
  }

  mouse(type, x, y) {
    const button = type === 'mouseMoved' ? 'none' : 'left';
    return this.send('Input.dispatchMouseEvent', { type, x, y, button, clickCount: 1 });
  }

  // Puts a finger down at [x, y] or moves it there. With no place, lifts it.
  finger(id, place) {
    const [x, y] = place ?? this.#fingers.get(id);
    const type = this.#fingers.has(id) ? 'touchMove' : 'touchStart';
    if (!place) {
      this.#fingers.delete(id);
      return this.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [{ id, x, y }] });
    }
    this.#fingers.set(id, place);
    const touchPoints = [...this.#fingers].map(([each, at]) => ({ id: each, x: at[0], y: at[1] }));
    return this.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  async setFiles(id, files) {
    const { result } = await this.send('Runtime.evaluate', { expression: `document.getElementById('${id}')` });
    await this.send('DOM.setFileInputFiles', { objectId: result.objectId, files });
  }

  toFront() {
    return this.send('Page.bringToFront');
  }

  loadAgain() {
    return this.send('Page.reload');
  }

  // A PNG of what the player sees.
  async screenshot() {
    return Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
  }
}

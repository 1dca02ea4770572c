// A fresh browser for each test, and tabs in it that run the program and follow its --trace.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'node:test';
import { Browser, IS_FIREFOX, Page, until } from './browser.mjs';

const { SITE, NATIVE, SCRATCH, PICTURES } = process.env;
export const FOOTER_HEIGHT = 40;
export const TRACE = '/tmp/trace';
export const KEPT = '/kept/quoin';
export const FILES = `${KEPT}/files`;
export const SETTINGS = `${KEPT}/settings/quoin`;

// Adds a trace to whatever command line the page makes of its address.
export const WITH_TRACE =
  `addEventListener('DOMContentLoaded', () => window.Module?.arguments.push('--trace', '${TRACE}'));`;

// SDL shrinks the canvas to nothing when it closes, which would wipe the last frame.
const KEEP_LAST_FRAME = `for (const side of ['width', 'height']) {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
  Object.defineProperty(HTMLCanvasElement.prototype, side,
                        { get, set(pixels) { if (pixels > 0) set.call(this, pixels); } });
}`;

export let browser;
let tabs;
let isPhone = false;

// Makes the browser a phone's for all tests of the calling file.
export function usePhones() {
  isPhone = true;
}

// Each test has a browser of its own, or it would be offered the unsaved work of the one before.
beforeEach(async () => {
  browser = await Browser.open(SITE, SCRATCH, isPhone);
  tabs = [];
});
afterEach(async () => {
  const errors = tabs.flatMap((tab) => tab.surprises());
  await browser.close();
  assert.deepEqual(errors, []);
});

export function native(command) {
  return execFileSync(NATIVE, command.split(' '), { cwd: SCRATCH, encoding: 'utf8' });
}

class Tab extends Page {
  // The errors that were not expected.
  surprises() {
    return this.errors.filter((error) => !this.complaint?.test(error));
  }

  // A file of the program's, or null.
  read(path) {
    return this.call((name) => {
      const files = window.Module?.FS;
      return files?.analyzePath(name).exists ? files.readFile(name, { encoding: 'utf8' }) : null;
    }, path);
  }

  // Writes a file, and tells the page as the program does.
  write(path, text) {
    return this.call((name, contents) => {
      Module.FS.mkdirTree(name.slice(0, name.lastIndexOf('/')));
      Module.FS.writeFile(name, contents);
      Module.page.fileChanged(name);
    }, path, text);
  }

  async lastFrame() {
    return JSON.parse((await this.read(TRACE))?.split('\n').at(-2) ?? '{}');
  }

  frameWhere(holds) {
    return until(`a frame where ${holds}`, async () => {
      assert.deepEqual(this.surprises(), []);
      const frame = await this.lastFrame();
      return holds(frame) && frame;
    });
  }

  // Does something, and waits until the program has drawn a frame after it.
  async act(action) {
    const { inputs } = await this.lastFrame();
    await action();
    await this.frameWhere((frame) => frame.inputs > inputs);
  }

  async press(...codes) {
    for (const code of codes) {
      await this.act(() => this.key(code, true));
      await this.act(() => this.key(code, false));
    }
  }

  async pressWithControl(code) {
    await this.act(() => this.key('ControlLeft', true));
    await this.press(code);
    await this.act(() => this.key('ControlLeft', false));
  }

  async click(x, y) {
    for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased']) {
      await this.act(() => this.mouse(type, x, y));
    }
  }

  // Clicks on a part of the page around the game.
  async clickOn(id) {
    const [x, y] = await this.call((name) => {
      const box = document.getElementById(name).getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, id);
    await this.mouse('mousePressed', x, y);
    await this.mouse('mouseReleased', x, y);
  }

  // Gives "Open a level" these files of the scratch folder.
  choose(...names) {
    return this.setFiles('chooser', names.map((name) => join(SCRATCH, name)));
  }

  // Waits for the page that `action` leads to.
  async follow(action) {
    const born = () => this.call(() => performance.timeOrigin).catch(() => 0);
    const before = await born();
    await action();
    await until('the next page', async () => await born() > before);
  }

  async reload() {
    await this.follow(() => this.loadAgain());
    await this.frameWhere((frame) => frame.frame > 1);
  }

  // Waits for the program to end, and returns what the page then says.
  ending() {
    return until('the end', () => this.call(() =>
      document.getElementById('again')?.hidden === false &&
      document.getElementById('message').textContent));
  }

  async report() {
    assert.equal(await this.ending(), 'Thanks for playing.');
    return JSON.parse(this.printed.join(''));
  }

  async keepScreenshot(name) {
    const picture = await this.screenshot();
    writeFileSync(join(PICTURES, `${IS_FIREFOX ? 'firefox-' : ''}${name}.png`), picture);
    return picture;
  }
}

// `complaint` matches the errors that the test expects.
export async function visit({ width = 640, height = 360, footer = FOOTER_HEIGHT, complaint, ...more }) {
  const tab = await browser.visit({ width, height: height + footer, ...more }, Tab);
  tabs.push(Object.assign(tab, { complaint }));
  return tab;
}

// Starts the program with a command line, and `files` from the scratch folder in its /tmp.
export function start(command, { files = [], before = '', ...more } = {}) {
  const contents = files.map((name) => [name, [...readFileSync(join(SCRATCH, name))]]);
  before += `${KEEP_LAST_FRAME}
    window.quoinArguments = ${JSON.stringify(command.split(' '))};
    addEventListener('DOMContentLoaded', () => Module.preRun.push(() => {
      for (const [name, bytes] of ${JSON.stringify(contents)}) {
        Module.FS.writeFile('/tmp/' + name, new Uint8Array(bytes));
      }
    }));`;
  return visit({ before, ...more });
}

// The same with a trace, once the program is showing frames.
export async function play(command, settings) {
  const tab = await start(`${command} --trace ${TRACE}`.trim(), settings);
  await tab.frameWhere((frame) => frame.frame > 1);
  return tab;
}

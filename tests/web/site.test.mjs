// Plays the web build in a browser, and compares it with this machine's own quoin program.
// scripts/web-test runs this, with the folders in the environment.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Browser, until } from './browser.mjs';

const { SITE, NATIVE, SCRATCH, PICTURES, GAMES } = process.env;
const SIZE_LIMIT = 5e6;
const FOOTER_HEIGHT = 40;
const LEAST_AGREEMENT_DB = 30;
const TRACE = '/tmp/trace';
const PLAY_TICKS = 90;

// What is held down in each game. The rest hold the platformer's keys.
const KEYS = { platformer: ['ArrowRight', 'Space'], maze: ['KeyW', 'ArrowRight'],
               city: ['KeyD'], gears: ['KeyG'] };

// SDL shrinks the canvas to nothing when it closes, which would wipe the last frame.
const KEEP_LAST_FRAME = `for (const side of ['width', 'height']) {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
  Object.defineProperty(HTMLCanvasElement.prototype, side,
                        { get, set(pixels) { if (pixels > 0) set.call(this, pixels); } });
}`;

let browser;
let page;

// Each test has a browser of its own, or it would be offered the unsaved work of the one before.
beforeEach(async () => { browser = await Browser.open(SITE, SCRATCH); });
afterEach(() => closePage().finally(() => browser.close()));

async function closePage() {
  const errors = page?.errors ?? [];
  await page?.close();
  page = undefined;
  assert.deepEqual(errors, []);
}

function native(command) {
  return execFileSync(NATIVE, command.split(' '), { cwd: SCRATCH, encoding: 'utf8' });
}

// Starts the program with a command line, and `files` from the scratch folder in its /tmp.
async function start(command, { files = [], width = 640, height = 360, density, before = '' } = {}) {
  const contents = files.map((name) => [name, [...readFileSync(join(SCRATCH, name))]]);
  before += `${KEEP_LAST_FRAME}
    window.quoinArguments = ${JSON.stringify(command.split(' '))};
    addEventListener('DOMContentLoaded', () => Module.preRun.push(() => {
      for (const [name, bytes] of ${JSON.stringify(contents)}) {
        Module.FS.writeFile('/tmp/' + name, new Uint8Array(bytes));
      }
    }));`;
  page = await browser.visit({ before, width, height: height + FOOTER_HEIGHT, density });
}

function lastFrame() {
  return page.call((path) => {
    const files = window.Module?.FS;
    const lines = files?.analyzePath(path).exists ? files.readFile(path, { encoding: 'utf8' }) : '';
    return JSON.parse(lines.split('\n').at(-2) ?? '{}');
  }, TRACE);
}

function frameWhere(holds) {
  return until(`a frame where ${holds}`, async () => {
    assert.deepEqual(page.errors, []);
    const frame = await lastFrame();
    return holds(frame) && frame;
  });
}

// Does something, and waits until the program has drawn a frame after it.
async function act(action) {
  const { inputs } = await lastFrame();
  await action();
  await frameWhere((frame) => frame.inputs > inputs);
}

async function press(...codes) {
  for (const code of codes) {
    await act(() => page.key(code, true));
    await act(() => page.key(code, false));
  }
}

async function click(x, y) {
  for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased']) {
    await act(() => page.mouse(type, x, y));
  }
}

// Waits for the program to end, and returns what the page then says.
function ending() {
  return until('the end', () => page.call(() =>
    document.getElementById('again')?.hidden === false &&
    document.getElementById('message').textContent));
}

async function report() {
  assert.equal(await ending(), 'Thanks for playing.');
  return JSON.parse(page.printed.join(''));
}

async function keepScreenshot(name) {
  const picture = await page.screenshot();
  writeFileSync(join(PICTURES, `${name}.png`), picture);
  return picture;
}

// The peak signal-to-noise ratio between a PNG and the same part of another, in decibels.
async function agreement(expectedPng, foundPng) {
  const decode = (base64) =>
    createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
  const images = await Promise.all([expectedPng, foundPng].map(decode));
  const { width, height } = images[0];
  const [expected, found] = images.map((image) => {
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, width, height).data;
  });
  const error = expected.reduce((sum, value, i) => sum + (value - found[i]) ** 2, 0);
  return 10 * Math.log10(255 ** 2 * width * height * 3 / Math.max(error, 1));
}

// Runs a game to its end with no window, and returns its hash and its last frame as a PNG. That is
// done natively, except for the gears, whose physics is exact on one platform only.
async function reference(game, options, name, files = []) {
  const command = `play ${game} --headless --report --size 640x360 --screenshot ${name} ${options}`;
  if (game !== 'gears') {
    return { hash: JSON.parse(native(command)).hash, png: readFileSync(join(SCRATCH, name)) };
  }
  await closePage();
  await start(command.replace('--replay ', '--replay /tmp/'), { files });
  return { hash: (await report()).hash, png: readFileSync(await browser.download(name)) };
}

// Plays with keys held. Replaying that must give the same state, and the picture that was shown.
async function playAndCompare(context, game, renderer, settings) {
  const name = `${game}-${renderer}`;
  const run = `--seed 7 --ticks ${PLAY_TICKS}`;
  const replay = `${name}.keys`;
  await start(`play ${game} ${run} --report --frozen --record ${replay} --trace ${TRACE}`, settings);
  assert.equal((await frameWhere((frame) => frame.frame)).renderer, renderer);
  for (const code of KEYS[game] ?? KEYS.platformer) {
    await page.key(code, true);
  }
  await page.key('F5', true);
  const { hash } = await report();
  await page.call(() => { document.getElementById('cover').hidden = true; });
  const shown = await keepScreenshot(name);

  copyFileSync(await browser.download(replay), join(SCRATCH, replay));
  const idle = await reference(game, run, `${name}-idle.png`);
  assert.notEqual(hash, idle.hash, 'the keys did nothing');
  const replayed = await reference(game, `--replay ${replay}`, `${name}-replayed.png`, [replay]);
  assert.equal(replayed.hash, hash);
  const decibels = await page.call(agreement, replayed.png.toString('base64'),
                                   shown.toString('base64'));
  context.diagnostic(`${decibels.toFixed(1)} dB`);
  assert.ok(decibels >= LEAST_AGREEMENT_DB, `the pictures agree to only ${decibels} dB`);
}

test('the site is at most 5 MB compressed', (context) => {
  const paths = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
  const bytes = paths.filter((path) => statSync(path).isFile())
    .reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= SIZE_LIMIT, `${bytes} bytes`);
});

for (const game of GAMES.split(/\s+/)) {
  test(`${game} answers keys and shows the right picture`,
       (context) => playAndCompare(context, game, 'gl'));
}

test('without WebGL the CPU draws', (context) => playAndCompare(context, 'maze', 'cpu', {
  before: `const getContext = HTMLCanvasElement.prototype.getContext;
           HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
             return kind === '2d' ? getContext.call(this, kind, ...more) : null;
           };`,
}));

for (const file of readdirSync(SCRATCH).filter((name) => name.endsWith('.replay'))) {
  const game = file.replace('.replay', '');
  test(`a native replay of ${game} ends on the same hash`, async () => {
    await start(`play ${game} --headless --replay /tmp/${file} --report`, { files: [file] });
    assert.equal((await report()).hash, readFileSync(join(SCRATCH, `${game}.hash`), 'utf8').trim());
  });
}

test('the launcher starts a game, which sounds and fills a resized, dense window', async () => {
  await start(`--trace ${TRACE}`, { width: 960, height: 540 });
  await frameWhere((frame) => frame.screen === 'launcher' && frame.tick > 0);
  await keepScreenshot('launcher');
  await press('Enter');
  await frameWhere((frame) => frame.screen === 'game');
  await until('sound', () => page.call(() =>
    Module.SDL2?.audio?.currentOutputBuffer?.getChannelData(0).some((x) => Math.abs(x) > 0.01)));
  await page.resize(400, 200 + FOOTER_HEIGHT, 2);
  await frameWhere((frame) => frame.window_width === 800 && frame.window_height === 400);
  await keepScreenshot('title');
});

test('settings outlive the page', async () => {
  const changeVolume = async () => {
    await start(`play platformer --seed 7 --trace ${TRACE}`);
    await frameWhere((frame) => frame.frame);
    await press('Escape', 'ArrowDown', 'Enter', 'ArrowLeft', 'Escape', 'ArrowUp', 'ArrowUp');
    await page.key('Enter', true);
    await ending();
    const settings = await page.call(() => Module.FS.readFile(
      `${Module.ENV.XDG_CONFIG_HOME}/quoin/platformer/settings.json`, { encoding: 'utf8' }));
    await page.call(() => new Promise((done) => {
      addEventListener('beforeunload', done);
      document.getElementById('again').click();
    }).then(() => {}));
    await closePage();
    return Number(/"volume": (\d+)/.exec(settings)[1]);
  };
  assert.deepEqual([await changeVolume(), await changeVolume()], [95, 90]);
});

test('an exported gear is downloaded', async () => {
  await start(`play gears --set machine=empty --frozen --trace ${TRACE}`,
              { width: 1280, height: 720 });
  await frameWhere((frame) => frame.frame > 1);
  await click(1210, 31);
  await act(() => page.mouse('mouseMoved', 1050, 200));
  await keepScreenshot('export');
  await press('Enter');
  const name = await until('a download',
                           () => readdirSync(browser.downloads).find((n) => n.endsWith('.stl')));
  const stl = readFileSync(await browser.download(name));
  // A binary STL file: a header of 80 bytes, a count, and 50 bytes for each triangle.
  assert.ok(stl.readUInt32LE(80) > 100);
  assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
});

test("a level from the player's disk is opened, and saving downloads it", async () => {
  native('generate platformer --seed 3 -o chosen.json');
  await start(`edit platformer --seed 7 --trace ${TRACE}`, { width: 1280, height: 720 });
  const { hash } = await frameWhere((frame) => frame.frame > 1);
  const { result } = await page.send('Runtime.evaluate', { expression: 'chooser' });
  await page.send('DOM.setFileInputFiles',
                  { objectId: result.objectId, files: [join(SCRATCH, 'chosen.json')] });
  await frameWhere((frame) => frame.hash !== hash);
  await keepScreenshot('editor');
  await page.key('ControlLeft', true);
  await press('KeyS');
  assert.equal(readFileSync(await browser.download('chosen.json'), 'utf8'),
               readFileSync(join(SCRATCH, 'chosen.json'), 'utf8'));
});

test('a wrong address is explained on the page', async () => {
  page = await browser.visit({ query: '?game=chess', width: 640, height: 400 });
  assert.match(await ending(), /chess/);
  page.errors.length = 0;
});

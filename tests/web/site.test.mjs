// Plays the web build in a browser, and compares it with this machine's own quoin program.
// scripts/web-test runs this, with the folders in the environment.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { IS_FIREFOX, until } from './browser.mjs';
import { browser, FOOTER_HEIGHT, native, play, start, TRACE } from './tabs.mjs';

const { SCRATCH, GAMES } = process.env;
const LEAST_AGREEMENT_DB = 30;
const PLAY_TICKS = 90;

// What is held down in each game. The rest hold the platformer's keys.
const KEYS = { platformer: ['ArrowRight', 'Space'], maze: ['KeyW', 'ArrowRight'],
               city: ['KeyD'], gears: ['KeyG'] };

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

async function assertAgreement(context, page, expected, shown) {
  const decibels = await page.call(agreement, expected.toString('base64'), shown.toString('base64'));
  context.diagnostic(`${decibels.toFixed(1)} dB`);
  assert.ok(decibels >= LEAST_AGREEMENT_DB, `the pictures agree to only ${decibels} dB`);
}

// Runs a game to its end with no window, and returns its hash and its last frame as a PNG. That is
// done natively, except for the gears, whose physics is exact on one platform only.
async function reference(game, options, name, files = []) {
  const command = `play ${game} --headless --report --size 640x360 --screenshot ${name} ${options}`;
  if (game !== 'gears') {
    return { hash: JSON.parse(native(command)).hash, png: readFileSync(join(SCRATCH, name)) };
  }
  const page = await start(command.replace('--replay ', '--replay /tmp/'), { files });
  return { hash: (await page.report()).hash, png: readFileSync(await browser.download(name)) };
}

// Plays with keys held. Replaying that must give the same state, and the picture that was shown.
async function playAndCompare(context, game, renderer, settings) {
  const name = `${game}-${renderer}`;
  const run = `--seed 7 --ticks ${PLAY_TICKS}`;
  const replay = `${name}.keys`;
  const page = await start(
    `play ${game} ${run} --report --frozen --record ${replay} --trace ${TRACE}`, settings);
  assert.equal((await page.frameWhere((frame) => frame.frame)).renderer, renderer);
  for (const code of KEYS[game] ?? KEYS.platformer) {
    await page.key(code, true);
  }
  await page.key('F5', true);
  const { hash } = await page.report();
  await page.call(() => { document.getElementById('cover').hidden = true; });
  const shown = await page.keepScreenshot(name);

  copyFileSync(await browser.download(replay), join(SCRATCH, replay));
  const idle = await reference(game, run, `${name}-idle.png`);
  assert.notEqual(hash, idle.hash, 'the keys did nothing');
  const replayed = await reference(game, `--replay ${replay}`, `${name}-replayed.png`, [replay]);
  assert.equal(replayed.hash, hash);
  await assertAgreement(context, page, replayed.png, shown);
}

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

test('where WebGL is software the CPU draws', (context) => playAndCompare(context, 'tower', 'cpu', {
  before: `const { getParameter } = WebGL2RenderingContext.prototype;
           WebGL2RenderingContext.prototype.getParameter = function (name) {
             return name === this.RENDERER ? 'llvmpipe' : getParameter.call(this, name);
           };`,
}));

test('when WebGL refuses a 3D shader the CPU takes over', (context) =>
  playAndCompare(context, 'city', 'cpu', {
    before: `const { shaderSource } = WebGL2RenderingContext.prototype;
             WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
               shaderSource.call(this, shader, text.replace('in_normal;', 'refused'));
             };`,
    complaint: /refused a shader/,
  }));

for (const file of readdirSync(SCRATCH).filter((name) => name.endsWith('.replay'))) {
  const game = file.replace('.replay', '');
  test(`a native replay of ${game} ends on the same hash`, async () => {
    const page = await start(`play ${game} --headless --replay /tmp/${file} --report`, { files: [file] });
    assert.equal((await page.report()).hash, readFileSync(join(SCRATCH, `${game}.hash`), 'utf8').trim());
  });
}

test('the launcher starts a game, which sounds and fills a resized, dense window', async () => {
  const page = await start(`--trace ${TRACE}`, { width: 960, height: 540 });
  await page.frameWhere((frame) => frame.screen === 'launcher');
  await page.press('Enter');
  await page.frameWhere((frame) => frame.screen === 'game');
  // Firefox starts no sound on a machine with no device for it.
  await until('sound', () => IS_FIREFOX || page.call(() =>
    Module.SDL2?.audio?.currentOutputBuffer?.getChannelData(0).some((x) => Math.abs(x) > 0.01)));
  await page.resize(400, 200 + FOOTER_HEIGHT, 2);
  await page.frameWhere((frame) => frame.window_width === 800 && frame.window_height === 400);
  await page.keepScreenshot('title');
});

test('an exported gear is downloaded', async () => {
  const page = await start(`play gears --set machine=empty --frozen --trace ${TRACE}`,
                           { width: 1280, height: 720 });
  await page.frameWhere((frame) => frame.frame > 1);
  await page.click(1115, 31);
  await page.act(() => page.mouse('mouseMoved', 1050, 200));
  await page.keepScreenshot('export');
  await page.press('Enter');
  const name = await until('a download',
                           () => readdirSync(browser.downloads).find((n) => n.endsWith('.stl')));
  const stl = readFileSync(await browser.download(name));
  // A binary STL file: a header of 80 bytes, a count, and 50 bytes for each triangle.
  assert.ok(stl.readUInt32LE(80) > 100);
  assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
});

test("a level from the player's disk is opened, and saving downloads it", async () => {
  native('generate platformer --seed 3 -o chosen.json');
  const page = await start(`edit platformer --seed 7 --trace ${TRACE}`, { width: 1280, height: 720 });
  const { hash } = await page.frameWhere((frame) => frame.frame > 1);
  await page.choose('chosen.json');
  await page.frameWhere((frame) => frame.hash !== hash);
  await page.keepScreenshot('editor');
  await page.key('ControlLeft', true);
  await page.press('KeyS');
  assert.equal(readFileSync(await browser.download('chosen.json'), 'utf8'),
               readFileSync(join(SCRATCH, 'chosen.json'), 'utf8'));
});

// The clock runs fast, so that all work seems to take thirty times as long.
const AS_IF_SLOW = 'const now = performance.now.bind(performance); performance.now = () => 30 * now();';

test("the editor's solver proves a large level, with frames shown meanwhile", async () => {
  const page = await start(`edit maze --seed 2 --set width=200 --set height=200 --renderer cpu --trace ${TRACE}`,
                           { width: 480, height: 270, before: AS_IF_SLOW });
  await page.frameWhere(({ beatable }) => beatable === 'yes');
  assert.ok((await page.read(TRACE)).split('"searching"').length > 5);
});

// Makes a project with `quoin new`, builds its site, and returns that folder.
function shipNewProject(name, ...options) {
  native(['new', name, ...options].join(' '));
  const script = fileURLToPath(new URL('../../scripts/web', import.meta.url));
  return execFileSync(script, [name], { cwd: SCRATCH, encoding: 'utf8', stdio: 'pipe' }).trim();
}

test('a new project from the explorer ships, answers keys and shows the right picture', async (context) => {
  browser.server.folder = shipNewProject('my-game', '--from', 'explorer');
  const run = `--seed 7 --ticks ${PLAY_TICKS}`;
  const demo = await start(`play ${run} --demo --report`);
  const { hash } = await demo.report();
  await demo.call(() => { document.getElementById('cover').hidden = true; });
  const shown = await demo.keepScreenshot('explorer');
  const expected = await reference('explorer', `${run} --demo`, 'explorer-demo.png');
  assert.equal(hash, expected.hash);
  await assertAgreement(context, demo, expected.png, shown);

  const played = await play('play --seed 7');
  await played.press('Space');
  await played.act(() => played.key('KeyW', true));
  const pressed = await played.lastFrame();
  const frame = await played.frameWhere(({ tick }) => tick > pressed.tick + 20);
  await played.keepScreenshot('explorer-played');
  assert.equal(frame.renderer, 'gl');
  const idle = await reference('explorer', `--seed 7 --ticks ${frame.tick}`, 'explorer-idle.png');
  assert.notEqual(frame.hash, idle.hash, 'the keys did nothing');
});

test("the starter's site is under 1 MB, and shows the right picture without the parts that it leaves out", async (context) => {
  browser.server.folder = shipNewProject('my-starter');
  const run = `--seed 7 --ticks ${PLAY_TICKS} --demo`;
  const demo = await start(`play ${run} --report`);
  const { hash } = await demo.report();
  await demo.call(() => { document.getElementById('cover').hidden = true; });
  const inProject = (program, words) =>
    execFileSync(program, words.split(' '), { cwd: join(SCRATCH, 'my-starter'), encoding: 'utf8' });
  inProject('cmake', '-S . -B build');
  inProject('cmake', '--build build');
  const expected = inProject('build/my-starter', `${run} --headless --report --size 640x360 --screenshot ../starter.png`);
  assert.equal(hash, JSON.parse(expected).hash);
  await assertAgreement(context, demo, readFileSync(join(SCRATCH, 'starter.png')), await demo.keepScreenshot('starter'));
  const bytes = browser.server.compressedBytes();
  context.diagnostic(`${bytes} bytes compressed`);
  assert.ok(bytes < 1e6, `${bytes} bytes`);

  writeFileSync(join(SCRATCH, 'map.tmx'), '<map/>');
  const refused = await start('play --level /tmp/map.tmx', { files: ['map.tmx'], complaint: /map/ });
  assert.match(await refused.ending(), /map.tmx: this site reads no maps/);
});

// How the site reaches a player: its downloads, offline, after an update, and inside a frame.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { IS_FIREFOX, until } from './browser.mjs';
import { Server } from './server.mjs';
import { browser, play, SETTINGS, TRACE, visit, WITH_TRACE } from './tabs.mjs';

const { SITE, SCRATCH } = process.env;
const LAUNCHER_LIMIT = 2e6;

const served = () => browser.server.served.map((path) => basename(path));
const keptForOffline = (tab) =>
  until('the site to be kept', () => tab.call(() => document.body?.dataset.offline === 'ready'));

test("the launcher shows after at most 2 MB, and a game's assets come when it is chosen", async (context) => {
  const tab = await play('', { width: 960, height: 540 });
  await keptForOffline(tab);
  await tab.keepScreenshot('launcher');
  const bytes = browser.server.compressedBytes();
  context.diagnostic(`${bytes} bytes compressed`);
  assert.deepEqual(served().filter((name) => name.endsWith('.data')), ['quoin.data']);

  let letThrough;
  browser.server.held.set('/platformer.data', new Promise((resolve) => { letThrough = resolve; }));
  await tab.key('Enter', true);
  await until('half a bar', () => tab.call(() =>
    !document.getElementById('cover').hidden && Math.abs(document.getElementById('progress').value - 0.5) < 0.01));
  await tab.keepScreenshot('fetching');
  letThrough();
  await tab.frameWhere(({ screen, game }) => screen === 'game' && game === 'platformer');
  assert.deepEqual(served().filter((name) => name.endsWith('.data')), ['quoin.data', 'platformer.data']);
  assert.ok(bytes <= LAUNCHER_LIMIT, `${bytes} bytes`);
});

test('a game that was played once plays offline, and another says that it cannot', async () => {
  const tab = await visit({ query: '?game=tower&seed=7', before: WITH_TRACE });
  await keptForOffline(tab);
  browser.server.isDown = true;
  const offline = await visit({ query: '?game=tower&seed=8', before: WITH_TRACE });
  await offline.frameWhere(({ tick }) => tick > 0);
  const other = await visit({ query: '?game=maze' });
  assert.match(await other.ending(), /maze\.data did not arrive/);
});

// The same site with one more byte in the tower's assets. Returns its folder.
function makeUpdate() {
  const folder = mkdtempSync(join(SCRATCH, 'update-'));
  cpSync(SITE, folder, { recursive: true });
  const hashOf = (path) => execFileSync('sha256sum', [path], { encoding: 'utf8' }).split(' ')[0];
  const [pack, script] = [join(folder, 'tower.data'), join(folder, 'quoin-page.js')];
  const before = `size: ${readFileSync(pack).length}, hash: '${hashOf(pack)}', files: [`;
  writeFileSync(pack, Buffer.concat([Buffer.from('!'), readFileSync(pack)]));
  const after = `size: ${readFileSync(pack).length}, hash: '${hashOf(pack)}', files: [['/assets/news', 1], `;
  writeFileSync(script, readFileSync(script, 'utf8').replace(before, after));
  return folder;
}

test('an update fetches only what changed, keeps the saves, and then plays offline', async () => {
  const progress = [`${SETTINGS}/tower/kept.json`, '{"cleared": 3}'];
  const tab = await play('play tower --seed 7');
  await keptForOffline(tab);
  await tab.write(...progress);
  Object.assign(browser.server, { folder: makeUpdate(), served: [] });
  for (const isDown of [false, true]) {
    browser.server.isDown = isDown;
    await tab.reload();
    await (isDown || keptForOffline(tab));
    assert.deepEqual([await tab.read('/assets/news'), await tab.read(progress[0])], ['!', progress[1]]);
  }
  assert.deepEqual(served().filter((name) => /\.(data|wasm)$/.test(name)), ['tower.data']);
  const copies = await tab.call(async () => (await (await caches.open((await caches.keys())[0])).keys())
    .filter(({ url }) => url.includes('tower.data')).length);
  assert.equal(copies, 1);
});

test('a damaged download is refused and not kept', async () => {
  browser.server.folder = makeUpdate();
  appendFileSync(join(browser.server.folder, 'tower.data'), '?');
  const tab = await visit({ query: '?game=tower&seed=7', before: WITH_TRACE });
  assert.match(await tab.ending(), /tower\.data is damaged/);
  browser.server.folder = SITE;
  await tab.reload();
});

test('the browser finds the site fit to install', { skip: IS_FIREFOX }, async () => {
  const tab = await play('');
  await keptForOffline(tab);
  assert.deepEqual((await tab.send('Page.getInstallabilityErrors')).installabilityErrors, []);
});

// The frame tells the page around it what the program last drew.
const REPORT_TO_PARENT = `if (parent === window) {
  addEventListener('message', ({ data }) => { window.reported = data; });
} else {
  ${WITH_TRACE}
  setInterval(() => window.Module?.FS?.analyzePath('${TRACE}').exists && parent.postMessage(
    JSON.parse(Module.FS.readFile('${TRACE}', { encoding: 'utf8' }).split('\\n').at(-2) ?? '{}'), '*'), 50);
}`;

test("the zip plays from a subfolder, inside another site's frame, and its keys do not scroll that", async () => {
  const [host, around] = [0, 1].map(() => mkdtempSync(join(SCRATCH, 'host-')));
  execFileSync('unzip', ['-q', join(SITE, '../quoin-web.zip'), '-d', join(host, '12345')]);
  const files = await Server.open(host);
  try {
    writeFileSync(join(around, 'index.html'), `<body style="height: 3000px"><iframe width="600" height="340"
      src="${files.address}12345/index.html?game=platformer&seed=7"></iframe>`);
    browser.server.folder = around;
    const tab = await visit({ before: REPORT_TO_PARENT });
    const reported = (holds) => until(`${holds}`, async () => {
      const frame = await tab.call(() => window.reported ?? {});
      return holds(frame) && frame;
    });
    const { x } = await reported(({ tick }) => tick > 0);
    await tab.mouse('mousePressed', 300, 100);
    await tab.mouse('mouseReleased', 300, 100);
    await tab.key('ArrowRight', true);
    await tab.key('Space', true);
    await reported((frame) => frame.x > x + 1);
    await tab.keepScreenshot('framed');
    assert.equal(await tab.call(() => scrollY), 0);
  } finally {
    files.close();
  }
});

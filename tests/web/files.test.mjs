// What the browser keeps: across reloads, between tabs, and from the first release.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { until } from './browser.mjs';
import { browser, FILES, KEPT, native, play, SETTINGS, visit } from './tabs.mjs';

const { SCRATCH } = process.env;
const EDITOR = { width: 1280, height: 720 };

const volumeIn = async (tab, game) =>
  Number(/"volume": (\d+)/.exec(await tab.read(`${SETTINGS}/${game}/settings.json`))?.[1]);
const noteOn = (tab) => tab.call(() => document.getElementById('note').textContent);

// Goes to the Volume row, from a game that is running or was paused by another tab's coming.
async function goToVolume(tab) {
  await tab.toFront();
  await tab.mouse('mouseMoved', 4, 4);
  await tab.act(() => tab.mouse('mouseMoved', 2, 2));
  if ((await tab.lastFrame()).screen !== 'pause') {
    await tab.press('Escape');
  }
  await tab.press('ArrowDown', 'Enter');
}

async function lowerVolume(tab, game, to) {
  await goToVolume(tab);
  await tab.press('ArrowLeft');
  await until('the saved volume', async () => await volumeIn(tab, game) === to);
}

// Writes a file of `size` varied bytes, and tells the page as the program does.
function writeBinary(path, size) {
  Module.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  Module.FS.writeFile(path, Uint8Array.from({ length: size }, (_, i) => i * 7 + (i >> 8)));
  Module.page.fileChanged(path);
}

function holdsBinary(path, size) {
  const bytes = Module.FS.analyzePath(path).exists && Module.FS.readFile(path);
  return bytes.length === size && bytes.every((byte, i) => byte === ((i * 7 + (i >> 8)) & 255));
}

function scratchFile(name, contents) {
  mkdirSync(dirname(join(SCRATCH, name)), { recursive: true });
  writeFileSync(join(SCRATCH, name), contents);
  return name;
}

// A map whose JSON tileset and picture lie in other folders. Returns the three files.
function makeMap() {
  native('play platformer --headless --ticks 1 --size 32x16 --screenshot tiles.png');
  const tileset = { type: 'tileset', name: 'tiles', image: 'pictures/tiles.png', imagewidth: 32,
                    imageheight: 16, tilewidth: 16, tileheight: 16, tilecount: 2, columns: 2 };
  const place = (name, x) => ({ id: x, name, type: name, x, y: 16, width: 16, height: 16 });
  const map = `<map orientation="orthogonal" width="8" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/set.json"/>
    <layer name="solid" width="8" height="3">
      <data encoding="csv">${[...Array(16).fill(0), ...Array(8).fill(1)]}</data></layer>
    <objectgroup name="things">${[place('player', 16), place('flag', 96)].map((object) =>
    `<object ${Object.entries(object).map(([key, value]) => `${key}="${value}"`).join(' ')}/>`).join('')}
    </objectgroup></map>`;
  return [scratchFile('art/set.json', JSON.stringify(tileset)),
          scratchFile('art/pictures/tiles.png', readFileSync(join(SCRATCH, 'tiles.png'))),
          scratchFile('maps/house.tmx', map)];
}

async function open(tab, ...names) {
  const { hash } = await tab.lastFrame();
  await tab.choose(...names);
  return tab.frameWhere((frame) => frame.hash !== hash);
}

test("an older tab loses nothing of a newer one's", async () => {
  const older = await play('play tower --seed 7');
  const newer = await play('edit platformer --seed 7', EDITOR);
  native('generate platformer --seed 3 -o mine.json');
  await open(newer, 'mine.json');
  const third = await play('play platformer --seed 7');
  await lowerVolume(third, 'platformer', 95);
  await lowerVolume(older, 'tower', 95);
  await older.reload();
  assert.equal(await older.read(`${FILES}/mine.json`), readFileSync(join(SCRATCH, 'mine.json'), 'utf8'));
  assert.deepEqual([await volumeIn(older, 'platformer'), await volumeIn(older, 'tower')], [95, 95]);
});

test('two tabs of one game merge their settings', async () => {
  const first = await play('play platformer --seed 7');
  const second = await play('play platformer --seed 7');
  await lowerVolume(second, 'platformer', 95);
  const path = `${SETTINGS}/platformer/settings.json`;
  const before = await second.read(path);
  await goToVolume(first);
  await first.press('ArrowDown', 'ArrowLeft');
  await until('the second tab to see the change', async () => await second.read(path) !== before);
  await first.reload();
  assert.equal(await volumeIn(first, 'platformer'), 95);
  assert.notEqual(await first.read(path), before);
});

test('a large binary file, and its removal, reach the other tab and the next visit', async () => {
  const file = [`${SETTINGS}/platformer/saves/1.save`, 6e6];
  const first = await play('play platformer');
  const second = await play('play platformer');
  await second.call(writeBinary, ...file);
  await until('the file', () => first.call(holdsBinary, ...file));
  await second.reload();
  assert.ok(await second.call(holdsBinary, ...file));
  await second.call((path) => { Module.FS.unlink(path); Module.page.fileChanged(path); }, file[0]);
  await until('its removal', async () => await first.read(file[0]) === null);
  await second.reload();
  assert.equal(await second.read(file[0]), null);
});

test('a setting changed just before a reload is kept', async () => {
  const tab = await play('play platformer --seed 7');
  for (const volume of [95, 90]) {
    await goToVolume(tab);
    await tab.follow(() => tab.call(() => {
      const init = { code: 'ArrowLeft', key: 'ArrowLeft', keyCode: 37, bubbles: true };
      Module.canvas.dispatchEvent(new KeyboardEvent('keydown', init));
      location.reload();
    }));
    await tab.frameWhere(({ frame }) => frame > 1);
    assert.equal(await volumeIn(tab, 'platformer'), volume);
  }
});

test('what IndexedDB had no time for is kept all the same', async () => {
  const file = [`${SETTINGS}/platformer/saves/1.save`, 3e6];
  const tab = await play('play platformer');
  await tab.call(() => { IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; });
  await tab.call(writeBinary, ...file);
  await until('the warning', async () => /not keeping/.test(await noteOn(tab)));
  for (let load = 0; load < 2; load++) {
    await tab.reload();
    assert.ok(await tab.call(holdsBinary, ...file));
  }
  assert.equal(await tab.call(() => localStorage.length), 0);
});

test('a warning that files are not kept goes once they are', async () => {
  const tab = await play('play platformer');
  await tab.call(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function () {
      IDBObjectStore.prototype.put = put;
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await tab.call(writeBinary, `${SETTINGS}/a`, 10);
  await until('the warning', async () => /not keeping/.test(await noteOn(tab)));
  await tab.call(writeBinary, `${SETTINGS}/b`, 10);
  await until('its end', async () => await noteOn(tab) === '');
  await tab.reload();
  assert.ok(await tab.call(holdsBinary, `${SETTINGS}/a`, 10));
});

test('with no storage at all the game plays, and says so', async () => {
  const tab = await play('play platformer', {
    before: `for (const name of ['indexedDB', 'localStorage']) {
               Object.defineProperty(window, name, { get() { throw new Error('Refused'); } });
             }`,
  });
  assert.match(await noteOn(tab), /not keeping/);
});

test('an opened level is kept as edited, and opening its file again does not replace it', async () => {
  native('generate platformer --seed 3 -o cave.json');
  const tab = await play('edit platformer --seed 7', EDITOR);
  await open(tab, 'cave.json');
  for (const x of [600, 700]) {
    await tab.click(x, 200);
    await tab.pressWithControl('KeyS');
  }
  const saved = await tab.read(`${FILES}/cave.json`);
  assert.notEqual(saved, readFileSync(join(SCRATCH, 'cave.json'), 'utf8'));
  assert.equal(await noteOn(tab), '');
  await tab.reload();
  assert.equal((await tab.lastFrame()).editor, 'open');
  await open(tab, 'cave.json');
  assert.equal(await tab.read(`${FILES}/cave.json`), saved);
});

test("unsaved work survives a reload, and is not offered to another tab while its own lives", async () => {
  const first = await play('edit platformer --seed 7', EDITOR);
  await first.click(600, 200);
  const copies = () => first.call((path) => Module.FS.analyzePath(path).exists &&
    Module.FS.readdir(path).some((name) => name.endsWith('.json')), `${SETTINGS}/autosave`);
  await until('an autosave', copies);
  const second = await play('edit platformer --seed 7', EDITOR);
  assert.equal((await second.lastFrame()).editor, 'open');
  await first.toFront();
  await first.reload();
  await first.frameWhere(({ editor }) => editor === 'recover');
});

test('a map is found among its files from other folders, and its level keeps the art', async () => {
  const files = makeMap();
  const tab = await play('edit platformer --seed 7', EDITOR);
  await open(tab, ...files);
  await tab.pressWithControl('KeyS');
  await tab.keepScreenshot('map-saving');
  await tab.press('Enter');
  copyFileSync(await browser.download('house.json'), join(SCRATCH, 'maps/house.json'));

  const next = await play(`edit platformer ${FILES}/house/house.json`, EDITOR);
  assert.match(await next.read(`${FILES}/house/house.json`), /house\.tmx/);
  assert.notEqual(await next.read(`${FILES}/art/pictures/tiles.png`), null);
  assert.equal((await next.lastFrame()).message, '');
  await next.keepScreenshot('map-kept');

  // A level is saved in place, where a map would ask for a name.
  const other = await play('edit platformer --seed 7', EDITOR);
  await open(other, ...files, 'maps/house.json');
  await other.pressWithControl('KeyS');
  await other.frameWhere(({ message }) => /Saved.*house\.json/.test(message));
});

test('what the first release stored opens whole', async () => {
  native('generate platformer --seed 3 -o old.json');
  const level = readFileSync(join(SCRATCH, 'old.json'), 'utf8');
  const texts = {
    [`${FILES}/old.json`]: level,
    [`${SETTINGS}/platformer/settings.json`]: '{"version": 1, "player": {"volume": 40}}',
    [`${SETTINGS}/platformer/progress.json`]: '{"version": 1, "progress": {"best_score": 1234}}',
  };
  const blank = await visit({ query: 'quoin-page.css' });
  await until('the page', () => blank.call(() => location.pathname.endsWith('.css')));
  // As Emscripten's IDBFS leaves them, with a record for each folder too.
  await blank.call((name, files, folders) => new Promise((done) => {
    const request = indexedDB.open(name, 21);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore('FILE_DATA');
      store.createIndex('timestamp', 'timestamp', { unique: false });
      const timestamp = new Date(2026, 0, 1);
      folders.forEach((path) => store.put({ timestamp, mode: 0o40777 }, path));
      for (const [path, text] of Object.entries(files)) {
        const contents = new Int8Array(new TextEncoder().encode(text));
        store.put({ timestamp, mode: 0o100666, contents }, path);
      }
    };
    request.onsuccess = () => done();
  }), KEPT, texts, [FILES, `${KEPT}/settings`, SETTINGS, `${SETTINGS}/platformer`]);

  const tab = await play('play platformer --level old.json');
  const { best_score: best, message } = await tab.lastFrame();
  assert.deepEqual([best, message], [1234, '']);
  await lowerVolume(tab, 'platformer', 35);
  await tab.reload();
  assert.equal(await tab.read(`${FILES}/old.json`), level);
  assert.match(await tab.read(`${SETTINGS}/platformer/progress.json`), /"best_score": 1234/);
});

test('a quick save is there after a reload', async () => {
  const tab = await play('play platformer --seed 7');
  const start = await tab.lastFrame();
  await tab.key('ArrowRight', true);
  await tab.frameWhere(({ x }) => x > start.x + 1);
  await tab.key('ArrowRight', false);
  await tab.press('F5', 'F7');
  const { x } = await tab.frameWhere(({ message }) => /saved/i.test(message));
  await tab.reload();
  await tab.press('F5', 'F9');
  await tab.frameWhere((frame) => frame.x === x);
});

test('a game that was saved in a slot is loaded whole after a reload', async () => {
  const tab = await play('play platformer --seed 7 --frozen');
  const start = await tab.lastFrame();
  await tab.key('ArrowRight', true);
  await tab.press('F5');
  await tab.frameWhere(({ x }) => x > start.x + 1);
  await tab.key('ArrowRight', false);
  await tab.press('F5', 'Escape', ...Array(4).fill('ArrowDown'), 'Enter');
  assert.equal((await tab.lastFrame()).screen, 'save');
  await tab.press('Enter');
  const saved = await tab.frameWhere(({ message }) => message === 'Saved: Slot 1');
  await tab.reload();
  assert.equal((await tab.lastFrame()).hash, start.hash);
  assert.notEqual(await tab.read(`${SETTINGS}/platformer/saves/1.save`), null);
  await tab.press('Escape', ...Array(5).fill('ArrowDown'), 'Enter');
  assert.equal((await tab.lastFrame()).screen, 'load');
  await tab.keepScreenshot('saved-games');
  await tab.press('Enter');
  await tab.frameWhere(({ hash }) => hash === saved.hash);
});

// The page around the game: its address, focus, keys, full screen and failures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from './browser.mjs';
import { browser, native, play, visit, WITH_TRACE } from './tabs.mjs';

async function quit(tab) {
  await tab.press('Escape', 'ArrowUp');
  await tab.key('Enter', true);
  assert.equal(await tab.ending(), 'Thanks for playing.');
}

for (const [query, game] of [['game=foxglove&seed=7', 'platformer'], ['seed=7', 'platformer'],
                             ['game=Hot+Wire&seed=7', 'city']]) {
  test(`?${query} plays that game and seed`, async () => {
    const tab = await visit({ query: `?${query}`, before: WITH_TRACE });
    const { tick, hash } = await tab.frameWhere((frame) => frame.tick > 0);
    const expected = native(`play ${game} --seed 7 --headless --ticks ${tick} --report`);
    assert.equal(hash, JSON.parse(expected).hash);
  });
}

test('a wrong address is explained on the page', async () => {
  const tab = await visit({ query: '?game=chess', complaint: /chess/ });
  assert.match(await tab.ending(), /chess/);
});

test('quitting a linked game leads to the others', async () => {
  const tab = await visit({ query: '?game=tower&seed=7', before: WITH_TRACE });
  await tab.frameWhere(({ tick }) => tick > 0);
  await quit(tab);
  await tab.keepScreenshot('quit');
  await tab.follow(() => tab.clickOn('games'));
  await tab.frameWhere(({ screen }) => screen === 'launcher');
});

for (const file of ['/quoin.wasm', '/quoin.data', '/quoin.js']) {
  test(`a failed download of ${file} is explained and can be tried again`, async () => {
    browser.server.cutOff.add(file);
    const tab = await visit({ before: WITH_TRACE, complaint: /./ });
    assert.match(await tab.ending(), /could not be loaded/);
    await tab.keepScreenshot('failed');
    browser.server.cutOff.clear();
    await tab.follow(() => tab.clickOn('again'));
    await tab.frameWhere(({ screen }) => screen === 'launcher');
  });
}

test('keys still work after a click on the footer', async () => {
  const tab = await play('play platformer --seed 7');
  await tab.clickOn('title');
  await tab.press('Escape');
  await tab.frameWhere(({ screen }) => screen === 'pause');
});

test('the game pauses, and lets keys go, when another part of the page takes the focus', async () => {
  const tab = await play('play platformer --seed 7');
  await tab.act(() => tab.key('ArrowRight', true));
  await tab.act(() => tab.call(() => document.getElementById('open').focus()));
  await tab.frameWhere(({ screen }) => screen === 'pause');
});

test("the browser keeps its own keys, and the editor's are taken", async () => {
  const tab = await play('edit platformer --seed 7');
  const reachesBrowser = (key, code, modifier) => tab.call((init) =>
    document.getElementById('canvas').dispatchEvent(
      new KeyboardEvent('keydown', { bubbles: true, cancelable: true, ...init })),
  { key, code, [modifier]: true });
  for (const keys of [['r', 'KeyR', 'ctrlKey'], ['к', 'KeyR', 'ctrlKey'], ['l', 'KeyL', 'metaKey'],
                      ['+', 'Equal', 'ctrlKey'], ['0', 'Digit0', 'ctrlKey'], ['F12', 'F12'],
                      ['ArrowLeft', 'ArrowLeft', 'altKey']]) {
    assert.equal(await reachesBrowser(...keys), true, `${keys}`);
  }
  for (const keys of [['z', 'KeyZ', 'ctrlKey'], ['ArrowLeft', 'ArrowLeft'], ['F5', 'F5']]) {
    assert.equal(await reachesBrowser(...keys), false, `${keys}`);
  }
});

test('full screen shows the truth, whichever side changes it', async () => {
  const tab = await play('play platformer --seed 7');
  const isFull = () => tab.call(() => !!document.fullscreenElement);
  for (const enter of [() => tab.press('F11'), () => tab.clickOn('fullscreen')]) {
    await enter();
    await tab.frameWhere(({ fullscreen }) => fullscreen === 1);
    assert.equal(await isFull(), true);
    await tab.call(() => document.exitFullscreen());
    await tab.frameWhere(({ fullscreen }) => fullscreen === 0);
  }
  await tab.reload();
  await tab.press('ArrowRight');
  assert.equal(await isFull(), false);
});

test('the first click in the maze captures the mouse, and freeing it pauses', async () => {
  const tab = await play('play maze --seed 7', { width: 320, height: 180 });
  for (let load = 0; load < 3; load++) {
    await tab.click(160 + load, 90); // Firefox reports no move to where the pointer was.
    await until('the capture', () => tab.call(() => !!document.pointerLockElement));
    const { frame } = await tab.lastFrame();
    assert.equal((await tab.frameWhere((next) => next.frame > frame + 3)).screen, 'game');
    await tab.call(() => document.exitPointerLock());
    await tab.frameWhere(({ screen }) => screen === 'pause');
    await tab.reload();
  }
});

// How many of the four quarters of the game's picture show more than one colour.
async function quartersDrawn(tab, name) {
  const png = (await tab.keepScreenshot(name)).toString('base64');
  return tab.call(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const [width, height] = [image.width / 3, image.height / 4];
    return [[0, 0], [2, 0], [0, 2.5], [2, 2.5]].filter(([x, y]) => {
      const { data } = pen.getImageData(x * width, y * height, width, height);
      return new Set(new Uint32Array(data.buffer)).size > 1;
    }).length;
  }, png);
}

test('the CPU renderer fills a dense display, and clicks land where things are drawn', async () => {
  const tab = await play('--renderer cpu', { density: 2, width: 960, height: 540 });
  await tab.frameWhere(({ frame }) => frame > 8);
  assert.equal(await quartersDrawn(tab, 'dense-cpu'), 4);
  await tab.act(() => tab.mouse('mouseMoved', 815, 440)); // Where the pointer first is picks nothing.
  await tab.act(() => tab.mouse('mouseMoved', 820, 440));
  await tab.frameWhere(({ game }) => game === 'gears');
});

test('a lost WebGL context comes back, and the CPU takes over if it keeps going', async () => {
  const tab = await play('play platformer --seed 7', { complaint: /keeps resetting/ });
  await tab.press('F5');
  const { hash } = await tab.lastFrame();
  for (const renderer of ['gl', 'gl', 'gl', 'gl', 'cpu']) {
    const { frame } = await tab.lastFrame();
    await tab.call(() => Module.canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    const next = await tab.frameWhere((later) => later.frame > frame + 1);
    assert.deepEqual([next.renderer, next.hash], [renderer, hash]);
    assert.equal(await quartersDrawn(tab, `restored-${renderer}`), 4);
  }
  await tab.press('F5');
  await tab.frameWhere((frame) => frame.hash !== hash);
});

test('"Open a level" is offered only where a level could be edited', async () => {
  const isOffered = (tab) => tab.call(() => !document.getElementById('open').hidden);
  assert.equal(await isOffered(await play('play platformer')), true);
  assert.equal(await isOffered(await play('play platformer --frozen --replay /tmp/platformer.replay',
                                          { files: ['platformer.replay'] })), false);
});

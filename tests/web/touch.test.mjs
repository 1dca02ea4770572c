// The games, played by fingers alone at a phone's size and density.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { until } from './browser.mjs';
import { browser, play, usePhones } from './tabs.mjs';

usePhones();

const UPRIGHT = { width: 390, height: 720 };
const ON_ITS_SIDE = { width: 720, height: 390 };
const [LEFT_THUMB, RIGHT_THUMB] = [1, 2];
const FULL_TILT = 50;

// Software WebGL at three pixels a point is slow, so a test may ask for fewer.
async function onPhone(command, { width, height }, density = 3) {
  const tab = await play(command, { width, height, footer: 0, density });
  const box = await tab.call(() => document.getElementById('canvas').getBoundingClientRect().toJSON());
  const touch = (finger, place) => tab.act(() => tab.finger(finger, place));
  return Object.assign(tab, {
    box,
    touch,
    // Where the engine's own layout puts the stick, the menu's button and the four large ones.
    stick: (x = 0, y = 0) => [80 + x * FULL_TILT, box.height - 80 + y * FULL_TILT],
    menu: [30, 84],
    button: (place) => [box.width - 48 - (place % 2) * 72, box.height - 48 - (place >> 1) * 72],
    async tap(place) {
      await touch(RIGHT_THUMB, place);
      await touch(RIGHT_THUMB);
    },
    async push(x, y) {
      await touch(LEFT_THUMB, this.stick());
      await touch(LEFT_THUMB, this.stick(x, y));
    },
  });
}

test('a level of Foxglove is won by touch, with a jump while running', async () => {
  const tab = await onPhone('play platformer --seed 3 --set length=24 --set chasms=0 --set pillars=0 ' +
                            '--set features=0 --set snails=0 --set hills=0', ON_ITS_SIDE);
  const start = await tab.frameWhere(({ tick }) => tick > 30);
  assert.equal(start.touch, 0);
  await tab.push(-1, 0);
  await tab.touch(RIGHT_THUMB, tab.button(0));
  await tab.frameWhere(({ x, y }) => x < start.x && y < start.y - 0.5);
  await tab.keepScreenshot('touch-platformer');
  await tab.touch(RIGHT_THUMB);
  await tab.frameWhere(({ y }) => y === start.y);
  await tab.touch(LEFT_THUMB, tab.stick(1, 0));
  await tab.frameWhere(({ wins, touch }) => wins === 1 && touch === 1);
  await tab.press('ArrowLeft');
  assert.equal((await tab.lastFrame()).touch, 0);
});

test('a car is driven in the city by touch', async () => {
  const tab = await onPhone('play city --seed 7 --set mission=1_delivery', ON_ITS_SIDE, 2);
  const start = await tab.frameWhere(({ driving }) => driving);
  await tab.touch(RIGHT_THUMB, [tab.box.width - 48, tab.box.height - 140]);
  await tab.frameWhere(({ x, y, driving }) => driving && Math.hypot(x - start.x, y - start.y) > 2);
  await tab.push(1, 0);
  await tab.frameWhere(({ x, y }) => Math.min(Math.abs(x - start.x), Math.abs(y - start.y)) > 0.3);
  await tab.keepScreenshot('touch-city');
});

test('one thumb walks in the maze while the other looks round', async () => {
  const tab = await onPhone('play maze --seed 7 --renderer cpu', UPRIGHT);
  const start = await tab.lastFrame();
  await tab.push(0, -1);
  await tab.frameWhere(({ x, y }) => Math.hypot(x - start.x, y - start.y) > 0.3);
  await tab.touch(RIGHT_THUMB, [220, 250]);
  await tab.touch(RIGHT_THUMB, [320, 250]);
  // 100 points are 300 of a mouse's counts, at a tenth of a degree each.
  const turned = ({ yaw }) => Math.abs(Math.acos(Math.cos(yaw - start.yaw)) - Math.PI / 6) < 0.02;
  await tab.frameWhere(turned);
  await tab.keepScreenshot('touch-maze');
  assert.equal(await tab.call(() => document.pointerLockElement), null);
});

test('the tower is turned by touch, and its menu opens', async () => {
  const tab = await onPhone('play tower --seed 7', UPRIGHT);
  const { view } = await tab.frameWhere(({ tick }) => tick > 10);
  await tab.tap(tab.button(2));
  await tab.frameWhere((frame) => frame.view !== view);
  await tab.keepScreenshot('touch-tower');
  await tab.tap(tab.menu);
  await tab.frameWhere(({ screen }) => screen === 'pause');
  await tab.keepScreenshot('touch-pause');
});

test('a first tap presses what was under it, though the title is then laid out for fingers', async () => {
  const tab = await onPhone('play maze --renderer cpu', ON_ITS_SIDE, 1);
  const menuAboveTheKeys = [375, 300];
  await tab.tap(menuAboveTheKeys);
  await tab.frameWhere(({ screen }) => screen === 'pause');
});

test('the first click after a touch presses what was under it too', async () => {
  const tab = await onPhone('play maze --renderer cpu', ON_ITS_SIDE, 1);
  const [menuAboveTheKeys, resume, menuAtTheFoot] = [[375, 300], [330, 108], [375, 350]];
  await tab.tap(menuAboveTheKeys);
  await tab.frameWhere(({ screen }) => screen === 'pause');
  await tab.tap(resume);
  await tab.frameWhere(({ screen }) => screen === 'game');
  await tab.click(...menuAtTheFoot);
  await tab.frameWhere(({ screen }) => screen === 'pause');
});

for (const [name, size] of Object.entries({ upright: UPRIGHT, sideways: ON_ITS_SIDE })) {
  test(`a tap on a card of the ${name} launcher starts its game`, async () => {
    const tab = await onPhone('', size);
    await tab.frameWhere(({ frame }) => frame > 8);
    await tab.keepScreenshot(`touch-launcher-${name}`);
    await tab.tap([60, tab.box.height - 70]);
    await tab.frameWhere(({ screen }) => screen === 'game');
    await tab.keepScreenshot(`touch-title-${name}`);
  });
}

// Spreads two fingers from a point, in a frozen game. Only the view may change.
async function pinch(tab, [x, y], name) {
  const { hash } = await tab.lastFrame();
  const pictures = [];
  const look = async (stage) => {
    await tab.act(() => tab.finger(LEFT_THUMB, [x - 1 - pictures.length, y]));
    pictures.push(await tab.keepScreenshot(`${name}-${stage}`));
  };
  await tab.touch(LEFT_THUMB, [x, y]);
  await tab.touch(RIGHT_THUMB, [x + 30, y]);
  await look('before');
  await tab.touch(RIGHT_THUMB, [x + 90, y]);
  await look('pinched');
  await tab.touch(LEFT_THUMB);
  await tab.touch(RIGHT_THUMB);
  assert.notDeepEqual(pictures[0], pictures[1]);
  assert.equal((await tab.lastFrame()).hash, hash);
}

test('a pinch zooms the editor and draws nothing, and one finger draws', async () => {
  const tab = await onPhone('edit platformer --seed 7', ON_ITS_SIDE);
  await pinch(tab, [280, 150], 'touch-editor');
  const { hash } = await tab.lastFrame();
  await tab.tap([300, 60]);
  await tab.frameWhere((frame) => frame.hash !== hash);
});

test("a level is drawn on an upright phone, and saved under a name from the phone's keyboard", async () => {
  const tab = await onPhone('edit platformer --seed 7 --renderer cpu', UPRIGHT, 2);
  const [tools, palette, save] = [[30, 24], [77, 24], [120, 608]];
  await tab.tap([200, tab.box.height - 10]);
  const { hash } = await tab.lastFrame();
  await tab.tap(palette);
  await tab.keepScreenshot('touch-editor-palette');
  await tab.tap([300, 300]);
  await tab.frameWhere((frame) => frame.hash !== hash);
  await tab.tap(tools);
  await tab.tap(save);
  const focused = (id) => until(`the focus on ${id}`, () => tab.call((it) => document.activeElement.id === it, id));
  await focused('typing');
  // Such a keyboard sends no keys: it edits the text, and corrects a word by replacing it.
  await tab.act(() => tab.call(() => {
    const field = document.activeElement;
    document.execCommand('insertText', false, 'my cafex');
    document.execCommand('delete');
    field.setSelectionRange(field.value.length - 'cafe'.length, field.value.length);
    document.execCommand('insertText', false, 'café');
  }));
  await tab.keepScreenshot('touch-editor-typing');
  await tab.key('Enter', true);
  await focused('canvas');
  assert.equal(JSON.parse(readFileSync(await browser.download('my café.json'))).game, 'platformer');
  assert.equal((await tab.lastFrame()).touch, 1);
});

test('a pinch zooms the workshop and moves no gear', async () => {
  const tab = await onPhone('play gears --frozen --renderer cpu', UPRIGHT);
  await pinch(tab, [170, 400], 'touch-gears');
  await tab.tap([45, 40]);
  await tab.tap([45, 200]);
  await tab.keepScreenshot('touch-gears-upright');
  for (const y of [600, 560, 500, 440]) {
    await tab.touch(LEFT_THUMB, [60, y]);
  }
  await tab.touch(LEFT_THUMB);
  await tab.keepScreenshot('touch-gears-scrolled');
  await tab.act(() => tab.resize(ON_ITS_SIDE.width, ON_ITS_SIDE.height, 3).then(() => tab.finger(LEFT_THUMB, [500, 200])));
  await tab.keepScreenshot('touch-gears-sideways');
});

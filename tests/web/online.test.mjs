// Online play from a page, through this machine's own relay on the loopback address.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { until } from './browser.mjs';
import { play, visit, WITH_TRACE } from './tabs.mjs';

const { NATIVE, SCRATCH } = process.env;
const EASY_LEVEL = '--seed 3 --set length=24 --set chasms=0 --set pillars=0 --set features=0 --set snails=0 --set hills=0';
const SMALL = { width: 480, height: 270 };

async function startRelay(context) {
  const process = spawn(NATIVE, ['relay', '127.0.0.1:0'], { signal: context.signal }).on('error', () => {});
  const [line] = await once(process.stdout, 'data');
  return { process, address: /127.0.0.1:\d+/.exec(line)[0] };
}

// Resolves to the report of this machine's own program, which plays with no window.
async function playNatively(context, command) {
  const words = `play platformer --headless --report ${command}`.split(' ');
  const { stdout } = await promisify(execFile)(NATIVE, words, { cwd: SCRATCH, signal: context.signal });
  return JSON.parse(stdout);
}

async function openInvitation(query, settings) {
  const tab = await visit({ query, before: WITH_TRACE, ...SMALL, ...settings });
  await until('the question', () => tab.call(() => !!document.getElementById('join')));
  return tab;
}

test('a browser joins from a link, and finishes a level of Foxglove with a native program', async (context) => {
  const { address } = await startRelay(context);
  const ticks = 900;
  const hosted = playNatively(context, `${EASY_LEVEL} --relay ${address} --code fox&glove --players 2 --ticks ${ticks}`);
  const tab = await openInvitation(`?game=platformer&renderer=cpu#relay=${address}&code=fox%26glove`);
  await tab.call((last) => Module.arguments.push('--ticks', `${last}`, '--report'), ticks);
  await tab.keepScreenshot('invitation');
  await tab.clickOn('join');
  await tab.frameWhere(({ online, player }) => online === 'playing' && player === 2);
  await tab.key('ArrowRight', true);
  await tab.keepScreenshot('online');
  const [host, guest] = [await hosted, await tab.report()];
  assert.ok(host.wins >= 1, 'only the browser pressed a key, and nobody won');
  assert.deepEqual([guest.tick, guest.hash, guest.wins], [ticks, host.hash, host.wins]);
});

test("the Host page's link brings a second tab in, and the first plays on while hidden", async (context) => {
  const relay = await startRelay(context);
  // Firefox may add a line of its own when the relay goes.
  const complaint = /relay has been stopped|connection to \S+ was interrupted/;
  const before = '(navigator.clipboard ?? {}).writeText = async (text) => { window.copied = text; };';
  const host = await play(`play platformer ${EASY_LEVEL} --renderer cpu --relay ${relay.address}`, { before, complaint, ...SMALL });
  await host.frameWhere(({ online }) => online === 'playing');
  await host.keepScreenshot('hosting');
  await host.press('Enter');
  const link = new URL(await until('the link', () => host.call(() => window.copied)));
  assert.equal(link.origin, await host.call(() => location.origin));

  const guest = await openInvitation(`${link.search}&renderer=cpu${link.hash}`, { complaint });
  await guest.toFront();
  await until('the first tab to be hidden', () => host.call(() => document.hidden));
  await guest.clickOn('join');
  const joined = await guest.frameWhere(({ online, player }) => online === 'playing' && player === 2);
  await guest.frameWhere(({ online, tick }) => online === 'playing' && tick > joined.tick + 300);
  assert.equal(await host.call(() => document.hidden), true);

  relay.process.kill();
  await guest.frameWhere(({ online }) => online === 'alone');
  await until('word of the relay', () => guest.errors.some((error) => /relay has been stopped/.test(error)));
});

test('an invitation contacts nobody until the player agrees', async (context) => {
  let visits = 0;
  const relay = createServer((socket) => { visits++; socket.destroy(); }).listen(0, '127.0.0.1');
  context.after(() => relay.close());
  await once(relay, 'listening');
  const address = `127.0.0.1:${relay.address().port}`;
  const tab = await openInvitation(`#relay=ws://${address}/room&code=abc`, { complaint: /connection|relay/ });
  await until('the program', () => tab.call(() => !!Module.asm));
  assert.ok((await tab.call(() => document.getElementById('message').textContent)).includes(address));
  assert.equal(visits, 0);
  await tab.clickOn('join');
  assert.match((await tab.frameWhere(({ message }) => message)).message, /relay/);
  assert.ok(visits > 0);
});

test('a damaged invitation is explained', async () => {
  for (const fragment of ['relay=127.0.0.1:1', 'relay=--replay&code=abc', 'relay=127.0.0.1:1&code=--demo',
                          'relay=ws://name@127.0.0.1:1&code=abc', 'relay=<b>&code=abc']) {
    const tab = await visit({ query: `#${fragment}` });
    assert.match(await tab.ending(), /invitation is damaged/, fragment);
  }
});

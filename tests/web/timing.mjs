// Prints a table of each game's times in the browser and natively. scripts/time-web runs this.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { Browser, until } from './browser.mjs';

const { SITE, NATIVE, SCRATCH, GAMES } = process.env;
const FEWEST_TICKS = 6000;
const NATIVE_MS = 1000; // Each demo is made to last about this long.
const ROUNDS = 3;
const lengths = {}; // Of each game's demo, in ticks.

const browser = await Browser.open(SITE, SCRATCH);
// An isolated page has a finer clock.
browser.server.headers = { 'Cross-Origin-Opener-Policy': 'same-origin',
                           'Cross-Origin-Embedder-Policy': 'require-corp' };

// Each returns what the program printed, and the milliseconds of processor time that it took.
async function inBrowser(words) {
  // The clock starts with the program, which is held back until then.
  const before = `window.quoinArguments = ${JSON.stringify(words)};
    addEventListener('DOMContentLoaded', () => Module.preRun.push(() => Module.addRunDependency('clock')));`;
  const page = await browser.visit({ before, width: 640, height: 400 });
  await until('the program', () => page.call(() => !!window.Module?.asm));
  await page.send('Performance.enable');
  await page.call(() => { setTimeout(() => Module.removeRunDependency('clock')); });
  await until(words.join(' '), () => page.call(() => !document.getElementById('again').hidden));
  assert.deepEqual(page.errors, []);
  const { metrics } = await page.send('Performance.getMetrics');
  const seconds = metrics.find(({ name }) => name === 'ThreadTime').value;
  await page.send('Page.close');
  return { printed: page.printed.join(''), took: 1000 * seconds };
}

function natively(words) {
  const { stdout, stderr } = spawnSync('bash', ['-c', 'TIMEFORMAT="%U %S"; time "$@"', '-', NATIVE, ...words],
                                       { cwd: SCRATCH, encoding: 'utf8' });
  const [user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { printed: stdout, took: 1000 * (user + system) };
}

async function leastOf(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await measure());
  }
  return Math.min(...times);
}

// A tick is too short for a page's clock, so a demo is timed whole, less one that ends at once.
async function tickTime(run, game) {
  const demo = (ticks) => `play ${game} --seed 7 --demo --headless --threads 1 --ticks ${ticks}`.split(' ');
  lengths[game] ??= FEWEST_TICKS * Math.ceil(NATIVE_MS / natively(demo(FEWEST_TICKS)).took);
  const timeOf = (ticks) => leastOf(async () => (await run(demo(ticks))).took);
  return (await timeOf(lengths[game]) - await timeOf(1)) / lengths[game];
}

async function frameTime(run, game) {
  const { printed } = await run(`bench ${game}-frame --json --threads 1 --samples 60`.split(' '));
  return JSON.parse(printed).median_ms;
}

console.log('| Game | Tick, ms | Native | Ratio | CPU frame, ms | Native | Ratio |\n|---|---|---|---|---|---|---|');
for (const game of GAMES.split(/\s+/)) {
  const cells = [];
  for (const measure of [tickTime, frameTime]) {
    const [web, own] = [await measure(inBrowser, game), await measure(natively, game)];
    cells.push(web.toPrecision(2), own.toPrecision(2), (web / own).toFixed(1));
  }
  console.log(`| ${game} | ${cells.join(' | ')} |`);
}
await browser.close();

// A fresh Chromium, or Firefox if BROWSER says so, with a server for its site.
import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Server } from './server.mjs';
import { until } from './waiting.mjs';

export const IS_FIREFOX = process.env.BROWSER === 'firefox';
const driver = await import(IS_FIREFOX ? './firefox.mjs' : './chromium.mjs');
export const { Page } = driver;
export { until };

export class Browser {
  #driven;

  // The profile and the downloads go in new folders under `scratch`. On a phone, pages are told
  // that a finger is the only pointer.
  static async open(site, scratch, isPhone = false) {
    const browser = new Browser();
    browser.downloads = await mkdtemp(join(scratch, 'downloads-'));
    browser.server = await Server.open(site);
    const profile = await mkdtemp(join(scratch, 'profile-'));
    browser.#driven = await driver.Browser.open(profile, browser.downloads, isPhone);
    return browser;
  }

  // `query` follows the site's address. `before` is JavaScript that runs ahead of the page's own.
  visit({ query = '', ...more }, Kind) {
    return this.#driven.visit({ url: this.server.address + query, ...more }, Kind);
  }

  // Waits for a download, and returns its path.
  async download(name) {
    const path = join(this.downloads, name);
    await until(`the download of ${name}`, async () => (await readFile(path).catch(() => '')).length);
    return path;
  }

  async close() {
    this.server.close();
    await this.#driven.close();
  }
}

import sharp from 'sharp';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { launchChromium, SCREENS } from '../../dev/scripts/chromium.ts';
import { serve } from '../../src/faces/web/serve.ts';
import { fetchUrl } from '../../src/net/guarded-fetch.ts';
import { news, openWorld } from '../support/world.ts';

export const WIDTHS = Object.keys(SCREENS);

/** For a channel that is never sent to. Nothing listens there. */
export const BLUESKY = {
  destination: { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' },
  cards: false,
};

export const picture = async () => ({
  name: 'blue.png',
  mimeType: 'image/png',
  buffer: await sharp({ create: { width: 30, height: 20, channels: 3, background: 'blue' } })
    .png()
    .toBuffer(),
});

/** A preview reads the card of any link, and no test may so much as look up example.com. */
const onLoopbackOnly = async (url, options) =>
  URL.parse(url)?.hostname === '127.0.0.1'
    ? fetchUrl(url, options)
    : { kind: 'failed', cause: 'it is not on loopback' };

/** Starts a browser for the file. What it returns opens a world's console, signed in, on the real server. */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (world, route = '', { screen = 'desktop', scopes = undefined } = {}) => {
    const server = await serve({
      runtime: () => ({ fetch: onLoopbackOnly, ...world.runtime }),
      consoleDir: inject('consoleDir'),
      scopes,
    });
    // Far from any channel's zone, so that a time shown in the browser's own zone is caught.
    const context = await browser.newContext({ viewport: SCREENS[screen], timezoneId: 'Pacific/Honolulu' });
    const page = await context.newPage();
    page.setDefaultTimeout(15_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on('request', (request) => request.url().includes(server.url) || faults.push(request.url()));
    let closing: Promise<void> | undefined;
    const stopServer = () => {
      closing ??= server.close();
      return closing;
    };
    onTestFinished(async () => {
      await context.close();
      await stopServer();
      expect(faults).toEqual([]);
    });

    const visit = (route) => page.goto(`${server.url}/#/${route}`);
    await page.goto(server.signInUrl);
    if (route) await visit(route);
    return {
      page,
      server,
      stopServer,
      visit,
      button: (name, within = page) => within.getByRole('button', { name, exact: true }),
      /** Holds back the answers of a route until what it gives is called. Dry runs pass. */
      async delay(name) {
        const { promise, resolve } = Promise.withResolvers();
        await page.route(`**/api/${name}`, async (route) => {
          if (!route.request().postDataBuffer()?.includes('"dryRun":true')) await promise;
          await route.continue();
        });
        return resolve;
      },
      row: (text) => page.locator('.items > li', { hasText: text }),
      /** Waits for the elements' text, as it is rendered, to meet an expectation. */
      textOf: (selector) =>
        expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('\n')),
      order: () => expect.poll(() => page.locator('.summary > a').allInnerTexts()),
    };
  };
}

/** Monday's 09:00 slot has breached: its two stories were fresh at intake, and then the limit was cut. */
export async function openBreach(options = {}, fields = {}) {
  const world = await openWorld('sqlite', options);
  await world.import([news('a', '2027-01-03T09:00:00Z', fields), news('b', '2027-01-03T10:00:00Z')]);
  world.changeSettings({ freshness: '12h' });
  await world.runUntil('2027-01-04T09:30:00Z');
  return world;
}

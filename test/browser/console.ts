import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { launchChromium, SCREENS } from '../../dev/scripts/chromium.ts';
import { serve } from '../../src/faces/web/serve.ts';
import { news, openWorld } from '../support/world.ts';

export const WIDTHS = Object.keys(SCREENS);

/** For a channel that is never sent to. Nothing listens there. */
export const BLUESKY = {
  destination: { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' },
  cards: false,
};

/** Starts a browser for the file. What it returns opens a world's console, signed in, on the real server. */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (world, route = '', { screen = 'desktop', scopes = undefined } = {}) => {
    const server = await serve({ runtime: () => world.runtime, consoleDir: inject('consoleDir'), scopes });
    // Far from any channel's zone, so that a time shown in the browser's own zone is caught.
    const page = await browser.newPage({ viewport: SCREENS[screen], timezoneId: 'Pacific/Honolulu' });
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
      await page.close();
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

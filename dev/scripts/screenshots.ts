import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { serve } from '../../src/faces/web/serve.ts';
import { bundleConsole } from './bundle-console.ts';
import { launchChromium, SCREENS } from './chromium.ts';
import { lineUp } from './screenshots/line-up.ts';
import { playMonth } from './screenshots/month.ts';
import { openStage } from './screenshots/stage.ts';
import { DRAFT, SHEET, SUNRISE } from './screenshots/stock.ts';

const out = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'slotline-screenshots-'));
mkdirSync(out, { recursive: true });

const PAGES: Record<string, { route: string; prepare?(page: Page): Promise<void> }> = {
  calendar: { route: 'calendar' },
  month: { route: 'calendar?month=2027-01' },
  'all-channels': { route: 'calendar?all=true' },
  moving: { route: 'calendar', prepare: carryPost },
  breach: { route: 'slot?id=posts-20270127T180000Z' },
  substituted: { route: 'slot?id=posts-20270126T123000Z' },
  queue: { route: 'queue' },
  selected: { route: 'queue', prepare: tickRows },
  published: { route: 'queue?list=published' },
  needs: { route: 'needs' },
  drop: { route: 'import' },
  import: { route: 'import', prepare: chooseFile },
  feeds: { route: 'feeds' },
  aside: { route: 'queue?list=aside' },
  empty: { route: 'queue?list=aside&channel=articles' },
  edit: { route: 'item?id=leap-smear', prepare: (page) => page.getByText('It will not go out').waitFor() },
  compose: { route: 'compose', prepare: writePost },
  report: { route: 'report' },
  'signed-out': { route: 'calendar', prepare: signOut },
};

async function writePost(page: Page) {
  const easel = await browser.newPage();
  await easel.setContent(SUNRISE);
  const buffer = await easel.locator('svg').screenshot();
  await easel.close();
  await page.getByLabel('Text', { exact: true }).fill(DRAFT);
  await page.getByLabel('Image').setInputFiles({ name: 'sunrise.png', mimeType: 'image/png', buffer });
  await page.getByLabel('Alt text of image 1').fill('A pale sun rising behind three blue hills');
  await page.locator('.gates[aria-busy=false]').getByText('It will wait').waitFor();
}

async function carryPost(page: Page) {
  await page.locator('.grip:visible').first().press('Space');
  await page.locator('[data-drop].slot:visible').nth(1).click();
  await page.locator('.carrying .state').waitFor();
}

async function tickRows(page: Page) {
  await page.getByRole('button', { name: 'Select' }).click();
  for (const row of [0, 2]) await page.locator('.tick input').nth(row).check();
}

async function chooseFile(page: Page) {
  const file = { name: 'february.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) };
  await page.getByLabel('Choose a file').setInputFiles(file);
  await page.locator('.quoted').waitFor();
}

/** A full-page shot would leave the sidebar as short as the window. */
async function fitToPage(page: Page) {
  const height = Math.ceil((await page.locator('body').boundingBox())?.height ?? 0);
  if (height > SCREENS.desktop.height) await page.setViewportSize({ ...SCREENS.desktop, height });
}

async function signOut(page: Page) {
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: 'Sign out' }).click();
}

const dir = mkdtempSync(join(tmpdir(), 'slotline-stage-'));
const consoleDir = join(dir, 'console');
const [stage, browser] = await Promise.all([openStage(dir), launchChromium(), bundleConsole(consoleDir)]);
const server = await serve({ runtime: stage.runtime, consoleDir });

async function shoot(screen: keyof typeof SCREENS, colorScheme: 'light' | 'dark') {
  const page = await browser.newPage({ viewport: SCREENS[screen], colorScheme, deviceScaleFactor: 1.5 });
  await page.goto(server.signInUrl);
  for (const [name, { route, prepare }] of Object.entries(PAGES)) {
    await page.goto('about:blank');
    await page.setViewportSize(SCREENS[screen]);
    await page.goto(`${server.url}/#/${route}`);
    await page.locator('h1').waitFor();
    await page.locator('body:not(:has([aria-busy=true]))').waitFor();
    await prepare?.(page);
    await page.locator('span.picture').first().waitFor({ state: 'detached' });
    if (screen === 'desktop') await fitToPage(page);
    await sharp(await page.screenshot())
      .png({ palette: true, effort: 4 })
      .toFile(join(out, `${name}-${screen}-${colorScheme}.png`));
  }
}

try {
  await playMonth(stage);
  for (const screen of ['desktop', 'phone'] as const) {
    await Promise.all([shoot(screen, 'light'), shoot(screen, 'dark')]);
  }
  const png = (name: string) => join(out, `${name}.png`);
  await lineUp(
    [png('calendar-phone-light'), png('breach-phone-dark'), png('queue-phone-light')],
    png('phones'),
  );
  console.log(`The screenshots are in ${out}.`);
} finally {
  await Promise.all([browser.close(), server.close(), stage.close()]);
  rmSync(dir, { recursive: true, force: true });
}

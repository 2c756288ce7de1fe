import type { Page } from 'playwright-core';
import { launchChromium, SCREENS } from '../scripts/chromium.ts';
import { startConsole } from './sizes/server.ts';
import { freshPost, stocked } from './sizes/stocks.ts';
import { timed } from './sizes/timed.ts';
import { jsonLines } from './stock.ts';
import { printTable, summarise } from './summary.ts';

const RUNS = 5;

const STOCKS = { Small: { queued: 100, published: 100 }, Large: { queued: 10_000, published: 5000 } };

interface Scene {
  route: string;
  /** What is there once it has been drawn. */
  drawn: string;
  /** If this is given, it is timed in place of the page's loading. It gives what to wait for. */
  act?(page: Page): Promise<string>;
}

const nextMonth = new Date(new Date().setUTCDate(32)).toISOString().slice(0, 7);

const SCENES: Record<string, Scene> = {
  'A week': { route: 'calendar', drawn: '.slot' },
  'A month': { route: `calendar?month=${nextMonth}`, drawn: '.slot' },
  'The queue': { route: 'queue', drawn: '.items' },
  'A search of it': { route: 'queue?search=q9', drawn: '.items' },
  'What is published': { route: 'queue?list=published', drawn: '.items' },
  'The verdict on a drag': { route: 'queue', drawn: '.items', act: aim },
  'The check of a file of 100 rows': { route: 'import', drawn: '.chooser', act: chooseFile },
};

async function aim(page: Page): Promise<string> {
  await page.locator('.grip').first().dispatchEvent('click');
  await page.locator('[data-drop]').nth(5).dispatchEvent('click');
  return '.carrying .state.good';
}

async function chooseFile(page: Page): Promise<string> {
  const rows = jsonLines(Array.from({ length: 100 }, () => ({ text: freshPost() })));
  await page.setInputFiles('[type=file]', {
    name: 'a.jsonl',
    mimeType: 'text/plain',
    buffer: Buffer.from(rows),
  });
  return '.items';
}

async function sample(page: Page, origin: string, { route, drawn, act }: Scene): Promise<number> {
  // A locator looks less and less often, which would round a long wait up.
  const until = (selector: string) =>
    page.evaluate(
      `(async () => { while (!document.querySelector('${selector}')) await new Promise(requestAnimationFrame); })()`,
    );
  await page.goto('about:blank');
  const loading = await timed(() => page.goto(`${origin}/#/${route}`).then(() => until(drawn)));
  // What one page has asked for is not left to weigh on the next.
  await page.waitForLoadState('networkidle');
  return (act ? await timed(() => act(page).then(until)) : loading).ms;
}

/** Each screen in Chromium, from an empty tab, served by the built command. */
export async function run(): Promise<void> {
  const browser = await launchChromium();
  const rows = Object.entries(SCENES).map(([what, scene]) => ({
    what,
    scene,
    cells: new Map<string, number>(),
  }));
  for (const [name, shape] of Object.entries(STOCKS)) {
    const { address, close } = await startConsole(await stocked(shape));
    const page = await browser.newPage({ viewport: SCREENS.desktop });
    await page.goto(address);
    for (const { scene, cells } of rows) {
      const samples = [];
      for (let run = 0; run < RUNS; run++) samples.push(await sample(page, new URL(address).origin, scene));
      cells.set(name, summarise(samples).median);
    }
    await page.close();
    await close();
  }
  await browser.close();
  printTable(rows.map(({ what, cells }) => ({ 'Median, ms': what, ...Object.fromEntries(cells) })));
}

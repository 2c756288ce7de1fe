import axe from 'axe-core';

/** What axe finds serious on the page as it stands. The dark scheme differs only in colour, so it needs only that check. */
export async function faultsOf(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const run = async (colorScheme, options) => {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate((options) => window.axe.run(options), options);
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`));
  };
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [
    ...(await run('light', { resultTypes: ['violations'] })),
    ...(await run('dark', {
      resultTypes: ['violations'],
      runOnly: ['color-contrast', 'link-in-text-block'],
    })),
    ...(overflows ? ['It scrolls sideways.'] : []),
  ];
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const SCREENS = { desktop: { width: 1360, height: 740 }, phone: { width: 375, height: 780 } };

function findChromium(): string {
  const name = process.env.CHROMIUM ?? 'chromium';
  const places = [...(process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)), name];
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  throw new Error(`${name} was not found. Install Chromium, or set CHROMIUM to its path.`);
}

/** The machine's own Chromium, which can resolve no name and so reaches only loopback. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });

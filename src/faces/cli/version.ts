import { readFileSync } from 'node:fs';

export const version = (): string =>
  JSON.parse(readFileSync(new URL(import.meta.resolve('slotline/package.json')), 'utf8')).version;

import { afterAll, describe } from 'vitest';
import { closeServer } from '../../dev/sandbox/loopback.ts';
import { assembly, blog, proxy, receiver } from './stack/shared.ts';

// One file runs them all, because a file is the most that can share a synthesis.
describe('the template', () => import('./stack/template.ts'));
describe("a slot's run", () => import('./stack/slots.ts'));
describe('what it can publish', () => import('./stack/forms.ts'));
describe('the console', () => import('./stack/console.ts'));
describe('the keeper', () => import('./stack/keeper.ts'));
describe('feeds', () => import('./stack/feeds.ts'));
describe('alarms and permissions', () => import('./stack/alarms.ts'));

afterAll(async () => {
  assembly.remove();
  await Promise.all([proxy.close(), blog.close(), closeServer(receiver)]);
});

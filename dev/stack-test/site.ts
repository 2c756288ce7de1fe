import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from '../../src/domain/errors.ts';
import { slotId } from '../../src/domain/slot-run/slot.ts';
import { ceilToSecond, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { openAccount } from '../../src/hosts/aws/admin/account.ts';
import { poll } from '../../src/hosts/aws/admin/poll.ts';
import { findStack, type Stack } from '../../src/hosts/aws/admin/stack.ts';
import type { ResultOf } from '../../src/operations/operation.ts';
import type { trail } from '../../src/operations/reports/trail.ts';
import type { SlotView } from '../../src/operations/views.ts';
import { systemClock } from '../../src/runtime/clock.ts';
import type { Bluesky } from './bluesky.ts';
import type { Channels } from './step.ts';

type Answer<T> = T & { ok: boolean; problems?: Problem[] };

/** Looks every few seconds until it finds something, and gives `undefined` if it has not in that time. */
export const within = <T>(time: number, look: () => Promise<T | undefined>) =>
  poll(systemClock, Date.now() + time, look);

/** A user's folder, and the installed command that they run in it. All that the command prints goes to `commands.log`. */
export class Site {
  readonly dir: string;
  readonly stackName: string;
  /** Replace it to run another release. */
  command: string;
  /** The secrets that its commands find in their environment. */
  readonly env: NodeJS.ProcessEnv;
  /** Other sections of the settings, which the next `configure` writes. */
  sections: object = {};
  readonly #bluesky: Bluesky;
  #channels: Channels = {};

  constructor(parent: string, stackName: string, command: string, bluesky: Bluesky) {
    this.dir = join(parent, stackName);
    this.stackName = stackName;
    this.command = command;
    this.env = { BLUESKY_PASSWORD: bluesky.password };
    this.#bluesky = bluesky;
    mkdirSync(this.dir, { recursive: true });
  }

  /** Adds these channels to slotline.yaml, or replaces them. */
  configure(changed: Channels): void {
    this.#channels = { ...this.#channels, ...changed };
    const { handle, service } = this.#bluesky;
    const usual = { timezone: 'UTC', slots: [], destination: { type: 'bluesky', handle, service } };
    const channels = Object.entries(this.#channels).map(([name, own]) => [name, { ...usual, ...own }]);
    const settings = {
      ...this.sections,
      channels: Object.fromEntries(channels),
      aws: { stackName: this.stackName, console: true },
    };
    writeFileSync(join(this.dir, 'slotline.yaml'), JSON.stringify(settings, null, 2));
  }

  /** Gives the command's JSON answer, even if that is a refusal. */
  try<T = object>(...args: string[]): Promise<Answer<T>> {
    const options = { cwd: this.dir, env: { ...process.env, ...this.env } };
    return new Promise<string>((resolve, reject) => {
      execFile(process.execPath, [this.command, ...args, '--json'], options, (error, stdout, stderr) => {
        appendFileSync(join(this.dir, 'commands.log'), `$ slotline ${args.join(' ')}\n${stderr}${stdout}\n`);
        return stdout ? resolve(stdout) : reject(error);
      });
    }).then(JSON.parse);
  }

  async run<T = object>(...args: string[]): Promise<T> {
    const answer = await this.try<T>(...args);
    assert(
      answer.ok,
      `slotline ${args.join(' ')}: ${answer.problems?.map(({ message }) => message).join(' ')}`,
    );
    return answer;
  }

  async stack(): Promise<Stack> {
    return findStack(await openAccount(undefined), this.stackName);
  }

  /** A text that no other run has posted. */
  text(words: string): string {
    return `${words} (${this.stackName})`;
  }

  /** Pins a post this far ahead, and gives its slot's id. */
  async pin(channel: string, text: string, ahead: number): Promise<string> {
    const at = ceilToSecond(Date.now() + ahead);
    await this.run('add', '--aws', '--channel', channel, '--at', rfc3339(at), text);
    return slotId(channel, at);
  }

  async slot(id: string): Promise<SlotView> {
    const { slot } = await this.run<ResultOf<typeof trail>>('trail', '--aws', id);
    assert(slot, `There is no slot ${id}.`);
    return slot;
  }

  /** Waits for the slot's time, and then for its outcome. */
  async ending(id: string): Promise<SlotView> {
    await systemClock.sleepUntil(Date.parse((await this.slot(id)).at) + 2000);
    const ended = await within(5 * MINUTE, async () => {
      const slot = await this.slot(id);
      return ['scheduled', 'in_flight', 'substitute_search'].includes(slot.state) ? undefined : slot;
    });
    assert(ended, `${id} had no outcome five minutes after its time.`);
    return ended;
  }

  /** The one post in the account that has this text. */
  async post(text: string) {
    const [post, ...more] = await this.#bluesky.postsSaying(text);
    assert(post, `The account has no post that says "${text}".`);
    assert.equal(more.length, 0, `"${text}" was posted more than once.`);
    return post.value;
  }
}

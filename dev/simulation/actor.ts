import { Failure } from '../../src/domain/errors.ts';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import type { Fault } from './weather.ts';
import type { World } from './world.ts';

/** What an actor's caller sees of an injected fault. Any other exception is the product's own. */
export class Injected extends Failure {
  constructor(message: string) {
    super('outside', message);
  }
}

const CALL_FAULTS: Fault[] = [
  'crash before a call',
  'crash after a call',
  'stall before a call',
  'stall after a call',
  'lost request',
  'lost reply',
  'request that lands late',
];

/** After this the caller of a stalled function gives it up, though it may still wake and go on. */
const FUNCTION_TIMEOUT = 30 * SECOND;

interface Call {
  service: 'store' | 'pds' | 'scheduler' | 'feed';
  /** Multiplies the odds of a fault. Writes are few, and they are where it hurts. */
  weight: number;
  /** How long the caller waits for an answer that never comes. */
  timeout: number;
}

/** One invocation of a function, or one command of a user. It shares no memory with any other. */
export class Actor {
  readonly world: World;
  readonly name: string;
  /** The slot whose execution invoked it. */
  readonly slotId?: string;
  readonly isUser: boolean;
  /** Whether the channel was paused when it last wrote, and the item that it then took the send lock for. It is unset if it has written nothing. */
  lastWrite?: { paused: boolean; locked?: string };
  #abandon: (error: Injected) => void = () => {};

  constructor(
    world: World,
    name: string,
    { slotId, isUser = false }: { slotId?: string; isUser?: boolean } = {},
  ) {
    this.world = world;
    this.name = name;
    this.slotId = slotId;
    this.isUser = isUser;
  }

  /** Gives what `work` returns, or nothing if it failed, crashed or timed out. */
  run<T>(work: () => Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const fail = (error: unknown) => {
        this.report(error);
        resolve(undefined);
      };
      this.#abandon = fail;
      work().then(resolve, fail);
    });
  }

  report(error: unknown): void {
    const { journal } = this.world;
    // A function that began before a rename is stopped, and is tried again like any other that fails.
    const isOutdated = error instanceof Failure && error.problems[0]?.code === 'channel_renamed';
    if (isOutdated) journal.count('settings changed: functions stopped by a rename');
    if (error instanceof Injected || isOutdated) journal.note(this.name, `Failed: ${error.message}`);
    else journal.fail('error', `${this.name} threw ${error instanceof Error ? error.stack : error}`);
  }

  /** Every call to the outside goes through here: it is where actors interleave, and where faults strike. */
  call<T>({ service, weight, timeout }: Call, perform: () => T | Promise<T>): Promise<T> {
    const { timeline, random, weather } = this.world;
    const fault = weather.isDown(service)
      ? 'lost request'
      : CALL_FAULTS.find((each) => weather.strikes(each, this.name, weight));
    const latency = service === 'pds' ? random.spread(10, 300) : random.spread(1, 15);
    const long = () => weather.lasts(random.spread(SECOND / 2, 8 * MINUTE));

    return new Promise((resolve, reject) => {
      const arrive = (delay: number, then?: (reply: T) => unknown) =>
        timeline.after(delay, async () => {
          try {
            const reply = await perform();
            then?.(reply);
          } catch (error) {
            reject(error);
          }
        });
      const giveUp = () =>
        timeline.after(weather.lasts(random.pick([latency, timeout])), () =>
          reject(new Injected(`the ${service} did not answer`)),
        );
      const crash = () => this.#abandon(new Injected('it crashed'));
      const stall = () => {
        const duration = long();
        if (duration > FUNCTION_TIMEOUT)
          timeline.after(FUNCTION_TIMEOUT, () => this.#abandon(new Injected('it timed out')));
        return duration;
      };

      switch (fault) {
        case 'crash before a call':
          return crash();
        case 'crash after a call':
          return arrive(latency, crash);
        case 'stall before a call':
          return arrive(stall(), resolve);
        case 'stall after a call':
          return arrive(latency, (reply) => timeline.after(stall(), () => resolve(reply)));
        case 'lost request':
          return giveUp();
        case 'lost reply':
          return arrive(latency, giveUp);
        case 'request that lands late':
          giveUp();
          return arrive(long());
        default:
          return arrive(latency, resolve);
      }
    });
  }
}

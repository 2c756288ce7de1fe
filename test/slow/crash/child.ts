import { writeSync } from 'node:fs';
import { choose } from '../../../src/domain/slot-run/selection.ts';
import { Engine } from '../../../src/hosts/local/engine.ts';
import { openWorkspace } from '../../../src/hosts/local/workspace.ts';
import { withSlot } from '../../../src/runtime/stored-ledger.ts';
import { select } from '../../../src/steps/select.ts';
import { virtualClock } from '../../support/clock.ts';
import { runToDeath } from './writes.ts';

// A process of its own on a workspace. Each message names a command and the time, and is answered with its result.

const clock = virtualClock(0);
const observer = {
  transition() {},
  async notify() {},
  error(message, cause) {
    console.error(message, cause);
    process.exit(1);
  },
};
const workspace = openWorkspace(process.argv[2], { clock, observer });
const runtime = workspace.runtime();
const engine = new Engine(workspace.runtime, workspace.executions);

const go = Promise.withResolvers();
let claims = [];

const commands = {
  runDue: () => engine.runDue(),

  runToDeath: (plan) =>
    runToDeath(runtime, workspace.executions, plan, (death) => {
      writeSync(1, JSON.stringify(death));
      process.kill(process.pid, 'SIGKILL');
    }),

  select: ({ slotIds }) => Promise.all(slotIds.map((id) => select(runtime, id))),

  /** Opens each slot as far as its commit, and says which item each is about to claim. */
  decide({ slotIds }) {
    const decisions = slotIds.map(() => Promise.withResolvers());
    claims = slotIds.map((id, index) =>
      withSlot(runtime, id, async (ledger, scheduled) => {
        const slot = await choose(ledger, scheduled);
        decisions[index].resolve(slot.itemId);
        await go.promise;
        return slot;
      }),
    );
    return Promise.all(decisions.map(({ promise }) => promise));
  },

  commit() {
    go.resolve();
    return Promise.all(claims);
  },
};

process.on('message', async ({ command, now, ...input }) => {
  clock.set(now);
  process.send({ result: await commands[command](input) });
});

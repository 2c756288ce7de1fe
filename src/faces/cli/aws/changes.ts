import { isDeepStrictEqual } from 'node:util';
import type { Account } from '../../../hosts/aws/admin/account.ts';
import { deployedTemplate, type Template } from '../../../hosts/aws/admin/own-stack.ts';
import { findStack } from '../../../hosts/aws/admin/stack.ts';
import { forecast } from '../../../operations/reports/forecast.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import type { Settings } from '../../../settings/schema.ts';
import { counted, Printer } from '../render/printer.ts';
import type { Session } from '../session.ts';
import { changedSettings, connectTo } from './connect.ts';

const DAYS = 7;
const SLOTS_SHOWN = 40;

/** What a deployment would do to a stack that is there: to its resources, its settings and its coming slots. */
export async function previewChanges(
  session: Session,
  account: Account,
  settings: Settings,
  template: Template,
) {
  const { stackName } = settings.aws;
  const { runtime } = await connectTo(session, await findStack(account, stackName));
  const changes = {
    resources: differences(
      new Map(Object.entries((await deployedTemplate(account, stackName)).Resources)),
      new Map(Object.entries(template.Resources)),
    ).map(({ key, change, either }) => ({ id: key, type: either.Type, change })),
    settings: changedSettings(settings, runtime.settings),
    slots: await slotChanges(runtime, settings),
  };
  // A channel that is leaving has its zone only in the deployed settings.
  const channels = new Map([...runtime.settings.channels, ...settings.channels]);
  const print = new Printer({ ...settings, channels }, session.terminal.stdout);
  const { resources, slots } = changes;
  const sections = [
    `${counted(resources.length, 'resource')} would change.`,
    resources.length > 0 &&
      print.table(resources.map(({ id, type, change }) => ({ CHANGE: change, TYPE: type, RESOURCE: id }))),
    changes.settings.length > 0 && `The settings would change in ${changes.settings.join(', ')}.`,
    `${counted(slots.length, 'slot')} in the next ${DAYS} days would change.`,
    print.byChannel(slots.slice(0, SLOTS_SHOWN), ({ at, channel, change, was, itemId }) => ({
      SLOT: print.time(at, channel),
      CHANGE: change,
      'SENDS NOW': was,
      'WOULD SEND': itemId,
    })),
    slots.length > SLOTS_SHOWN && `...and ${slots.length - SLOTS_SHOWN} more. --json lists all.`,
  ];
  return { changes, text: sections.filter(Boolean).join('\n') };
}

/** The forecast of the deployed stock under the new settings, beside that under the old. */
async function slotChanges(runtime: Runtime, settings: Settings) {
  // One instant for both, or a slot at either end of the week could seem to come or go.
  const now = runtime.clock.now();
  const clock = { ...runtime.clock, now: () => now };
  const slotsUnder = async (settings: Settings) => {
    const { slots } = await forecast({ ...runtime, settings, clock }, { days: DAYS });
    return new Map(slots.map(({ id, channel, at, itemId }) => [id, { channel, at, itemId }]));
  };
  return differences(await slotsUnder(runtime.settings), await slotsUnder(settings))
    .map(({ key, change, either: { channel, at }, before, after }) => ({
      id: key,
      channel,
      at,
      change,
      was: before?.itemId ?? null,
      itemId: after?.itemId ?? null,
    }))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function differences<T>(old: Map<string, T>, next: Map<string, T>) {
  return [...new Map([...old, ...next])].flatMap(([key, either]) => {
    const [before, after] = [old.get(key), next.get(key)];
    const change = !before ? 'added' : after ? 'changed' : 'removed';
    return isDeepStrictEqual(before, after) ? [] : { key, change, either, before, after };
  });
}

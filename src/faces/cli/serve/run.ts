import { placeOf } from '../../../destinations/index.ts';
import { Failure, messageOf } from '../../../domain/errors.ts';
import { isFinal, type Slot, type SlotEvent } from '../../../domain/slot-run/slot.ts';
import { DAY, MINUTE, rfc3339, SECOND } from '../../../domain/time.ts';
import { Engine } from '../../../hosts/local/engine.ts';
import { fillSlots } from '../../../hosts/local/fill-slots.ts';
import { forecast } from '../../../operations/reports/forecast.ts';
import { slotView } from '../../../operations/views.ts';
import type { Observer } from '../../../runtime/runtime.ts';
import type { Outcome } from '../define.ts';
import { counted, type Printer } from '../render/printer.ts';
import { forecastText } from '../render/reports.ts';
import { paintState } from '../render/table.ts';
import type { Session } from '../session.ts';
import { type Output, plain } from '../terminal.ts';
import { relayConsole } from './console-relay.ts';
import { stopSignal } from './lasting.ts';
import { onPort } from './port.ts';

const CHANNELS_LISTED = 10;

interface RunOptions {
  once?: boolean;
  dryRun?: boolean;
  port?: number;
  console?: boolean;
}

export async function run(
  session: Session,
  { once = false, dryRun = false, ...options }: RunOptions,
): Promise<Outcome> {
  if (session.aws && !once && !dryRun) {
    throw new Failure(
      'usage',
      'On AWS the stack fills the slots by itself. `slotline doctor --aws` checks it, and `slotline run --aws --once` has its keeper make a round now.',
    );
  }
  await session.start();
  if (dryRun) return rehearse(session, once);
  if (session.stack) {
    const { invokeFeeds, invokeKeeper } = await import('../../../hosts/aws/admin/keeper.ts');
    await invokeKeeper(session.stack);
    await invokeFeeds(session.stack);
    return {
      json: { slots: [] },
      text: () => 'The keeper has made a round. Each slot runs at its own time.',
    };
  }
  const touched = new Map<string, Slot>();
  const log = logInBatches(session);
  const transition = (slot: Slot, event: SlotEvent) => {
    if (event.from && !passedUnopened(slot, event)) log(slot, event);
    if (once && event.from) touched.set(slot.id, slot);
  };
  // A single pass must never wait for a slot's time, so it does not wake early for one.
  const workspace = session.open({
    observer: { ...session.observer, transition, error: withoutRepeats(session.observer.error) },
    wakeEarly: once ? 0 : undefined,
  });

  if (once) {
    const { failures } = await new Engine(workspace.runtime, workspace.executions).runDue();
    if (failures > 0)
      throw new Failure('outside', `${counted(failures, 'step')} failed. The next run tries again.`);
    const slots = [...touched.values()];
    const ended = slots.filter(isFinal).length;
    const text = () => `${counted(ended, 'slot')} ended, and ${slots.length - ended} under way.`;
    return { json: { slots: slots.map((slot) => slotView(slot)) }, text };
  }

  const stop = stopSignal();
  const served = options.console ? await consoleBeside(session, options.port) : undefined;
  session.log.write(`${greeting(session)}\n${served ? `Console: ${served.signInUrl}\n` : ''}`);
  await fillSlots(workspace, stop).finally(served?.close);
  return { json: {}, text: () => 'Stopped.' };
}

/** A fault that lasts, such as a full disk, is met several times a second. Each is reported once a minute. */
function withoutRepeats(report: Observer['error']): Observer['error'] {
  const recent = new Set<string>();
  return (message, cause) => {
    const line = `${message} ${messageOf(cause)}`;
    if (recent.has(line)) return;
    recent.add(line);
    setTimeout(() => recent.delete(line), MINUTE).unref();
    report(message, cause);
  };
}

/** Slots matter more than the console, so only a port that was asked for and cannot be had stops the run. */
async function consoleBeside(session: Session, port: number | undefined) {
  return onPort(port, (port) => relayConsole(session, port)).catch((error: unknown) => {
    if (port !== undefined) throw error;
    session.observer.error('The slots are filled without a console.', error);
    return undefined;
  });
}

function greeting({ runtime, print }: Session): string {
  const channels = [...runtime.settings.channels.values()];
  const lines = channels
    .slice(0, CHANNELS_LISTED)
    .map(({ name, destination }) => `  ${print.heading(name)} to ${plain(placeOf(destination))}`);
  return [`Filling the slots of ${counted(channels.length, 'channel')}. Ctrl-C stops.`, ...lines].join('\n');
}

/** A slot that passed while nothing ran gets no line, since one notice tells of the whole gap. */
const passedUnopened = (slot: Slot, { from, at }: SlotEvent): boolean =>
  from === 'scheduled' &&
  isFinal(slot) &&
  (slot.reason === 'missed' || (at > slot.at + MINUTE && slot.reason === 'paused'));

/** The changes that shared a flush share a write too, since their requests wait until they are logged. */
function logInBatches(session: Session): Observer['transition'] {
  let batch: { print: Printer; text: string } | undefined;
  const write = () => {
    if (batch) session.log.write(batch.text);
    batch = undefined;
  };
  return (slot, event) => {
    if (!batch) queueMicrotask(write);
    batch ??= { print: session.print, text: '' };
    batch.text += `${logLine(batch.print, session.log, slot, event)}\n`;
  };
}

function logLine(
  print: Printer,
  log: Output,
  slot: Slot,
  { at, to, itemId, check, message }: SlotEvent,
): string {
  const time = print.time(rfc3339(at), slot.channel, { seconds: true }).slice(-'00:00:00'.length);
  const story = [itemId && `${itemId}:`, check && `[${check}]`, message, isFinal(slot) && slot.uri];
  return `${time}  ${slot.id}  ${paintState(log, to.padEnd(17))}  ${plain(story.filter(Boolean).join(' '))}`;
}

/** What a run would send is the forecast, so that is what a dry run shows. */
async function rehearse({ runtime, print }: Session, once: boolean): Promise<Outcome> {
  const result = await forecast(runtime, { days: once ? SECOND / DAY : 1 });
  return { json: { ...result, dryRun: true }, text: () => forecastText(print, result) };
}

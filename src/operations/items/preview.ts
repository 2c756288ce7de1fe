import * as z from 'zod';
import { placeOf } from '../../destinations/index.ts';
import { Failure, type Problem } from '../../domain/errors.ts';
import { length } from '../../domain/gates/length.ts';
import { type Item, isPending } from '../../domain/items/item.ts';
import { nextRecordKey } from '../../domain/items/record-key.ts';
import { referredId, verbOf } from '../../domain/items/reference.ts';
import { clipsOf } from '../../domain/items/video.ts';
import { expectedAt } from '../../domain/planning/planner.ts';
import type { Blobs } from '../../domain/ports.ts';
import { type Finding, finding, findingIn } from '../../domain/problems/finding.ts';
import { History } from '../../domain/sameness/history.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import { type Entry, readOneRow } from '../../intake/entry.ts';
import { idSchema } from '../../intake/fields/common.ts';
import { rowSchema } from '../../intake/row.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { withoutWrites } from '../../runtime/without-writes.ts';
import { channelNamed } from '../../settings/schema.ts';
import { withReferred } from '../../steps/referred.ts';
import { rejection, troubleOf } from '../../steps/trouble.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readSendLock } from '../../store/rows/channels.ts';
import { readSlot } from '../../store/rows/slots.ts';
import { investigator } from '../changes/findings.ts';
import { identify } from '../groups/identify.ts';
import { readNamed } from '../groups/members.ts';
import { requireNamed } from '../groups/reach.ts';
import { defineOperation } from '../operation.ts';
import { planWith } from '../reports/outlook.ts';
import { problemsSchema, time } from '../views.ts';

interface Subject {
  item: Item;
  channel: Channel;
  at: Instant;
  blobs: Blobs;
  warnings: Problem[];
}

const input = {
  id: z.string().optional().describe('An item.'),
  row: z.record(z.string(), z.unknown()).optional().describe('A whole input row that has not been added.'),
  idOrText: z.string().optional().describe("An item's id if there is such an item, and otherwise a text."),
  channel: z.string().optional().describe('The channel of a text, or of a row that names none.'),
};

type Asked = z.output<z.ZodObject<typeof input>>;

const shownShape = {
  itemId: z.string(),
  channel: z.string(),
  destination: z.string(),
  at: time,
  payload: z.unknown().describe('What the destination would be given.'),
};

/** It uses the code that sends, so it reads pages and the destination. It writes nothing. */
export const preview = defineOperation(
  {
    name: 'preview',
    summary: 'Show exactly what would be sent for an item, a text or a row.',
    scope: 'read',
    asksLimits: true,
    input,
    documented: { row: rowSchema.optional() },
    output: {
      ...shownShape,
      previews: z.array(z.object(shownShape)).optional().describe('Of a cross-post: one for each channel.'),
      warnings: problemsSchema,
    },
  },
  async (runtime, asked) => {
    const warnings: Problem[] = [];
    const subjects = await subjectsOf(runtime, asked, warnings);
    const previews = await Promise.all(subjects.map((subject) => show(runtime, subject)));
    const [first, second] = previews as [Shown, ...Shown[]];
    return {
      ...first,
      ...(second && { previews }),
      warnings: warnings.concat(...subjects.map((each) => each.warnings)),
    };
  },
);

type Shown = z.output<z.ZodObject<typeof shownShape>>;

async function show(runtime: Runtime, subject: Subject): Promise<Shown> {
  const { item, channel, at } = subject;
  const lock = item.state === 'claimed' && (await readSendLock(new Transaction(runtime.store), item.channel));
  const frozen = lock && lock.itemId === item.id ? lock : undefined;
  const payload = frozen?.payload ?? (await compose(runtime, subject));
  const { type } = frozen?.target ?? channel.destination;
  return { itemId: item.id, channel: channel.name, destination: type, at: rfc3339(at), payload };
}

export type Preview = Awaited<ReturnType<typeof preview>>;

async function compose(runtime: Runtime, { item, channel, at, blobs, warnings }: Subject): Promise<unknown> {
  if (channel.removed) {
    throw new Failure('usage', `The channel of ${item.id}, ${channel.name}, is not in the settings.`);
  }
  const history = new History(runtime.settings.topics);
  const objection = length.check(item, { channel, now: at, sendAt: at, history, items: new Map() });
  if (objection) throw refused(item, { ...objection, check: length.name });

  const destination = runtime.destination(channel.destination);
  const slot = item.slotId ? await readSlot(new Transaction(runtime.store), item.slotId) : undefined;
  if (slot?.preparation?.place === placeOf(channel.destination))
    return destination.compose(item, slot.preparation.value, at, channel.timezone);
  const outgoing = await asItCanBeShown(runtime, item, warnings);
  const answer = await (destination.rehearse?.(outgoing, blobs, clipsOf(item, channel)) ??
    destination.prepare(item));
  if (answer.kind === 'unavailable') throw new Failure('outside', [finding(answer.cause, troubleOf(answer))]);
  if (answer.kind === 'rejected') throw refused(item, rejection(answer));
  warnings.push(...(answer.notes ?? []).map((message) => ({ code: 'left_out', message })));
  return destination.compose(item, answer.preparation, at, channel.timezone);
}

/** An item that has not gone out has no address yet. A reply to one is shown as a post by itself. */
async function asItCanBeShown({ store }: Runtime, item: Item, warnings: Problem[]) {
  const outgoing = await withReferred(new Transaction(store), item);
  const id = referredId(item.content);
  if (id === undefined || outgoing.referred?.state === 'published') return outgoing;
  const waits = finding(
    'awaits_post',
    `It ${verbOf(item.content)} ${id}, which has not gone out, so that cannot be shown.`,
  );
  if (item.content.repost) throw refused(item, waits);
  warnings.push(waits);
  return { ...item, content: { ...item.content, replyTo: undefined } };
}

const refused = ({ id }: Item, objection: Finding) =>
  new Failure('refused', [{ itemId: id, ...findingIn(objection) }]);

async function subjectsOf(runtime: Runtime, { id, row, idOrText, channel }: Asked, warnings: Problem[]) {
  if ([id, row, idOrText].filter((given) => given !== undefined).length !== 1) {
    throw new Failure('usage', "Give an item's id, a text or a whole row, and only one of them.");
  }
  const tx = new Transaction(runtime.store);
  const isName = idSchema.safeParse(idOrText).success && (await readNamed(tx, idOrText ?? '')).length > 0;
  const name = isName ? idOrText : id;
  if (name !== undefined)
    return Promise.all((await requireNamed(tx, name, {})).named.map((item) => ofItem(runtime, item)));
  const read = readOneRow(row ?? { text: idOrText }, runtime.settings.channels, channel);
  warnings.push(...read.warnings);
  if (idOrText !== undefined && /^[\w.-]+$/.test(idOrText))
    warnings.push({
      code: 'not_found',
      message: `No item has the id ${idOrText}, so it is shown as a text.`,
    });
  const { entries, problems } = await identify(tx, runtime.settings, read.entries);
  if (problems.length > 0) throw new Failure('refused', problems);
  return Promise.all(entries.map((entry) => ofEntry(runtime, entry)));
}

async function ofItem(runtime: Runtime, item: Item): Promise<Subject> {
  const channel = channelNamed(runtime.settings, item.channel);
  const now = runtime.clock.now();
  const waits = isPending(item);
  const at = waits ? expectedAt(await planWith(runtime, item), item) : item.publishedAt;
  const warnings = waits
    ? []
    : [{ code: 'not_queued', itemId: item.id, message: `It is ${item.state}, so it will not be sent.` }];
  return { item, channel, at: at ?? now, blobs: runtime.blobs, warnings };
}

async function ofEntry(runtime: Runtime, { id, channel, content, placement }: Entry): Promise<Subject> {
  const copies = new Map<string, Uint8Array>();
  const blobs: Blobs = {
    ...withoutWrites(runtime).blobs,
    put: async (hash, bytes) => void copies.set(hash, bytes),
    get: async (hash) => copies.get(hash) ?? runtime.blobs.get(hash),
  };
  // A source's date is for the gates, and changes nothing that is sent.
  const found = await investigator({ ...runtime, blobs })({
    content: { ...content, source: undefined },
    channel,
  });
  if (found.problems.length > 0) throw new Failure('refused', found.problems);

  const now = runtime.clock.now();
  const item: Item = {
    id,
    channel: channel.name,
    state: 'queued',
    content,
    images: found.images,
    placement,
    rank: '',
    recordKey: nextRecordKey({ id, channel: channel.name }, now),
    importedAs: [],
    added: { seq: 1, at: now, to: 'queued', code: 'added', message: 'Previewed.' },
    seq: 1,
  };
  return { item, channel, at: placement.at ?? now, blobs, warnings: [] };
}

import sharp from 'sharp';
import { startPds } from '../dev/sandbox/pds.ts';
import { evenings, photos } from './newsroom-month.ts';
import { stage } from './stage.ts';

const pds = await startPds();
const account = await pds.createAccount('harbour-news');
const { say, write, pathOf, setClock, slotline } = stage(
  `channels:
  posts:
    timezone: UTC
    slots: ["08:00", "17:00"]
    cards: false
    destination: { type: bluesky, handle: ${account.handle}, service: "${pds.service}" }`,
  '2027-01-31T20:00:00Z',
  { BLUESKY_PASSWORD: account.password },
);

say(
  "A newsroom's month is full of look-alikes. Each brings something of its own, so at most it draws a note.",
);
const month: (object & { plannedFor: string })[] = [];
for (const [index, photo] of photos.entries()) {
  const day = `2027-02-${String(index + 1).padStart(2, '0')}`;
  const background = { r: 9 * index, g: 120, b: 200 };
  await sharp({ create: { width: 8, height: 8, channels: 3, background } }).toFile(
    pathOf(`photo-${index + 1}.png`),
  );
  month.push(
    { ...photo, plannedFor: `${day}T08:00:00Z` },
    { ...evenings[index], plannedFor: `${day}T17:00:00Z` },
  );
}
write('february.jsonl', month);
await slotline('import february.jsonl');

for (const { plannedFor } of month) {
  setClock(plannedFor);
  await slotline('run --once');
}
say(`The account now has ${(await account.posts()).length} posts, of ${month.length}.`);

say('A post that says nothing new is still refused.');
write('again.jsonl', [
  { text: 'ICYMI: car park on Mill Lane rejected by the planning committee! #planning' },
]);
await slotline('import again.jsonl');
await pds.close();

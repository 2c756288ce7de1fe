import { expect, test } from 'vitest';
import { addDrafts, inFolder, SHED } from '../support/articles.ts';
import { instant } from '../support/clock.ts';
import { openGithub } from '../support/github.ts';
import { loseReply, worldFor } from '../support/receiver.ts';

const at = (time) => instant(`2027-01-04T${time}Z`);
const WHOLE = inFolder('main:posts/', SHED);
const honestly = (land) => land();

async function open(drafts = SHED, changes = {}) {
  const github = await openGithub();
  const world = await worldFor(github, { path: 'posts', ...changes });
  await addDrafts(world, drafts);
  const result = async () => ({
    outcomes: await world.outcomes(),
    commits: github.commits.map(({ message }) => message),
    files: Object.fromEntries(github.files),
  });
  return { github, world, result };
}

const ONCE = { outcomes: [['published', 'shed']], commits: ['Publish shed'], files: WHOLE };

test('a bundle is uploaded during the lead, and is one commit at its time', async () => {
  const { github, world, result } = await open(SHED, { branch: 'live/site' });
  await world.preview({ id: 'shed' });
  expect(github.requests).toEqual([]);
  await world.runUntil(at('08:59'));
  expect([github.blobs.size, github.files.size]).toEqual([2, 0]);
  await world.runUntil(at('09:01'));
  expect(await result()).toEqual({ ...ONCE, files: inFolder('live/site:posts/', SHED) });
  expect(github.commits[0].at).toBe(at('09:00'));
  expect((await world.slot(at('09:00'))).uri).toBe(
    `${github.origin}/me/site/blob/live/site/posts/shed/index.md`,
  );
});

test('a lost reply at any one request, read or write, still makes one commit', async () => {
  const clean = await open();
  await clean.world.runUntil(at('09:01'));
  const methods = clean.github.requests.map(({ method }) => method);
  expect(methods.filter((method) => /^P/.test(method))).toEqual(['POST', 'POST', 'POST', 'POST', 'PATCH']);
  for (const index of methods.keys()) {
    const { github, world, result } = await open();
    github.losesReply = index;
    await world.runUntil(at('09:10'));
    expect(await result(), `request ${index}`).toEqual(ONCE);
  }
});

/** Lets two blobs, the tree and the commit through, so that `faults` meet the moves of the branch. */
const atTheMove = (github, ...faults) =>
  github.faults.push(honestly, honestly, honestly, honestly, ...faults);

test("a branch that moves meanwhile keeps the other's commit, and gets ours after it", async () => {
  const { github, world, result } = await open();
  atTheMove(github, (land) => github.files.set('main:README.md', 'Theirs') && land());
  await world.runUntil(at('09:01'));
  expect(await result()).toEqual({ ...ONCE, files: { ...WHOLE, 'main:README.md': 'Theirs' } });
});

test('a picture that someone commits meanwhile is not replaced', async () => {
  const { github, world, result } = await open({ ...SHED, 'z.md': 'Other' });
  atTheMove(github, (land) => github.files.set('main:posts/shed/roof.png', 'Theirs') && land());
  await world.runUntil(at('09:01'));
  expect(await result()).toEqual({
    outcomes: [['substituted', 'z']],
    commits: ['Publish z'],
    files: { 'main:posts/shed/roof.png': 'Theirs', 'main:posts/z.md': 'Other' },
  });
});

test.each(['before', 'after'])(
  'a straggling move that arrives just %s its retry makes no second commit',
  async (order) => {
    const { github, world, result } = await open();
    const stragglers = [];
    const stall = (land) => void stragglers.push(land);
    atTheMove(github, stall, honestly, honestly, (land) =>
      order === 'before' ? stragglers[0]() && land() : land(),
    );
    await world.runUntil(at('09:01'));
    stragglers[0]();
    expect(await result()).toEqual(ONCE);
  },
);

test('an empty repository is started first, since only then can it take several files at once', async () => {
  const { github, world, result } = await open();
  github.empty = true;
  github.faults.push(loseReply);
  await world.runUntil(at('09:01'));
  const commits = ['Start the repository', 'Publish shed'];
  expect(await result()).toEqual({ ...ONCE, commits, files: { ...WHOLE, 'main:.gitkeep': '' } });
});

test('uploads that GitHub has dropped are made again', async () => {
  const { github, world, result } = await open();
  await world.runUntil(at('08:59'));
  github.blobs.clear();
  await world.runUntil(at('09:01'));
  expect(await result()).toEqual(ONCE);
});

test('a picture that is there already, with the same bytes, is no clash', async () => {
  const { github, world, result } = await open();
  github.files.set('main:posts/shed/roof.png', SHED['shed/roof.png']);
  await world.runUntil(at('09:01'));
  expect(await result()).toEqual(ONCE);
});

test('a dated and stamped article whose request lands a day late is not sent again under the new date', async () => {
  const { github, world, result } = await open(
    { 'a.md': 'Once' },
    { fileName: '{date}-{slug}', stampDate: true },
  );
  world.changeSettings({ slots: ['09:00'] });
  const stragglers = [];
  github.faults.push(honestly, honestly, (land) => void stragglers.push(land));
  github.fault = () => [503];
  await world.runUntil(at('10:00'));
  github.fault = undefined;
  stragglers[0]();
  await world.runUntil('2027-01-05T09:01:00Z');
  expect(await result()).toMatchObject({ commits: ['Publish a'] });
  expect([...github.files]).toEqual([
    ['main:posts/2027-01-04-a.md', '---\ndate: 2027-01-04T09:00:00+00:00\n---\nOnce'],
  ]);
  expect(await world.item('a')).toMatchObject({ state: 'published' });
});

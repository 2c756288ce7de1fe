import { slotId } from '../../src/domain/slot-run/slot.ts';
import { DAY, rfc3339 } from '../../src/domain/time.ts';
import { SETTINGS_FILE } from '../../src/settings/file.ts';
import { slotline } from './commands.ts';
import { startEngine } from './engine.ts';
import { gatherEvidence, verify } from './evidence.ts';
import { showConsole, showNextSteps } from './next-steps.ts';
import { showPosts } from './posts.ts';
import { ENDINGS, PLANNED, SCENES } from './scenes.ts';
import { blank, heading, say, showOutput, tint } from './screen.ts';
import { CHANNEL, STOCK_FILE, type Stage, setStage } from './stage.ts';

export async function tour(): Promise<void> {
  const stage = await setStage(SCENES.length);
  const slotIds = SCENES.map((_, index) => slotOf(stage, index));

  await showPlan(stage);

  heading('The engine, live');
  const engine = await startEngine(stage);
  for (const [index, { title, story, interfere }] of SCENES.entries()) {
    const id = slotOf(stage, index);
    blank();
    say(`${tint('bold', `${index + 1}. ${title}`)} ${tint('dim', `(${id})`)}`);
    say(story);
    await interfere?.(stage, engine, id);
    await engine.follow(id, ENDINGS);
  }

  await showRecord(stage, slotIds);
  await showProof(stage, slotIds);
  showNextSteps();
  // With nobody watching, as in a pipe or in CI, the demonstration must end by itself.
  const watched = process.stdout.isTTY === true;
  showConsole(engine.signInUrl, watched);
  if (watched) await engine.keepShowing();

  await engine.stop();
  await stage.close();
}

const slotOf = (stage: Stage, index: number): string => slotId(CHANNEL, stage.slotTime(index));

async function showPlan(stage: Stage): Promise<void> {
  heading('A cadence and a stock');
  say(`The settings, in ${SETTINGS_FILE}, ask for a post at four times of day:`);
  showOutput(stage.settings);
  blank();
  await slotline(stage, 'import', STOCK_FILE);
  blank();
  // Two days on, since tomorrow may be only seconds away.
  const laterDay = rfc3339(Date.now() + 2 * DAY).slice(0, 10);
  await slotline(stage, 'add', PLANNED.text, '--id', PLANNED.id, '--planned-for', laterDay);
  blank();
  await slotline(stage, 'forecast', '--days', '1');
}

async function showRecord(stage: Stage, slotIds: string[]): Promise<void> {
  heading('The record');
  say('Every slot keeps a trail, so a miss can be explained long after the log is gone.');
  for (const id of slotIds) {
    blank();
    await slotline(stage, 'trail', id);
  }
  blank();
  await slotline(stage, 'report');
}

async function showProof(stage: Stage, slotIds: string[]): Promise<void> {
  heading('Read back from the PDS');
  const evidence = await gatherEvidence(stage, slotIds);
  say(
    `@${stage.account.handle} has ${evidence.posts.length} posts. Their arrival was timed at the PDS's door.`,
  );
  showPosts(evidence);
  verify(evidence);
  blank();
  say('✓ Checked: each post went out once, none was early, and the planned one is still queued.', 'green');
}

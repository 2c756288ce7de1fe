import type { Step } from '../step.ts';
import { alarm } from './alarm.ts';
import { breach } from './breach.ts';
import { webConsole } from './console.ts';
import { deploy } from './deploy.ts';
import { exportAll } from './export.ts';
import { feed } from './feed.ts';
import { image } from './image.ts';
import { login } from './login.ts';
import { mastodon } from './mastodon.ts';
import { pinned, timer } from './pinned.ts';
import { keptData, removal } from './removal.ts';
import { changedSettings } from './settings.ts';
import { substitution } from './substitution.ts';
import { upgrade } from './upgrade.ts';
import { video } from './video.ts';

/** Groups run in turn. The steps of one run side by side, since they mostly wait for a slot's time. */
export const STEPS: Step[][] = [
  [deploy],
  [login],
  [changedSettings],
  [image, pinned, substitution, breach, webConsole, feed, upgrade, mastodon, video],
  [timer, alarm, exportAll],
  [removal],
  [keptData],
];

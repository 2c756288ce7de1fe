import type { Advice } from './faces.ts';

const same = (words: string) => ({ cli: words, console: words });

/** What to do about a video that its destination has refused, or has not finished with. */
export const VIDEO_REMEDIES = {
  change_video: () => ({
    cli: 'Give another "video" with `edit`, and release the item if it is held.',
    console: 'Give it another video, and release it if it is held.',
  }),
  retry_video: () => same('Release the item, and its video is uploaded again.'),
  await_video: () =>
    same('The slot keeps trying. If it may take a substitute, it does so halfway through its grace.'),
} satisfies Record<string, Advice>;

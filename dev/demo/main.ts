import { constants } from 'node:os';
import { messageOf } from '../../src/domain/errors.ts';
import { blank, heading, say } from './screen.ts';

// All that the demonstration starts is undone by an exit listener, so every way out must be an exit.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
process.stdout.on('error', () => process.exit(128 + constants.signals.SIGPIPE));

heading('Slotline: four slots in about twenty seconds');
say(
  "The real engine is about to publish to Bluesky's reference server (a PDS), started on this machine. " +
    'It needs no account, and all that it writes is removed at the end.',
);
blank();
say('Starting the PDS...', 'dim');

try {
  // Loaded only now, since the PDS takes seconds to load and the screen should not be empty meanwhile.
  const { tour } = await import('./tour.ts');
  await tour();
} catch (error) {
  console.error(`\nThe demonstration failed. ${messageOf(error)}`);
  process.exit(1);
}

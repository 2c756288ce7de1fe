import { blank, heading, say, showOutput, tint } from './screen.ts';

const command = (text: string) => showOutput(`   ${tint('cyan', text)}`);

export function showNextSteps(): void {
  heading('Now with your own account');
  say('1. Write a slotline.yaml. In this checkout the command is `npx slotline`.');
  command('npx slotline init');
  blank();
  say('2. Set your slots in it, and replace its destination:');
  command('destination: { type: bluesky, handle: you.bsky.social }');
  blank();
  say('3. Make an app password (Bluesky > Settings > Privacy and security > App passwords), and go:');
  command('export BLUESKY_PASSWORD=xxxx-xxxx-xxxx-xxxx');
  command('npx slotline add "Hello from Slotline"');
  command('npx slotline forecast');
  command('npx slotline run');
}

export function showConsole(signInUrl: string, staysUp: boolean): void {
  heading('The console');
  say(
    staysUp
      ? 'The engine is still running. This address signs you in to see these slots, and Ctrl-C ends it all:'
      : 'On a terminal the demonstration keeps serving its console. Here it ends, and this address with it:',
  );
  console.log(tint('cyan', signInUrl));
}

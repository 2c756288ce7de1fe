import { Command } from 'commander';
import { isLoopback } from '../../src/net/secure-address.ts';

const command = new Command('npm run test:mastodon --')
  .description('Runs the contract on the server at MASTODON_URL, as the account of MASTODON_TOKEN.')
  .option(
    '--real-server',
    'allow a server that is not on this machine. Some 100 posts are left in the account',
  )
  .argument('[name]', 'run only the tests whose names match this')
  .parse();

const { MASTODON_URL = '', MASTODON_TOKEN } = process.env;
const refuse = (why: string) => command.error(why, { exitCode: 2 });
if (!URL.canParse(MASTODON_URL) || !MASTODON_TOKEN)
  refuse("Set MASTODON_URL to a server's address, and MASTODON_TOKEN to the token of a spare account there.");
if (!isLoopback(MASTODON_URL) && !command.opts().realServer)
  refuse(
    'MASTODON_URL must name a server on this machine, as http://127.0.0.1:8001 does. To post anywhere else, give --real-server.',
  );

const { startVitest } = await import('vitest/node');
await startVitest('test', [], {
  run: true,
  include: ['test/mastodon/real-server.ts'],
  testNamePattern: command.args[0],
  reporters: ['verbose'],
  // Long enough to wait out a server's rate limits.
  testTimeout: 45 * 60_000,
});

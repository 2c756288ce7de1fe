import { spawn } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { runNode } from '../support/aws/synth.ts';
import { TOKYO } from '../support/cli.ts';
import { tempDir } from '../support/world.ts';
import { addressPrintedBy } from '../web/process.ts';

const GREET = `
import * as z from 'zod';
import { defineOperation } from './operation.ts';

export const greet = defineOperation(
  {
    name: 'greet',
    summary: 'Greet someone.',
    scope: 'write',
    input: {
      who: z.string(),
      tone: z.enum(['Hello', 'Hi']).default('Hello').describe('How warmly.'),
      howOften: z.int().min(1).default(1),
    },
    output: { greetings: z.array(z.string()), channels: z.number() },
  },
  async ({ settings }, { who, tone, howOften }) => ({
    greetings: Array(howOften).fill(tone + ', ' + who),
    channels: settings.channels.size,
  }),
);`;

/** A copy of the source with the toy's file and its line in the list, and with settings to run on. */
function checkoutWithToy() {
  const root = join(import.meta.dirname, '../..');
  const cwd = tempDir();
  for (const name of ['src', 'statemachines', 'package.json'])
    cpSync(join(root, name), join(cwd, name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  writeFileSync(join(cwd, 'slotline.yaml'), TOKYO);

  writeFileSync(join(cwd, 'src/operations/greet.ts'), GREET);
  const list = join(cwd, 'src/operations/list.ts');
  const listed = readFileSync(list, 'utf8').replace('OPERATIONS = {', '$& greet,');
  writeFileSync(list, `import { greet } from './greet.ts';\n${listed}`);
  return { cwd, main: join(cwd, 'src/faces/cli/main.ts') };
}

test('an operation of one file and one line is a command, a route and a tool', async () => {
  const { cwd, main } = checkoutWithToy();
  const asked = { who: 'Ada', tone: 'Hi', howOften: 2 };
  const answer = { ok: true, dryRun: false, greetings: ['Hi, Ada', 'Hi, Ada'], channels: 1 };

  const slotline = (...args) => runNode([main, ...args], { cwd });
  const [help, shown] = await Promise.all([
    slotline('greet', '--help'),
    slotline('greet', 'Ada', '--tone', 'hi', '--how-often', '2'),
  ]);
  expect(help.stdout).toMatch(
    /greet \[options\] <who>\s+Greet someone\s+.*--tone <choice> +how warmly: Hello, Hi \(default: Hello\).*--dry-run/s,
  );
  expect(shown).toEqual({
    code: 0,
    stdout: 'greetings:\n  - Hi, Ada\n  - Hi, Ada\nchannels: 1\n',
    stderr: '',
  });

  const server = spawn(process.execPath, [main, 'console', '--port', '0'], { cwd });
  onTestFinished(() => server.kill('SIGKILL'));
  const agent = new Client({ name: 'test', version: '1' });
  onTestFinished(() => agent.close());
  const [address] = await Promise.all([
    addressPrintedBy(server),
    agent.connect(
      new StdioClientTransport({ command: process.execPath, args: [main, 'mcp'], cwd, stderr: 'ignore' }),
    ),
  ]);

  const headers = { authorization: `Bearer ${address.hash.replace('#token=', '')}` };
  const api = (path, init?) => fetch(new URL(`/api/${path}`, address), { headers, ...init });
  const post = (input) => api('greet', { method: 'POST', body: JSON.stringify(input) });
  expect(await (await post(asked)).json()).toEqual(answer);
  expect((await post({ ...asked, howOften: 0 })).status).toBe(400);
  const route = (await (await api('openapi.json')).json()).paths['/api/greet'].post;
  expect(route).toMatchObject({ description: 'Greet someone.', security: [{ token: ['write'] }] });
  expect(route.responses[200].content['application/json'].schema.required).toEqual(Object.keys(answer));

  const { tools } = await agent.listTools();
  expect(tools.find(({ name }) => name === 'greet')).toMatchObject({
    description: 'Greet someone.',
    inputSchema: { required: ['who'] },
  });
  const { content } = await agent.callTool({ name: 'greet', arguments: asked });
  expect(JSON.parse(content[0].text)).toEqual(answer);
});

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { satisfies } from 'semver';

// Installs the package as a user would, from a tarball and from git, on the oldest Node and on this one.

const OLDEST_NODE = '20.19.0';
const DEPLOYABLE = `channels:
  posts: { timezone: UTC, slots: ["09:00"], destination: { type: bluesky, handle: me.test } }
aws: { console: true }
`;

const root = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'slotline-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** An empty project, in which `node` is the given one and nothing of this checkout is on the path. */
function project(name: string, node: string) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{"private": true, "allowScripts": {"node": true}}');
  const outside = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.startsWith(root));
  const inherited = Object.entries(process.env).filter(([variable]) => !variable.startsWith('npm_'));
  const env = { ...Object.fromEntries(inherited), PATH: [dirname(node), ...outside].join(delimiter) };
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  return { cwd, env, run };
}

type Lock = { packages: Record<string, { version?: string; engines?: { node?: string } }> };

/** Each installed package is a version that this checkout tests, and runs on the oldest Node. */
function checkVersions(cwd: string): void {
  const packagesIn = (folder: string) =>
    Object.entries((JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')) as Lock).packages)
      .filter(([path]) => path !== '' && path !== 'node_modules/slotline')
      .map(([path, { version, engines }]) => ({
        id: `${path.replace(/.*node_modules\//, '')}@${version}`,
        engines,
      }));
  const tested = new Set(packagesIn(root).map(({ id }) => id));
  for (const { id, engines } of packagesIn(cwd)) {
    assert(tested.has(id), `${id} has floated. Give it an exact version in "dependencies".`);
    assert(satisfies(OLDEST_NODE, engines?.node ?? '*'), `${id} does not run on Node ${OLDEST_NODE}.`);
  }
}

async function check(name: string, source: string, node: string): Promise<void> {
  const { cwd, env, run } = project(name, node);
  const bin = join(cwd, 'node_modules/.bin/slotline');
  const slotline = (...args: string[]) => JSON.parse(run(bin, ...args, '--json'));
  const published = (id: string) => readFileSync(join(cwd, 'published', `${id}.md`), 'utf8');

  run('npm', 'install', source);
  checkVersions(cwd);
  assert(!existsSync(join(cwd, 'node_modules/@atproto/pds')), 'The PDS was installed with it.');
  assert.deepEqual(globSync('node_modules/**/build/config.gypi', { cwd }), [], 'Something was compiled.');

  slotline('init');
  assert.equal(published(slotline('post-now', 'Now', '--session', 'one').slot.itemId), 'Now\n');

  const engine = spawn(bin, ['run', '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 60_000,
  });
  const exited = once(engine, 'exit');
  try {
    for await (const line of createInterface(engine.stdout)) {
      const [, origin, token] = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(line) ?? [];
      if (origin) {
        assert.match(await (await fetch(origin)).text(), /<title>Slotline/);
        const queue = await fetch(`${origin}/api/queue`, { headers: { authorization: `Bearer ${token}` } });
        assert.equal(queue.status, 200);
        slotline('add', 'Soon', '--id', 'soon', '--at', new Date(Date.now() + 5000).toISOString());
      }
      if (/published +soon/.test(line)) break;
    }
  } finally {
    engine.kill();
    await exited;
  }
  assert.equal(published('soon'), 'Soon\n');

  const agent = new Client({ name: 'check', version: '1' });
  await agent.connect(new StdioClientTransport({ command: bin, args: ['mcp'], cwd, env }));
  assert.match(JSON.stringify(await agent.callTool({ name: 'queue' })), /Soon/);
  await agent.close();

  writeFileSync(join(cwd, 'slotline.yaml'), DEPLOYABLE);
  slotline('deploy', '--dry-run', '--offline', '--out', 'assembly');
  assert.match(
    readFileSync(join(cwd, 'assembly/Slotline.template.json'), 'utf8'),
    /AWS::StepFunctions::StateMachine/,
  );
  run('node', '--input-type=module', '-e', "import { Slotline } from 'slotline/cdk'");
  console.log(
    `${name}: publishes, fills a slot, serves the console and MCP, and synthesises on Node ${run('node', '-v').trim()}`,
  );
}

const tools = project('tools', process.execPath);
tools.run('npm', 'install', `node@${OLDEST_NODE}`);
const [{ filename }] = JSON.parse(tools.run('npm', 'pack', root, '--json', '--ignore-scripts'));

const sources = { tarball: join(tools.cwd, filename), git: `git+${pathToFileURL(root)}` };
const nodes = { oldest: join(tools.cwd, 'node_modules/node/bin/node'), current: process.execPath };
const wanted = process.argv.slice(2);
for (const [from, source] of Object.entries(sources)) {
  for (const [age, node] of Object.entries(nodes)) {
    const name = `${from}-${age}`;
    if (wanted.length === 0 || wanted.includes(name)) await check(name, source, node);
  }
}

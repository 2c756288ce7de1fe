import { defineCommand } from '../define.ts';
import { PORT_FLAG } from '../serve/port.ts';

const common = { group: 'Set up and run', writes: true, standalone: true } as const;

export const SET_UP = [
  defineCommand<{ dryRun?: boolean }>({
    name: 'init',
    ...common,
    summary: 'Write a slotline.yaml that works at once, with no account',
    examples: ['init', '-C ~/posts init', 'init --aws'],
    async run({ dir, aws }, { dryRun = false }) {
      const { writeStarterSettings } = await import('../../../settings/starter.ts');
      const file = writeStarterSettings(dir, { dryRun, aws });
      const rest = aws
        ? 'Bluesky.\nNext: put your handle and email address in it, and run `slotline deploy`.'
        : 'a folder.\nNext: `slotline add "Hello, world"`, `slotline forecast`, and `slotline run`.';
      return {
        json: { file, dryRun },
        text: () => `Wrote ${file}, with a channel that publishes to ${rest}`,
      };
    },
  }),
  defineCommand({
    name: 'run',
    ...common,
    summary: 'Fill slots on this machine until stopped, and serve the console',
    flags: {
      '--once': 'take every step that is due, and exit. From cron, run it more often than `grace`',
      ...PORT_FLAG,
      '--no-console': 'serve no console and no HTTP API',
    },
    examples: ['run', 'run --port 8080', 'run --once'],
    run: async (session, given) => (await import('../serve/run.ts')).run(session, given),
  }),
  defineCommand({
    name: 'deploy',
    ...common,
    summary: 'Create or update the stack on AWS, from slotline.yaml',
    flags: {
      '--bootstrap': "first create the CDK's bucket and roles, which an account needs once in each region",
      '--out <dir>': ['keep the template and the functions in this folder', 'text'],
      '--offline': 'with --dry-run: only build the template, and ask AWS nothing',
    },
    examples: [
      'deploy',
      'deploy --bootstrap',
      'deploy --dry-run',
      'deploy --dry-run --offline --out cdk.out',
    ],
    run: async (session, given) => (await import('../aws/deploy.ts')).deploy(session, given),
  }),
  defineCommand({
    name: 'destroy',
    ...common,
    summary: 'Pause and export the stack on AWS, ask, and remove it with its schedules and secrets',
    flags: {
      '--export <file>': ['where to export to. By default, a new file beside slotline.yaml', 'text'],
      '--delete-data': 'also delete the tables and the bucket of images',
      '--yes': 'do not ask',
    },
    examples: ['destroy', 'destroy --dry-run', 'destroy --delete-data --export last.jsonl --yes'],
    run: async (session, given) => (await import('../aws/destroy.ts')).destroy(session, given),
  }),
  defineCommand({
    name: 'login',
    args: '[channel]',
    ...common,
    summary: "Check and store a channel's password, token or signing secret",
    flags: { '--local': 'store the login on this machine, even if the folder has been deployed' },
    examples: ['login', 'login posts --aws < app-password.txt', 'login notify.slack --aws'],
    run: async (session, given) => (await import('../set-up/login.ts')).login(session, given),
  }),
  defineCommand({
    name: 'doctor',
    ...common,
    summary: 'Check the settings, the logins, the keeper and the coming slots',
    flags: {
      '--repair':
        'first write the slots and timers that are missing, and on AWS renew a lapsed email subscription',
      '--notify': 'send each notifier a test message',
      '--canary': 'with --aws: run a slot that posts nothing, and set off the breach alarm (about 5 minutes)',
    },
    examples: ['doctor', 'doctor --aws', 'doctor --aws --canary'],
    run: async (session, given) => (await import('../set-up/doctor.ts')).doctor(session, given),
  }),
];

import { SCOPES, type Scope } from '../../../store/rows/tokens.ts';
import { asList, type Define } from '../define.ts';

const group = 'Tokens';

export function tokenCommands(define: Define): void {
  define<{ scope?: Scope[]; dryRun?: boolean }>('create <name>', {
    group,
    writes: true,
    summary: 'Make a token, and show it this once',
    options: {
      '--scope <scopes>': [
        'read, write or approve, with commas between (default: write). Each can read',
        asList(SCOPES),
      ],
    },
    examples: ['token create agent', 'token create phone --scope write,approve --aws'],
    async run({ operations, runtime }, { scope: scopes, dryRun }, name: string) {
      const json = await operations.createToken(runtime, { name, scopes, dryRun });
      const secret = json.token ? ` It is not shown again:\n${json.token}` : '';
      return { json, text: () => `Made the token ${name} (${json.scopes.join(', ')}).${secret}` };
    },
  });

  define('list', {
    group,
    summary: 'List the tokens, without their secrets',
    examples: ['token list'],
    async run({ operations, runtime }) {
      const json = await operations.listTokens(runtime, {});
      const width = Math.max(...json.tokens.map(({ name }) => name.length));
      const lines = json.tokens.map(
        ({ name, createdAt, scopes }) =>
          `${name.padEnd(width)}  made ${createdAt.slice(0, 10)}  ${scopes.join(', ')}`,
      );
      return {
        json,
        text: () => lines.join('\n') || 'There are no tokens. `slotline token create NAME` makes one.',
      };
    },
  });

  define<{ dryRun?: boolean }>('revoke <name>', {
    group,
    writes: true,
    urgent: true,
    summary: 'Stop a token from working, at once',
    examples: ['token revoke agent'],
    async run({ operations, runtime }, { dryRun }, name: string) {
      const json = await operations.revokeToken(runtime, { name, dryRun });
      return { json, text: () => `Revoked the token ${name}.` };
    },
  });
}

import { createToken, listTokens, revokeToken } from '../../../operations/tokens.ts';
import { commandFor } from '../command-for.ts';
import { SERVING as group } from './serve.ts';

export const TOKENS = [
  commandFor(createToken, {
    group,
    renamed: { scopes: 'scope' },
    examples: ['token create agent', 'token create phone --scope write,approve --aws'],
    text: ({ name, scopes, token }) =>
      `Made the token ${name} (${scopes.join(', ')}).${token ? ` It is not shown again:\n${token}` : ''}`,
  }),
  commandFor(listTokens, {
    group,
    text({ tokens }) {
      const width = Math.max(...tokens.map(({ name }) => name.length));
      const lines = tokens.map(
        ({ name, createdAt, scopes }) =>
          `${name.padEnd(width)}  made ${createdAt.slice(0, 10)}  ${scopes.join(', ')}`,
      );
      return lines.join('\n') || 'There are no tokens. `slotline token create NAME` makes one.';
    },
  }),
  commandFor(revokeToken, {
    group,
    urgent: true,
    examples: ['token revoke agent'],
    text: ({ name }) => `Revoked the token ${name}.`,
  }),
];

import * as z from 'zod';
import { nameOfImage } from '../../domain/items/post.ts';
import { request } from '../../net/http.ts';
import { section, serviceAddress, variable } from '../../schemas/setting-values.ts';
import { keyedLogin, secretSource, unavailable } from '../keyed.ts';
import type { Access, DestinationParts, Kind } from '../kind.ts';
import type { Destination } from '../port.ts';
import { rules } from './rules.ts';

// A toy kind of destination. Its imports resolve once destination.test.ts has copied it into src/destinations.

const settings = section({
  type: z.literal('noticeboard'),
  board: z.string(),
  service: serviceAddress('https://noticeboard.invalid'),
  keyEnv: variable('NOTICEBOARD_KEY', 'key'),
});

type Board = z.output<typeof settings>;
type Notice = { text: string; pictures: { alt: string; base64: string }[] };

const placeOf = ({ board }: Board) => `the ${board} board`;

const credentialOf = (target: Board) => ({
  name: `noticeboard/${target.board}`,
  env: target.keyEnv,
  noun: 'key',
  wanted: 'a key',
  owner: placeOf(target),
});

function open(target: Board, { secrets, attachments }: Access & Partial<DestinationParts>) {
  const keys = secretSource(credentialOf(target), secrets, { form: /^\w+$/, advice: 'A key is one word.' });

  async function call(path: string, notice?: Notice) {
    const key = await keys.fresh();
    if (typeof key !== 'string') return key;
    const url = new URL(`${target.service}/${target.board}${path}`);
    const method = notice ? 'PUT' : 'GET';
    const reply = await request({
      url,
      method,
      headers: { key },
      body: JSON.stringify(notice),
      timeout: 30_000,
    });
    if ('code' in reply) return unavailable('destination_down', reply.code);
    if (reply.status === 401) return unavailable('login_failed', 'The key does not fit.');
    return reply.status === 200
      ? ({ kind: 'published', uri: url.href } as const)
      : ({ kind: 'absent', fence: '' } as const);
  }

  return {
    async prepare({ content, images }) {
      const pictures = [];
      for (const image of content.images ?? []) {
        const bytes = await attachments?.image(images?.[nameOfImage(image)]?.hash ?? '');
        pictures.push({ alt: image.alt, base64: Buffer.from(bytes ?? []).toString('base64') });
      }
      return { kind: 'prepared', preparation: pictures };
    },
    compose: ({ content }, pictures) => ({ text: content.text, pictures }),
    lookUp: ({ recordKey }) => call(`/${recordKey}`),
    settle: ({ recordKey }) => call(`/${recordKey}`),
    async send({ recordKey }, notice) {
      const answer = await call(`/${recordKey}`, notice);
      return answer.kind === 'published' ? answer : { kind: 'doubtful', reason: 'It was not pinned up.' };
    },
    async check() {
      const answer = await call('');
      return answer.kind === 'unavailable'
        ? answer
        : ({ kind: 'checked', finding: 'The key fits.' } as const);
    },
  } satisfies Destination<Notice['pictures'], Notice>;
}

export const noticeboard: Kind<Board, Notice> = {
  settings,
  rules,
  placeOf,
  open,
  describe: ({ text, pictures }) => [{ text, details: pictures.map(({ alt }) => ['picture', alt]) }],
  login: keyedLogin({ credentialOf, placeOf, open }),
  runsOnAws: { whyNot: 'the hall cannot be reached' },
};

import { encode } from '@atcute/cbor';
import { CODEC_DCBOR, toString as cidText, createSync } from '@atcute/cid';
import * as z from 'zod';
import type { HttpReply, HttpRequest } from '../../src/net/http.ts';

export const POST = 'app.bsky.feed.post';

const write = z.object({
  collection: z.string(),
  rkey: z.string(),
  value: z.record(z.string(), z.unknown()),
});
export type Write = z.infer<typeof write>;

const swapCommit = z.string().optional();
const applyWrites = z.object({ writes: z.array(write), swapCommit });
const putRecord = write
  .omit({ value: true })
  .extend({ record: write.shape.value, swapRecord: z.string().nullish(), swapCommit });

const TID = /^[2-7a-j][2-7a-z]{12}$/;
const graphemes = new Intl.Segmenter();

const ok = (body: object): HttpReply => ({ status: 200, headers: new Headers(), text: JSON.stringify(body) });

export const refusal = (status: number, error: string, message = error): HttpReply => ({
  status,
  headers: new Headers(),
  text: JSON.stringify({ error, message }),
});

const cidOf = (value: unknown) => cidText(createSync(CODEC_DCBOR, encode(value)));

const methodOf = ({ url }: HttpRequest) => url.pathname.split('.').at(-1);

/** The records that a request would write, and the head that it insists on. */
export function writesIn(request: HttpRequest): z.infer<typeof applyWrites> & { swapRecord?: string | null } {
  const body = () => JSON.parse(String(request.body));
  if (methodOf(request) === 'applyWrites') return applyWrites.parse(body());
  if (methodOf(request) !== 'putRecord') return { writes: [] };
  const { collection, rkey, record: value, ...swaps } = putRecord.parse(body());
  return { writes: [{ collection, rkey, value }], ...swaps };
}

function objectionTo({ collection, rkey, value: { text } }: Write): string | undefined {
  if (!TID.test(rkey)) return `Invalid record key for ${collection}`;
  if (collection !== POST) return undefined;
  const fits =
    typeof text === 'string' &&
    Buffer.byteLength(text) <= 3000 &&
    (text.length <= 300 || [...graphemes.segment(text)].length <= 300);
  return fits ? undefined : `Invalid ${POST} record: its text is missing or too long`;
}

/** One account on a PDS, as far as sending needs it. One suite of tests holds both it and the reference PDS. */
export class ModelPds {
  readonly did = 'did:plc:simulated';
  readonly handle = 'simulated.test';
  readonly password = 'simulated';
  /** By `collection/rkey`, oldest first. */
  readonly records = new Map<string, Write & { uri: string; cid: string }>();
  #commits = 0;
  #logins = 0;
  #expiredThrough = 0;
  #revokedThrough = 0;

  like(): void {
    this.#commits++;
  }

  expireAccessTokens(): void {
    this.#expiredThrough = this.#logins;
  }

  revokeLogins(): void {
    this.expireAccessTokens();
    this.#revokedThrough = this.#logins;
  }

  answer(request: HttpRequest): HttpReply {
    const method = methodOf(request);
    const query = request.url.searchParams;
    if (method === 'getLatestCommit') return ok({ cid: this.#head() });
    if (method === 'getRecord') {
      const found = this.records.get(`${query.get('collection')}/${query.get('rkey')}`);
      return found ? ok(found) : refusal(400, 'RecordNotFound');
    }
    if (method === 'createSession') {
      const isRight = JSON.parse(String(request.body)).password === this.password;
      return isRight ? this.#logIn() : refusal(401, 'AuthenticationRequired');
    }

    const login = Number(request.headers.authorization?.split('-')[1]);
    if (!login) return refusal(401, 'AuthMissing');
    if (method === 'refreshSession')
      return login > this.#revokedThrough ? this.#logIn() : refusal(400, 'ExpiredToken');
    if (login <= this.#expiredThrough) return refusal(400, 'ExpiredToken');
    if (method === 'getSession') return ok({ did: this.did });
    if (method === 'getRepoStatus') return ok({ did: this.did, active: true });
    if (method === 'putRecord' || method === 'applyWrites') return this.#write(request, method);
    throw new Error(`The model of the PDS has no ${method}.`);
  }

  #head = () => `head-${this.#commits}`;

  #logIn(): HttpReply {
    const login = ++this.#logins;
    return ok({ did: this.did, accessJwt: `access-${login}`, refreshJwt: `refresh-${login}` });
  }

  #write(request: HttpRequest, method: 'putRecord' | 'applyWrites'): HttpReply {
    const { writes, swapCommit = this.#head(), swapRecord } = writesIn(request);
    const objection = writes.map(objectionTo).find(Boolean);
    if (objection) return refusal(400, 'InvalidRequest', objection);
    const records = writes.map((each) => {
      const path = `${each.collection}/${each.rkey}`;
      return { ...each, path, uri: `at://${this.did}/${path}`, cid: cidOf(each.value) };
    });
    const existing = records.map(({ path }) => this.records.get(path)).find(Boolean);
    const { uri, cid } = records[0] ?? {};

    if (method === 'putRecord' && existing?.cid === cid) return ok({ uri, cid });
    if (swapCommit !== this.#head()) return refusal(400, 'InvalidSwap');
    if (swapRecord !== undefined && swapRecord !== (existing?.cid ?? null))
      return refusal(400, 'InvalidSwap');
    if (method === 'applyWrites' && existing) return refusal(500, 'InternalServerError');
    for (const { path, ...record } of records) this.records.set(path, record);
    this.#commits++;
    return ok({ uri, cid, commit: { cid: this.#head() } });
  }
}

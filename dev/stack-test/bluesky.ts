import { Failure } from '../../src/domain/errors.ts';
import type { Post } from '../sandbox/account.ts';

/** The account that the stack posts to. */
export interface Bluesky {
  handle: string;
  service: string;
  password: string;
  /** Those of its latest posts that have this text, as its own server lists them. */
  postsSaying(text: string): Promise<Post[]>;
  close(): Promise<void>;
}

function open(handle: string, service: string, password: string, close = async () => {}): Bluesky {
  async function postsSaying(text: string) {
    const query = new URLSearchParams({ repo: handle, collection: 'app.bsky.feed.post', limit: '100' });
    const response = await fetch(`${service}/xrpc/com.atproto.repo.listRecords?${query}`);
    if (!response.ok) throw new Error(`listRecords answered ${response.status}: ${await response.text()}`);
    const { records } = (await response.json()) as { records: Post[] };
    return records.filter(({ value }) => value.text === text);
  }
  return { handle, service, password, postsSaying, close };
}

/** A new account on the reference PDS, which an emulator's functions reach on loopback. */
export async function sandboxAccount(): Promise<Bluesky> {
  const pds = await (await import('../sandbox/pds.ts')).startPds();
  const { handle, password } = await pds.createAccount();
  return open(handle, pds.service, password, pds.close);
}

/** Real functions cannot reach this machine. The variables are the test's own, so that none is set by chance. */
export function hostedAccount(env: NodeJS.ProcessEnv): Bluesky {
  const { STACK_TEST_HANDLE, STACK_TEST_PASSWORD, STACK_TEST_SERVICE = 'https://bsky.social' } = env;
  if (STACK_TEST_HANDLE && STACK_TEST_PASSWORD)
    return open(STACK_TEST_HANDLE, STACK_TEST_SERVICE, STACK_TEST_PASSWORD);
  throw new Failure(
    'usage',
    'This posts in public. Set STACK_TEST_HANDLE and STACK_TEST_PASSWORD to those of a spare Bluesky account.',
  );
}

import { boost, deleteStatus, search, unboost } from './acting.ts';
import { readUpload, upload } from './media.ts';
import { beginPost } from './posting.ts';
import { ACCOUNT, type Answer, type Call, NOT_FOUND, type State, type Status } from './state.ts';
import { viewOf } from './view.ts';

function instance({ mode }: State): Answer {
  const statuses = {
    max_characters: mode.characters,
    max_media_attachments: mode.attachments,
    // GoToSocial states one, and does not go by it.
    characters_reserved_per_url: mode.countsAsWritten ? 25 : 23,
  };
  const media_attachments = {
    description_limit: mode.alt,
    image_size_limit: 16_777_216,
    image_matrix_limit: 33_177_600,
  };
  return [200, { version: mode.version, configuration: { statuses, media_attachments } }];
}

function pageOf(state: State, { url }: Call, statuses: Status[]): Answer {
  const before = url.searchParams.get('max_id');
  const limit = Math.min(40, Number(url.searchParams.get('limit') ?? 20));
  const page = statuses.filter(({ id }) => !before || id < before).slice(-limit);
  return [200, page.reverse().map((status) => viewOf(state, status))];
}

function ownStatuses(state: State, call: Call, account: string): Answer {
  const isListed = ({ visibility }: Status) =>
    !state.listsOnlyOpen || ['public', 'unlisted'].includes(visibility);
  return account === ACCOUNT.id ? pageOf(state, call, state.statuses.filter(isListed)) : NOT_FOUND;
}

function readStatus(state: State, _: Call, id: string): Answer {
  const status = state.find(id);
  return status ? [200, viewOf(state, status)] : NOT_FOUND;
}

function readStatuses(state: State, { url }: Call): Answer {
  const ids = url.searchParams.getAll('id[]');
  if (!state.mode.readsBatches) return NOT_FOUND;
  if (ids.length > 20) return state.invalid('Mastodon::ValidationError');
  return [200, state.statuses.filter(({ id }) => ids.includes(id)).map((status) => viewOf(state, status))];
}

/** A handler that returns a function has begun its work, and that function ends it. */
type Handler = (state: State, call: Call, id: string) => Answer | (() => Answer);

/** Each is a method and a path, the scope that it needs, and its handler. With no scope it needs no token. */
const ROUTES: [route: RegExp, scope: string | null, Handler][] = [
  [/^GET v2\/instance$/, null, instance],
  [/^GET v1\/apps\/verify_credentials$/, '', ({ scopes }) => [200, { name: 'Slotline', scopes }]],
  [/^GET v1\/accounts\/verify_credentials$/, 'read:accounts', () => [200, ACCOUNT]],
  [/^GET v1\/accounts\/(\w+)\/statuses$/, 'read:statuses', ownStatuses],
  [/^GET v1\/timelines\/home$/, 'read:statuses', (state, call) => pageOf(state, call, state.statuses)],
  [/^GET v1\/statuses\/(\w+)$/, 'read:statuses', readStatus],
  [/^GET v1\/statuses$/, 'read:statuses', readStatuses],
  [/^POST v1\/statuses$/, 'write:statuses', beginPost],
  [/^DELETE v1\/statuses\/(\w+)$/, 'write:statuses', deleteStatus],
  [/^POST v1\/statuses\/(\w+)\/reblog$/, 'write:statuses', boost],
  [/^POST v1\/statuses\/(\w+)\/unreblog$/, 'write:statuses', unboost],
  [/^GET v2\/search$/, 'read:search', search],
  [/^POST v2\/media$/, 'write:media', upload],
  [/^GET v1\/media\/(\w+)$/, 'write:media', readUpload],
];

function handle(state: State, call: Call): ReturnType<Handler> {
  const { method, url, headers } = call;
  if (!headers['user-agent']) return [418, { error: "I'm a teapot: no user-agent sent with request" }];
  for (const [route, scope, handler] of ROUTES) {
    const match = route.exec(`${method} ${url.pathname.replace(/^\/api\//, '')}`);
    if (!match) continue;
    if (scope !== null && headers.authorization !== `Bearer ${state.token}`)
      return [401, { error: 'The access token is invalid' }];
    if (scope && !state.scopes.some((given) => scope === given || scope.startsWith(`${given}:`)))
      return [403, { error: 'This action is outside the authorized scopes' }];
    return handler(state, call, match[1] ?? '');
  }
  return NOT_FOUND;
}

/** Begins a request, and gives what ends it. */
export function begin(state: State, call: Call): () => Answer {
  const result = handle(state, call);
  return typeof result === 'function' ? result : () => result;
}

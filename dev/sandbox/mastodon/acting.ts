import { type Answer, type Call, NOT_FOUND, type State, type Status } from './state.ts';
import { viewOf } from './view.ts';

export function search(state: State, { url }: Call): Answer {
  const found = [...state.remote, ...state.statuses].map((status) => viewOf(state, status));
  return [200, { statuses: found.filter((status) => status.url === url.searchParams.get('q')) }];
}

/** Mastodon answers a second boost with the first. Releases of GoToSocial have made another. */
export function boost(state: State, { json }: Call, id: string): Answer {
  const status = state.find(id);
  if (!status) return NOT_FOUND;
  if (!['public', 'unlisted'].includes(status.visibility))
    return [403, { error: 'This action is not allowed' }];
  const first =
    state.mode.repeat === 'posts_again' ? undefined : state.statuses.find(({ boosts }) => boosts === id);
  return [
    200,
    viewOf(state, first ?? state.post({ text: '', boosts: id, visibility: Object(json).visibility })),
  ];
}

function drop(state: State, status: Status, isDropped: (each: Status) => boolean): Answer {
  state.statuses = state.statuses.filter((each) => !isDropped(each));
  return [200, viewOf(state, status)];
}

export function unboost(state: State, _: Call, id: string): Answer {
  const status = state.find(id);
  return status ? drop(state, status, ({ boosts }) => boosts === id) : NOT_FOUND;
}

export function deleteStatus(state: State, _: Call, id: string): Answer {
  const status = state.find(id);
  return status && !status.from
    ? drop(state, status, (each) => each === status || each.boosts === id)
    : NOT_FOUND;
}

import { type Answer, type Call, NOT_FOUND, type State } from './state.ts';

const TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif', 'video/mp4', 'video/quicktime'];

export function upload(state: State, { form }: Call): Answer {
  const file = form?.get('file');
  const description = form?.get('description')?.toString() ?? null;
  if (!(file instanceof Blob) || !TYPES.includes(file.type))
    return state.invalid('File content type is invalid');
  if ([...(description ?? '')].length > state.mode.alt) return state.invalid('Description is too long');
  const id = state.newId();
  state.media.set(id, { id, type: file.type, size: file.size, description, working: state.processing });
  return [state.processing > 0 ? 202 : 200, { id, description }];
}

export function readUpload(state: State, _: Call, id: string): Answer {
  const attachment = state.media.get(id);
  if (!attachment || attachment.isAttached) return NOT_FOUND;
  attachment.working = Math.max(0, attachment.working - 1);
  return [attachment.working > 0 ? 206 : 200, { id, description: attachment.description }];
}

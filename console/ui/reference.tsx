import type { PostOptions } from '../../src/domain/items/post.ts';
import { isAddress, referenceOf } from '../../src/domain/items/reference.ts';
import { Outlink } from './parts.tsx';
import { Quoted } from './problems.tsx';

/** The post that an item replies to or reposts, if there is one. */
export function Reference({ of }: { of: Pick<PostOptions, 'replyTo' | 'repost'> }) {
  const named = referenceOf(of);
  if (!named) return null;
  return (
    <p class="muted small">
      {of.repost ? 'A repost of' : 'In reply to'}{' '}
      {isAddress(named) ? <Outlink url={named} /> : <Quoted id={named} />}
    </p>
  );
}

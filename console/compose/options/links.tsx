import type { Post } from '../../../src/domain/items/post.ts';
import { changePart } from '../draft.ts';
import { useForm } from '../form.ts';
import { ChoiceField, TextField } from './field.tsx';
import { ItemField } from './item-field.tsx';

const CARDS = { usual: undefined, link: true, none: false, other: '' };

/** What the first post quotes, answers, reposts or shows as a card. */
export function Links() {
  const {
    draft,
    channels: [{ name: channel }],
    change,
    set,
    sends,
  } = useForm();
  const [{ key, quote, card }] = draft.posts;
  const setPost = (fields: Partial<Post>) =>
    change((draft) => changePart(draft, key, (part) => ({ ...part, ...fields })));
  const choice = typeof card === 'string' ? 'other' : card === undefined ? 'usual' : card ? 'link' : 'none';
  return (
    <>
      {(sends('quote') || quote) && (
        <TextField
          name="quote"
          placeholder="Its address"
          value={quote}
          onChange={(quote) => setPost({ quote })}
        />
      )}
      {(['replyTo', 'repost'] as const).map(
        (name) =>
          sends(name) && (
            <ItemField
              key={name}
              name={name}
              channel={channel}
              takesAddress
              value={draft[name]}
              onChange={(value) => set({ [name]: value })}
            />
          ),
      )}
      {sends('card') && (
        <div class="pair">
          <ChoiceField<keyof typeof CARDS>
            name="card"
            value={choice}
            choices={[
              ['usual', "The channel's usual"],
              ['link', 'Of its source or first link'],
              ['other', 'Of another page'],
              ['none', 'None'],
            ]}
            onChange={(choice) => setPost({ card: CARDS[choice] })}
          />
          {typeof card === 'string' && (
            <TextField
              name="url"
              placeholder="https://"
              value={card}
              onChange={(card) => setPost({ card })}
            />
          )}
        </div>
      )}
    </>
  );
}

import type { Channel } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { useView } from '../shell/view.ts';
import { Icon } from '../ui/icon.tsx';
import { Counter } from './counter.tsx';
import { changePart, type Draft, fieldsOf, type Part } from './draft.ts';
import { useForm } from './form.ts';
import { Ticks } from './options/field.tsx';
import { Remove } from './remove.tsx';

/** The draft as one of its channels gets it. */
export const draftFor = ({ name }: Channel, draft: Draft): Draft => ({
  ...draft,
  posts: draft.posts.map((part) => ({ ...part, text: ownText(part, name) ?? part.text })) as Draft['posts'],
});

const ownText = ({ texts = [] }: Part, channel: string): string | undefined =>
  texts.find((each) => each.channel === channel)?.text;

/** The fields that make a row a cross-post, if it is one. */
export function crossPostOf(draft: Draft, channels: Channel[]) {
  if (channels.length === 1) return {};
  const variants = channels
    .filter(({ name }) => draft.posts.some((part) => ownText(part, name) !== undefined))
    .map((channel) => {
      const { text, thread } = fieldsOf(draftFor(channel, draft));
      return [channel.name, { text, thread }];
    });
  return { channels: channels.map(({ name }) => name), variants: Object.fromEntries(variants) };
}

/** The other channels that take what this one does: posts, or articles. */
export function AlsoTo({ value, onChange }: { value: string[]; onChange(names: string[]): void }) {
  const { channel, channels } = useView();
  const others = channels.filter(
    (other) => other.name !== channel.name && rulesOf(other).publishes === rulesOf(channel).publishes,
  );
  if (others.length === 0) return null;
  return (
    <div class="row also">
      <span class="muted small">Also to</span>
      <Ticks
        label="Also to"
        value={value}
        choices={others.map(({ name }) => [name, name])}
        onChange={onChange}
      />
    </div>
  );
}

/** A post's text in each further channel: its own, or the offer to give it one. */
export function Variants({ part, label }: { part: Part; label: string }) {
  const { channels, change } = useForm();
  const setText = (channel: string, text?: string) =>
    change((draft) =>
      changePart(draft, part.key, ({ texts = [], ...rest }) => ({
        ...rest,
        texts: [
          ...texts.filter((each) => each.channel !== channel),
          ...(text === undefined ? [] : [{ channel, text }]),
        ],
      })),
    );
  return (
    <>
      {channels.slice(1).map((channel) => {
        const { name } = channel;
        const text = ownText(part, name);
        return (
          <div key={name} class="variant">
            {text !== undefined && <p class="muted small">For {name}</p>}
            {text !== undefined && (
              <textarea
                aria-label={`${label} for ${name}`}
                dir="auto"
                rows={3}
                value={text}
                onInput={({ currentTarget }) => setText(name, currentTarget.value)}
              />
            )}
            <div class="row tools">
              {text === undefined ? (
                <button type="button" class="button quiet" onClick={() => setText(name, part.text)}>
                  <Icon name="edit" />
                  Reword for {name}
                </button>
              ) : (
                <Remove what={`the wording for ${name}`} run={() => setText(name)} />
              )}
              <Counter channel={channel} text={text ?? part.text} />
            </div>
          </div>
        );
      })}
    </>
  );
}

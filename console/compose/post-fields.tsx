import { useId } from 'preact/hooks';
import { picturesOf } from '../../src/domain/items/video.ts';
import { rulesOf } from '../data/rules.ts';
import { Icon } from '../ui/icon.tsx';
import { Attachments, useAttach } from './attachments.tsx';
import { Counter } from './counter.tsx';
import { Variants } from './cross-post.tsx';
import { changePart, type Draft, type Part, randomId } from './draft.ts';
import { FileButton } from './file-button.tsx';
import { useForm } from './form.ts';
import { Faults } from './options/field.tsx';
import { Remove } from './remove.tsx';
import { useUploads } from './uploads.ts';

const MAX_POSTS = 25;

export function PostFields({ part, index }: { part: Part; index: number }) {
  const { draft, channels, change, sends, problemsAt } = useForm();
  const { key, text } = part;
  const label = index === 0 ? 'Text' : `Post ${index + 1}`;
  const uploads = useUploads(key);
  const attach = useAttach(part);
  const faultsId = useId();
  const home = `post ${index}`;
  const mayGoOn = sends('thread') && index === draft.posts.length - 1 && draft.posts.length < MAX_POSTS;
  const setThread = (next: (thread: Part[]) => Part[]) =>
    change(({ posts: [first, ...thread], ...rest }): Draft => ({ ...rest, posts: [first, ...next(thread)] }));

  function attachFrom(event: Event, transfer: DataTransfer | null) {
    if (!sends('images') || !transfer?.files.length) return;
    event.preventDefault();
    void attach([...transfer.files]);
  }

  return (
    <div class="post-fields">
      <textarea
        aria-label={label}
        aria-invalid={problemsAt(home).length > 0}
        aria-describedby={faultsId}
        dir="auto"
        rows={channels.some((channel) => rulesOf(channel).publishes === 'posts') ? 5 : 14}
        placeholder={index > 0 ? 'And then?' : 'What do you want to say?'}
        value={text}
        onInput={({ currentTarget: { value } }) =>
          change((draft) => changePart(draft, key, (part) => ({ ...part, text: value })))
        }
        onPaste={(event) => attachFrom(event, event.clipboardData)}
        onDrop={(event) => attachFrom(event, event.dataTransfer)}
      />
      <Attachments part={part} />
      <Faults id={faultsId} home={home} own={uploads.problems} />
      <div class="row tools">
        {sends('images') && !part.video && (
          <FileButton label="Image" icon="image" accept="image/*" onFiles={attach} />
        )}
        {sends('video') && picturesOf(part).length === 0 && (
          <FileButton label="Video" icon="play" accept="video/mp4,video/quicktime" onFiles={attach} />
        )}
        {mayGoOn && (
          <button
            type="button"
            class="button quiet"
            onClick={() => setThread((thread) => [...thread, { key: randomId(), text: '' }])}
          >
            <Icon name="plus" />
            Thread
          </button>
        )}
        {index > 0 && (
          <Remove
            what={label.toLowerCase()}
            run={() => setThread((thread) => thread.filter((each) => each.key !== key))}
          />
        )}
        {uploads.pending > 0 && (
          <span class="muted small" role="status">
            Uploading…
          </span>
        )}
        <Counter channel={channels[0]} text={text} />
      </div>
      <Variants part={part} label={label} />
    </div>
  );
}

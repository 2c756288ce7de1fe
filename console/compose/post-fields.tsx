import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../src/domain/errors.ts';
import type { Image, Post } from '../../src/domain/items/post.ts';
import type { DestinationRules, TextLimit } from '../../src/domain/schedule/destination-rules.ts';
import { type Item, uploadImage } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { Icon } from '../ui/icon.tsx';
import { Picture } from '../ui/picture.tsx';
import { Problems } from '../ui/problems.tsx';

const NEARLY_FULL = 0.9;

interface Props {
  label: string;
  post: Post;
  item?: Item;
  rules: DestinationRules;
  onChange(change: (post: Post) => Post): void;
  onRemove?(): void;
  children: ComponentChildren;
}

export function PostFields({ label, post, item, rules, onChange, onRemove, children }: Props) {
  const { text, images = [] } = post;
  const { fields, limits, publishes } = rules;
  const takesImages = fields.images === 'sends';
  const maxImages = limits.images?.perPost ?? Number.POSITIVE_INFINITY;
  const [uploading, setUploading] = useState(false);
  const [problems, setProblems] = useState<Problem[]>([]);
  const setImages = (images: Image[]) => onChange((post) => ({ ...post, images }));

  async function attach(files: File[]) {
    const room = Math.max(0, maxImages - images.length);
    const faults: Problem[] =
      files.length > room
        ? [{ code: 'bad_value', message: `A post takes ${maxImages} images at most.` }]
        : [];
    setUploading(true);
    for (const file of files.slice(0, room)) {
      await uploadImage(file).then(
        ({ hash }) => onChange((post) => ({ ...post, images: [...(post.images ?? []), { hash, alt: '' }] })),
        (error: unknown) =>
          faults.push({ code: 'bad_image', message: `${file.name}: ${asApiError(error).message}` }),
      );
    }
    setUploading(false);
    setProblems(faults);
  }

  function attachFrom(event: Event, transfer: DataTransfer | null) {
    if (!takesImages || !transfer?.files.length) return;
    event.preventDefault();
    void attach([...transfer.files]);
  }

  return (
    <div class="post-fields">
      <textarea
        aria-label={label}
        dir="auto"
        rows={publishes === 'posts' ? 5 : 14}
        placeholder={onRemove ? 'And then?' : 'What do you want to say?'}
        value={text}
        onInput={({ currentTarget: { value } }) => onChange((post) => ({ ...post, text: value }))}
        onPaste={(event) => attachFrom(event, event.clipboardData)}
        onDrop={(event) => attachFrom(event, event.dataTransfer)}
      />
      {images.map((image, index) => (
        <div class="attachment">
          <Picture image={image} item={item} />
          <input
            type="text"
            aria-label={`Alt text of image ${index + 1}`}
            placeholder="Alt text: what does it show?"
            value={image.alt}
            onInput={({ currentTarget }) =>
              setImages(images.with(index, { ...image, alt: currentTarget.value }))
            }
          />
          <button
            type="button"
            class="tool"
            aria-label={`Remove image ${index + 1}`}
            onClick={() => setImages(images.toSpliced(index, 1))}
          >
            <Icon name="cross" />
          </button>
        </div>
      ))}
      <div aria-live="polite">
        <Problems problems={problems} tone="bad" />
      </div>
      {(takesImages || limits.text || fields.thread === 'sends') && (
        <div class="row tools">
          {takesImages && (
            <label class="button quiet">
              <Icon name="image" />
              {uploading ? 'Uploading…' : 'Image'}
              <input
                type="file"
                accept="image/*"
                multiple
                onChange={({ currentTarget }) => {
                  void attach([...(currentTarget.files ?? [])]);
                  currentTarget.value = '';
                }}
              />
            </label>
          )}
          {children}
          {onRemove && (
            <button
              type="button"
              class="tool"
              aria-label={`Remove ${label.toLowerCase()}`}
              onClick={onRemove}
            >
              <Icon name="cross" />
            </button>
          )}
          {limits.text && <Counter {...limits.text.measure(text)} />}
        </div>
      )}
    </div>
  );
}

/** Measured by the code that sends it, so a long link counts as it will be shown. */
function Counter({ used, limit, unit }: ReturnType<TextLimit['measure']>) {
  const tone = used > limit ? 'bad' : used > limit * NEARLY_FULL ? 'warn' : 'info';
  return (
    <span class={`counter ${tone}`}>
      {used} / {limit}
      {unit === 'bytes' && ' bytes'}
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="9" />
        <circle cx="12" cy="12" r="9" pathLength={limit} stroke-dasharray={`${used} ${limit}`} />
      </svg>
    </span>
  );
}

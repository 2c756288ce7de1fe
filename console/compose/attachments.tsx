import type { Image } from '../../src/domain/items/post.ts';
import { uploadImage } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { uploadVideo } from '../data/videos.ts';
import { count } from '../text/words.ts';
import { Picture } from '../ui/picture.tsx';
import { changePart, type Part } from './draft.ts';
import { useForm } from './form.ts';
import { Rearrange, Remove } from './remove.tsx';
import { upload, useUploads } from './uploads.ts';
import { VideoFields } from './video-fields.tsx';

const isVideo = ({ type }: File) => type.startsWith('video/');

/** Gives the way to attach files to a post, whether they are chosen, pasted or dropped. */
export function useAttach({ key, images = [], video }: Part) {
  const { channels, change } = useForm();
  const { pending } = useUploads(key);
  const most = Math.min(...channels.flatMap((channel) => rulesOf(channel).limits.images?.perPost ?? []));
  async function send(file: File) {
    const picture = { hash: (await (isVideo(file) ? uploadVideo : uploadImage)(file)).hash, alt: '' };
    const withIt = (part: Part) =>
      isVideo(file) ? { video: picture } : { images: [...(part.images ?? []), picture] };
    change((draft) => changePart(draft, key, (part) => ({ ...part, ...withIt(part) })));
  }
  return (files: File[]) => {
    if (video || (files.some(isVideo) && files.length + images.length + pending > 1))
      return upload(key, [], send, ['A post takes images or one video, and not both.']);
    const room = Math.max(0, most - images.length - pending);
    const refusals = files.length > room ? [`A post takes ${count(most, 'image')} at most.`] : [];
    return upload(key, files.slice(0, room), send, refusals);
  };
}

export function Attachments({ part: { key, images = [], video } }: { part: Part }) {
  const { item, change } = useForm();
  const edit = (next: (images: Image[]) => Image[]) =>
    change((draft) => changePart(draft, key, (part) => ({ ...part, images: next(part.images ?? []) })));
  return (
    <>
      {video && <VideoFields partKey={key} video={video} />}
      {images.map((image, index) => (
        <div class="attachment">
          <Picture image={image} item={item} />
          <input
            type="text"
            aria-label={`Alt text of image ${index + 1}`}
            placeholder="Alt text: what does it show?"
            value={image.alt}
            onInput={({ currentTarget: { value } }) =>
              edit((all) => all.with(index, { ...image, alt: value }))
            }
          />
          {index > 0 && (
            <Rearrange
              label={`Move image ${index + 1} up`}
              icon="up"
              run={() => edit((all) => all.toSpliced(index, 1).toSpliced(index - 1, 0, image))}
            />
          )}
          <Remove what={`image ${index + 1}`} run={() => edit((all) => all.toSpliced(index, 1))} />
        </div>
      ))}
    </>
  );
}

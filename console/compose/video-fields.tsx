import type { Captions, Video } from '../../src/domain/items/post.ts';
import { languageInName } from '../../src/domain/items/video.ts';
import { rulesOf } from '../data/rules.ts';
import { Icon } from '../ui/icon.tsx';
import { changePart } from './draft.ts';
import { FileButton } from './file-button.tsx';
import { useForm } from './form.ts';
import { Remove } from './remove.tsx';
import { upload } from './uploads.ts';

export function VideoFields({ partKey, video }: { partKey: string; video: Video }) {
  const { channels, change } = useForm();
  const edit = (next: (video: Video) => Video | undefined) =>
    change((draft) =>
      changePart(draft, partKey, (part) => ({ ...part, video: part.video && next(part.video) })),
    );
  const editCaptions = (next: (captions: Captions[]) => Captions[]) =>
    edit((video) => ({ ...video, captions: next(video.captions ?? []) }));
  async function addCaptions(file: File) {
    const captions = { lang: languageInName(file.name), text: await file.text() };
    editCaptions((all) => [...all, captions]);
  }

  return (
    <>
      <div class="attachment">
        <span class="picture">
          <Icon name="play" />
        </span>
        <input
          type="text"
          aria-label="Alt text of the video"
          placeholder="Alt text: what does it show?"
          value={video.alt}
          onInput={({ currentTarget: { value } }) => edit((video) => ({ ...video, alt: value }))}
        />
        <Remove what="the video" run={() => edit(() => undefined)} />
      </div>
      {video.captions?.map((captions, index) => (
        <div class="attachment">
          <span class="muted small">Captions</span>
          <input
            type="text"
            aria-label={`Language of captions ${index + 1}`}
            placeholder="Their language, such as en"
            value={captions.lang ?? ''}
            onInput={({ currentTarget: { value } }) =>
              editCaptions((all) => all.with(index, { ...captions, lang: value }))
            }
          />
          <Remove what={`captions ${index + 1}`} run={() => editCaptions((all) => all.toSpliced(index, 1))} />
        </div>
      ))}
      {channels.some((channel) => rulesOf(channel).limits.video?.captions) && (
        <div class="row tools">
          <FileButton
            label="Captions"
            icon="plus"
            accept=".vtt,.srt"
            onFiles={(files) => upload(partKey, files, addCaptions, [])}
          />
        </div>
      )}
    </>
  );
}

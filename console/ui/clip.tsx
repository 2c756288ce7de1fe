import { useEffect, useState } from 'preact/hooks';
import { nameOfImage, type Video } from '../../src/domain/items/post.ts';
import type { Item } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { readVideo } from '../data/videos.ts';
import { Icon } from './icon.tsx';

/** A video needs the token, and so must be fetched whole before it plays. That waits for a press. */
export function Clip({ video, item }: { video: Video; item?: Item }) {
  const hash = item?.storedImages?.[nameOfImage(video)]?.hash ?? ('hash' in video ? video.hash : undefined);
  const [wanted, setWanted] = useState<string>();
  const [loaded, setLoaded] = useState<{ source?: string; trouble?: string }>();
  useEffect(() => {
    if (!hash || wanted !== hash) return undefined;
    const loading = readVideo(hash).then(
      (blob) => ({ source: URL.createObjectURL(blob) }),
      (error: unknown) => ({ source: undefined, trouble: asApiError(error).message }),
    );
    void loading.then(setLoaded);
    return () => {
      setLoaded(undefined);
      void loading.then(({ source }) => source && URL.revokeObjectURL(source));
    };
  }, [hash, wanted]);

  if (loaded?.source) {
    const unplayable = () => setLoaded({ trouble: 'This browser cannot play it.' });
    return (
      <video
        class="clip"
        src={loaded.source}
        aria-label={video.alt || 'A video'}
        controls
        autoplay
        muted
        onError={unplayable}
      />
    );
  }
  return (
    <button type="button" class="clip" onClick={() => setWanted(hash)}>
      <Icon name="play" />
      {loaded?.trouble ?? (hash && wanted === hash ? 'Loading…' : 'Play the video')}
    </button>
  );
}

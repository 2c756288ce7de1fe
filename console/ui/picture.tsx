import { useEffect, useState } from 'preact/hooks';
import { type Image, nameOfImage } from '../../src/domain/items/post.ts';
import { type Item, readImage } from '../data/api.ts';
import { Icon } from './icon.tsx';

/** An image needs the token, which an `img` cannot send. Only stored copies are shown, never a row's own URL. */
export function Picture({ image, item }: { image: Image; item?: Item }) {
  const hash = 'hash' in image ? image.hash : item?.storedImages?.[nameOfImage(image)]?.hash;
  const [source, setSource] = useState<string>();
  useEffect(() => {
    setSource(undefined);
    if (!hash) return undefined;
    const address = readImage(hash).then(URL.createObjectURL, () => undefined);
    void address.then(setSource);
    return () => void address.then((url) => url && URL.revokeObjectURL(url));
  }, [hash]);
  return source ? (
    <img class="picture" src={source} alt={image.alt} />
  ) : (
    <span class="picture" role="img" aria-label={image.alt || 'An image with no alt text'}>
      <Icon name="image" />
    </span>
  );
}

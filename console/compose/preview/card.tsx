import { read } from '../../data/api.ts';
import { asApiError } from '../../data/http.ts';
import { useAfterTyping } from '../gates.tsx';

/** The card as the server makes it from the page now. The page is read again when the slot opens. */
export function LinkCard({ url }: { url: string }) {
  const { answer, isCurrent } = useAfterTyping(url, () =>
    read('card', { url }).catch((error: unknown) => ({ card: null, cause: asApiError(error).message })),
  );
  const { card, cause } = (isCurrent && answer) || {};
  return (
    <div class="embed" aria-busy={!isCurrent}>
      {card?.image && <img src={card.image} alt="" />}
      {card && <b dir="auto">{card.title}</b>}
      {card?.description && (
        <p class="excerpt" dir="auto">
          {card.description}
        </p>
      )}
      {cause && <p>No card can be made of it now: {cause.replace(/\.$/, '')}.</p>}
      <p>{url.replace(/^https?:\/\/([^/?#]+).*/i, '$1')}</p>
    </div>
  );
}

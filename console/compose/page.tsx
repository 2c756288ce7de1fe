import { useLayoutEffect } from 'preact/hooks';
import { read } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { useQuery } from '../data/query.ts';
import { amend } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { Empty, Loaded, PageHead } from '../ui/parts.tsx';
import { EditItem } from './edit-item.tsx';
import { NewItem } from './new-item.tsx';

export function ComposePage() {
  const { channel, may } = useView();
  return (
    <>
      <PageHead title="Compose" note={`For ${channel.destination.place}`} />
      {may.write ? <NewItem /> : <Empty icon="lock" title="Composing needs a token that may write" />}
    </>
  );
}

/** An occurrence that is far ahead is in the forecast before it is stored, and so has no trail yet. */
const readStory = (id: string) =>
  read('trail', { id }).catch(async (error: unknown) => {
    if (asApiError(error).status !== 404) throw error;
    return { item: (await read('show', { id })).item, events: [] };
  });

export function ItemPage() {
  const {
    channel,
    params: { id = '' },
  } = useView();
  const query = useQuery(id, () => readStory(id));
  // A link may know only the item's id, and its page must go by its own channel's zone and limits.
  const own = query.data?.item?.channel;
  useLayoutEffect(() => {
    if (own && own !== channel.name) amend({ channel: own });
  }, [own]);
  return (
    <Loaded query={query}>
      {({ item, events }) =>
        item ? (
          <EditItem item={item} events={events} />
        ) : (
          <Empty icon="search" title="There is no such item" />
        )
      }
    </Loaded>
  );
}

import { useCell } from '../data/cell.ts';
import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { Empty, PageHead, Tabs } from '../ui/parts.tsx';
import { Chooser } from './chooser.tsx';
import { Imported, Review } from './review.tsx';
import { upload } from './upload.ts';

export function ImportPage() {
  const { channel, zone, may } = useView();
  const chosen = useCell(upload);
  return (
    <div class="column">
      <PageHead title="Import" note={`Rows that name no channel go to ${channel.name} · ${zone}`}>
        <WaysIn current="import" />
      </PageHead>
      {!may.write ? (
        <Empty icon="lock" title="This token cannot import" />
      ) : (
        <>
          <Chooser name={chosen?.name} />
          {chosen && (chosen.result ? <Imported {...chosen.result} /> : <Review chosen={chosen} />)}
        </>
      )}
    </div>
  );
}

export function WaysIn({ current }: { current: 'import' | 'feeds' }) {
  const here = { channel: useView().channel.name };
  return (
    <Tabs
      label="Ways to import"
      tabs={[
        { label: 'A file', href: href('import', here), current: current === 'import' },
        { label: 'Feeds', href: href('feeds', here), current: current === 'feeds' },
      ]}
    />
  );
}

import type { FunctionComponent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CalendarPage } from '../calendar/page.tsx';
import { ComposePage, ItemPage } from '../compose/page.tsx';
import { type Overview, read, readOverview } from '../data/api.ts';
import { useCell } from '../data/cell.ts';
import { useQuery } from '../data/query.ts';
import { login } from '../data/token.ts';
import { FeedsPage } from '../import/feeds.tsx';
import { ImportPage } from '../import/page.tsx';
import { NeedsPage } from '../needs/page.tsx';
import { QueuePage } from '../queue/page.tsx';
import { ReportPage } from '../report/page.tsx';
import { SlotPage } from '../slot/page.tsx';
import { Empty, Loaded, PageHead } from '../ui/parts.tsx';
import { Banners } from './banners.tsx';
import { href, type Page, route } from './route.ts';
import { Sidebar } from './sidebar.tsx';
import { SignIn } from './sign-in.tsx';
import { Toast } from './toast.tsx';
import { ViewContext } from './view.ts';

const PAGES = new Map<string, FunctionComponent>([
  ['calendar', CalendarPage],
  ['queue', QueuePage],
  ['needs', NeedsPage],
  ['import', ImportPage],
  ['feeds', FeedsPage],
  ['report', ReportPage],
  ['compose', ComposePage],
  ['item', ItemPage],
  ['slot', SlotPage],
] satisfies [Page, FunctionComponent][]);

export function App() {
  const { token, refused } = useCell(login);
  return token ? <SignedIn key={token} /> : <SignIn refused={refused} />;
}

function SignedIn() {
  const query = useQuery('overview', readOverview);
  if (query.data) return <Shell overview={query.data} trouble={query.error?.message} />;
  return (
    <main class="alone">
      <Loaded query={query}>{() => null}</Loaded>
    </main>
  );
}

function Shell({ overview: { channels, scopes, now }, trouble }: { overview: Overview; trouble?: string }) {
  const { page, params } = useCell(route);
  const needs = useQuery('needs', async () => (await read('needs', {})).needs, { costly: page !== 'needs' });
  const main = useRef<HTMLElement>(null);
  // A new page starts at its top for the keyboard.
  useLayoutEffect(() => () => main.current?.focus({ preventScroll: true }), [page, params.id]);

  const channel = channels.find(({ name }) => name === params.channel) ?? channels[0];
  if (!channel) return null;
  const may = { write: scopes.includes('write'), approve: scopes.includes('approve') };
  const Current = PAGES.get(page) ?? NotFound;
  return (
    <ViewContext.Provider
      value={{ channel, channels, zone: channel.timezone, now: Date.parse(now), may, needs, params }}
    >
      <div class="shell">
        <button type="button" class="button skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <Sidebar page={page} />
        <main ref={main} tabIndex={-1}>
          <Banners trouble={trouble} />
          <Current key={`${channel.name} ${params.id}`} />
          <Toast />
        </main>
      </div>
    </ViewContext.Provider>
  );
}

const NotFound = () => (
  <>
    <PageHead title="Not found" />
    <Empty icon="search" title="There is no such page">
      <a class="button" href={href('calendar')}>
        Go to the calendar
      </a>
    </Empty>
  </>
);

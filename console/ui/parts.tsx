import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Query } from '../data/query.ts';
import { refresh } from '../data/query.ts';
import type { Look, Tone } from '../text/words.ts';
import { Icon, type IconName } from './icon.tsx';

type Children = { children?: ComponentChildren };

export function PageHead({ title, note, children }: { title: string; note?: ComponentChildren } & Children) {
  useEffect(() => {
    document.title = `${title} · Slotline`;
  }, [title]);
  return (
    <header class="page-head">
      <div>
        <h1>{title}</h1>
        {note && <p class="muted">{note}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </header>
  );
}

export const Badge = ({ label, tone, icon }: Look) => (
  <span class={`badge ${tone}`}>
    <Icon name={icon} />
    {label}
  </span>
);

export const Panel = ({ title, note, children }: { title: string; note?: string } & Children) => (
  <section class="card panel">
    <header>
      <h2>{title}</h2>
      {note && <p class="muted">{note}</p>}
    </header>
    {children}
  </section>
);

export const Figure = (props: { label: string; value: string; tone?: Tone } & Children) => (
  <div class={`figure ${props.tone ?? ''}`}>
    <dt>{props.label}</dt>
    <dd class="value">{props.value}</dd>
    <dd class="muted">{props.children}</dd>
  </div>
);

export const Empty = ({ icon, title, children }: { icon: IconName; title: string } & Children) => (
  <div class="card empty">
    <span class="disc info">
      <Icon name={icon} />
    </span>
    <h2>{title}</h2>
    {children}
  </div>
);

export const Banner = ({ tone, icon, children }: { tone: Tone; icon: IconName } & Children) => (
  <div class={`banner ${tone}`} role="status">
    <Icon name={icon} />
    {children}
  </div>
);

/** Any other scheme stays text, since `javascript:` and its kind would run with the token at hand. */
export const Outlink = ({ url, children }: { url: string } & Children) =>
  /^https?:\/\//i.test(url) ? (
    <a href={url} target="_blank" rel="noopener noreferrer">
      {children ?? url}
    </a>
  ) : (
    <span>{children ?? url}</span>
  );

export function Loaded<T>({ query, children }: { query: Query<T>; children(data: T): ComponentChildren }) {
  const { data, error } = query;
  // A server that is gone has its own banner, above every page.
  const stale = error && error.status !== 0 && (
    <Banner tone="warn" icon="alert">
      <p>This could not be brought up to date. {error.message}</p>
    </Banner>
  );
  if (data !== undefined) {
    return (
      <>
        {stale}
        {children(data)}
      </>
    );
  }
  if (!error) return <div class="card loading" role="status" aria-label="Loading" aria-busy="true" />;
  return (
    <Empty icon="alert" title={error.status === 0 ? 'Slotline is not answering' : 'This could not be shown'}>
      <p>{error.message}</p>
      <button type="button" class="button" onClick={refresh}>
        Try again
      </button>
    </Empty>
  );
}

export const Tabs = (props: { label: string; tabs: { label: string; href: string; current: boolean }[] }) => (
  <nav class="tabs" aria-label={props.label}>
    {props.tabs.map(({ label, href, current }) => (
      <a key={href} href={href} aria-current={current}>
        {label}
      </a>
    ))}
  </nav>
);

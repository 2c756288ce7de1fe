import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Channel, Need } from '../data/api.ts';
import type { Query } from '../data/query.ts';
import type { Route } from './route.ts';

/** What every page is drawn for. */
export interface View {
  channel: Channel;
  channels: Channel[];
  /** The channel's zone. Every time on screen is in it, wherever the reader is. */
  zone: string;
  /** By the server's clock. */
  now: number;
  may: { write: boolean; approve: boolean };
  /** Of every channel. */
  needs: Query<Need[]>;
  params: Route['params'];
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  const view = useContext(ViewContext);
  if (!view) throw new Error('A page was drawn outside the shell.');
  return view;
}

/** How one release of one server behaves, as read in its source. */
export interface Mode {
  version: string;
  /** What a request gets whose Idempotency-Key has posted within the hour. */
  repeat: 'first_status' | 'error_500' | 'posts_again';
  /** Whether a request is refused while another with its key is running. */
  locksKey: boolean;
  /** The status of an answer to invalid content. */
  invalid: 400 | 422;
  characters: number;
  /** Whether links and the hosts of mentions count in full. */
  countsAsWritten: boolean;
  attachments: number;
  /** Whether several statuses can be read at once, by their ids. */
  readsBatches: boolean;
  alt: number;
}

const MASTODON = {
  invalid: 422,
  characters: 500,
  countsAsWritten: false,
  attachments: 4,
  readsBatches: true,
} as const;

export const MODES = {
  '4.5': { ...MASTODON, version: '4.5.0', repeat: 'first_status', locksKey: false, alt: 1500 },
  '4.6': { ...MASTODON, version: '4.6.5', repeat: 'error_500', locksKey: true, alt: 10_000 },
  '4.7.2': { ...MASTODON, version: '4.7.2', repeat: 'first_status', locksKey: true, alt: 10_000 },
  GoToSocial: {
    version: '0.20.0+git-0000000',
    repeat: 'posts_again',
    locksKey: false,
    invalid: 400,
    characters: 5000,
    countsAsWritten: true,
    attachments: 6,
    readsBatches: false,
    alt: 1500,
  },
} satisfies Record<string, Mode>;

export type ModeName = keyof typeof MODES;

export const MODE_NAMES = Object.keys(MODES) as ModeName[];

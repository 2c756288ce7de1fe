import { escapeUTF8 } from 'entities';
import { ACCOUNT, type State, type Status } from './state.ts';

export const LINK = /https?:\/\/[\w.-]+\.[a-z]{2,}(?:[/?#]\S*[^\s.,;:!?)])?\/?/g;
export const MENTION = /(?<![\w/=])@(\w+)@([\w.-]*\w)/g;

/** A link shows its first 30 characters, and holds the rest unseen. */
function anchor(url: string): string {
  const [, prefix = '', rest = ''] = /^(https?:\/\/(?:www\.)?)(.*)/.exec(url) ?? [];
  const parts = [prefix, rest.slice(0, 30), rest.slice(30)].map((part) => escapeUTF8(part));
  return `<a href="${escapeUTF8(url)}" rel="nofollow"><span class="invisible">${parts[0]}</span><span class="ellipsis">${parts[1]}</span><span class="invisible">${parts[2]}</span></a>`;
}

function htmlOf(text: string, origin: string): string {
  const words = (part: string) =>
    escapeUTF8(part)
      .replace(
        /(?<=^|\s)#(\p{L}+)/gu,
        `<a href="${origin}/tags/$1" class="mention hashtag">#<span>$1</span></a>`,
      )
      .replace(MENTION, '<a href="https://$2/@$1" class="u-url mention">@<span>$1</span></a>');
  const html = text
    .split(new RegExp(`(${LINK.source})`))
    .map((part, index) => (index % 2 ? anchor(part) : words(part)))
    .join('');
  return `<p>${html.replace(/\n{2,}/g, '</p><p>').replaceAll('\n', '<br />')}</p>`;
}

/** A status as the API gives it. */
export const viewOf = ({ origin, statuses }: State, status: Status) => ({
  id: status.id,
  created_at: new Date(status.at).toISOString(),
  uri: `${origin}/users/${ACCOUNT.username}/statuses/${status.id}`,
  url: status.from ?? `${origin}/@${ACCOUNT.username}/${status.id}`,
  account: ACCOUNT,
  in_reply_to_id: status.parent,
  content: htmlOf(status.text, origin),
  spoiler_text: status.spoiler,
  sensitive: status.sensitive,
  visibility: status.visibility,
  language: status.language,
  favourites_count: 0,
  reblogs_count: 0,
  replies_count: 0,
  ...status.counts,
  media_attachments: status.media.map(({ id, type, description }) => ({
    id,
    type: type.split('/')[0],
    description,
  })),
  reblog: status.boosts ? { id: status.boosts } : null,
  reblogged: statuses.some(({ boosts }) => boosts === status.id),
});

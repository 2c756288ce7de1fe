import { checksumOf } from '../domain/checksum.ts';
import type { NotifierTarget } from '../domain/notices/notifier.ts';
import { rfc3339 } from '../domain/time.ts';
import { bodyOf, type Message, textOf, titleOf } from './wording.ts';

interface Payload {
  headers: Record<string, string>;
  body: string;
}

const json = (value: object): Payload => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

/** What each service is sent. None is given a way to read a user's text as markup, or as a mention. */
export function payloadFor(target: NotifierTarget, message: Message): Payload {
  switch (target.type) {
    case 'slack':
      return slack(message);
    case 'discord':
      return discord(message);
    case 'ntfy':
      return ntfy(message);
    case 'telegram':
      // With no `parse_mode` the text is literal.
      return json({
        chat_id: target.chat,
        text: textOf(message, 4096),
        link_preview_options: { is_disabled: true },
      });
    case 'webhook':
      return webhook(message);
  }
}

function slack(message: Message): Payload {
  // Mentions and links are written in angle brackets, which count even where `mrkdwn` is off.
  const text = textOf(message, 3000).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return json({ text, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false });
}

const FENCE = '```';
const SUPPRESS_EMBEDS = 4;

function discord(message: Message): Payload {
  // Markdown cannot be turned off, but none is read in a code block, and only a backtick could close that.
  const text = textOf(message, 2000 - 2 * (FENCE.length + 1)).replaceAll('`', "'");
  const content = [FENCE, text, FENCE].join('\n');
  return json({ content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS });
}

const ntfy = (message: Message): Payload => ({
  headers: { 'content-type': 'text/plain; charset=utf-8', title: titleOf(message) },
  // From about 4,096 bytes it would arrive as an attachment.
  body: bodyOf(message, 4000),
});

function webhook(message: Message): Payload {
  const { kind, at, channel, slotId = null, message: text, advice = null } = message;
  const fields = { kind, at: rfc3339(at), channel, slotId, title: titleOf(message), message: text, advice };
  return json({ id: checksumOf(fields), ...fields });
}

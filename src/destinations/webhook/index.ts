import { keyedLogin } from '../keyed.ts';
import type { Kind } from '../kind.ts';
import { webhookDestination as open } from './destination.ts';
import type { Event } from './event.ts';
import { rules } from './rules.ts';
import { credentialOf, placeOf, settings, type WebhookTarget } from './target.ts';

export const webhook: Kind<WebhookTarget, Event> = {
  settings,
  rules,
  placeOf,
  open,
  describe: (event) => [{ text: JSON.stringify(event, null, 2) }],
  login: keyedLogin({ credentialOf, placeOf, open }),
  runsOnAws: true,
};

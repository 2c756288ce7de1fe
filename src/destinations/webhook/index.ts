import { keyedLogin } from '../keyed.ts';
import type { Kind } from '../kind.ts';
import type { Event } from './event.ts';
import { rules } from './rules.ts';
import { credentialOf, placeOf, settings, type WebhookTarget } from './target.ts';
import { openWebhook as open, secretSetting } from './withheld.ts';

export const webhook: Kind<WebhookTarget, Event> = {
  settings,
  rules,
  placeOf,
  open,
  describe: (event) => [{ text: JSON.stringify(event, null, 2) }],
  login: keyedLogin({ credentialOf, placeOf, open }),
  secretSetting,
  runsOnAws: true,
};

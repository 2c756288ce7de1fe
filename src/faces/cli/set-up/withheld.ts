import { kindOf } from '../../../destinations/index.ts';
import { Failure } from '../../../domain/errors.ts';
import type { Target } from '../../../domain/schedule/channel.ts';
import { tryReadSettings } from '../../../settings/file.ts';
import { targetsOf, withheldFrom } from '../../../settings/withheld.ts';
import type { Session } from '../session.ts';
import { readPassword } from './password.ts';

/** Puts back what the deployment withheld: from the settings here, from an earlier login, or else by asking. */
export async function wholeTarget(session: Session, target: Target): Promise<Target> {
  const { secretSetting } = kindOf(target);
  if (!secretSetting || secretSetting.valueIn(target)) return target;
  const credential = secretSetting.credential(target);
  const local = tryReadSettings(session.dir);
  const written = local && !(local instanceof Failure) && withheldFrom(targetsOf(local)).get(credential.name);
  const known = written ? { found: written } : await session.secrets.credential(credential);
  const whole =
    ('found' in known && secretSetting.restore(target, known.found)) ||
    secretSetting.restore(target, (await readPassword(session.terminal, credential)).password);
  if (whole) return whole;
  throw new Failure(
    'refused',
    `That is not ${credential.wanted} of ${credential.owner}, as it was deployed. Nothing was stored.`,
  );
}

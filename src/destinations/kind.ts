import type * as z from 'zod';
import type { Item } from '../domain/items/item.ts';
import type { Blobs, Clock, Secrets } from '../domain/ports.ts';
import type { Credential, Target } from '../domain/schedule/channel.ts';
import type { DestinationRules } from '../domain/schedule/destination-rules.ts';
import type { Transport } from '../net/http.ts';
import type { Attachments } from './attachments.ts';
import type { Destination } from './port.ts';

/**
 * All that Slotline knows of one kind of destination. A kind is a folder here that is named for its `type`, and
 * a line in kinds.ts.
 */
export interface Kind<T extends Target = Target, Payload = unknown> {
  /** Reads a channel's `destination` in the settings. Its `type` is a literal. */
  settings: z.ZodType<T> & z.core.$ZodTypeDiscriminable;
  /** From the folder's rules.ts, which imports nothing that does I/O, because the console bundles it too. */
  rules: DestinationRules;
  /**
   * Names the account or place itself, which stays the same when only the way to reach it changes. It is shown
   * and stored, so it holds no secret and never changes its form.
   */
  placeOf(target: T): string;
  /** The name that readers see above a post. */
  handleOf?(target: T): string;
  /** Gives what sends there, and lists its past posts if it can. Opening makes no request. */
  open(target: T, parts: DestinationParts): Destination<unknown, Payload>;
  /** Says what a payload holds, for `slotline preview`. */
  describe(payload: Payload): PreviewSection[];
  /** It is `null` for a kind that needs no secret. */
  login: LoginMethod<T> | null;
  /** For a kind with a setting that may hold a secret, and so must not be deployed as it is written. */
  secretSetting?: SecretSetting<T>;
  /** `whyNot` is a clause. */
  runsOnAws: true | { whyNot: string };
  /** For `doctor --canary`: tries, without publishing `item`, what only the real service can show. */
  canary?: { check: string; run(target: T, destination: Destination, item: Item): Promise<Diagnosis> };
}

/** A target has either the setting's value or its stand-in, and both give the same `placeOf` and credentials. */
export interface SecretSetting<T extends Target = Target> {
  /** The fields that are deployed in its place. */
  standIn(target: T): Partial<T>;
  /** Gives nothing if the target has the stand-in. */
  valueIn(target: T): string | undefined;
  /** Gives nothing if `value` is not what the stand-in stands for. */
  restore(target: T, value: string): T | undefined;
  /** Where the value is kept. */
  credential(target: T): Credential;
}

/** What a destination needs in order to reach its service. */
export interface Access {
  secrets: Secrets;
  clock: Clock;
  /** How long one request may take, in milliseconds. */
  timeout?: number;
  transport?: Transport;
  /** The copies of the files that articles carry. A login's check needs none. */
  blobs?: Pick<Blobs, 'get'>;
}

export interface DestinationParts extends Access {
  /** The folder that relative paths in the settings start from. */
  dir: string;
  /** Given only to a process that prepares items. */
  attachments?: Attachments;
}

/** A post, or a file: its text, and a labelled line for each thing that goes with it. */
export interface PreviewSection {
  text: string;
  details?: [label: string, value: string][];
}

export interface LoginMethod<T extends Target = Target> {
  credential(target: T): Credential;
  /** For `slotline login`: tries a secret once, stores nothing, and throws a `Failure` if it does not work. */
  trySecret(target: T, secret: { value: string; from: string }, access: Access): Promise<Trial>;
  /** For `slotline doctor`. `flag` is what a command in a fix needs in order to reach this host. */
  check(target: T, access: Access, options: { dryRun: boolean; flag: string }): Promise<Diagnosis>;
  /** Whether `slotline login` has left here what it stores. */
  isStored(target: T, secrets: Secrets): Promise<boolean>;
}

/** What came of trying a secret that was not refused. */
export interface Trial {
  /** Facts for the command's JSON. */
  about: object;
  verdict: string;
  warning?: string;
  /** Stores the login that the secret was exchanged for. */
  keepLogin?: () => Promise<void>;
}

export type Diagnosis =
  { status: 'ok'; message: string; fix: null } | { status: 'warn' | 'fail'; message: string; fix: string };

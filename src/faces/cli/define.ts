import type * as z from 'zod';
import type { Problem } from '../../domain/errors.ts';
import type { Fields } from '../../operations/operation.ts';
import type { Session } from './session.ts';
import type { Terminal } from './terminal.ts';
import type { Usage } from './usage/usage.ts';

/** A command's result for scripts, and a way to say it to a person. */
export interface Outcome {
  json: Fields & { warnings?: Problem[]; dryRun?: boolean };
  text(): string | Promise<string>;
}

/** `Given` is what was typed: each argument and flag, under its name in camel case. */
export interface Command<Given = never> extends Usage {
  /** Fields that become flags, with the help and choices of their schemas. */
  fields?: z.ZodRawShape;
  /** The operations that it is the command for, if it is not named after them. */
  covers?: string[];
  /** Adds --dry-run. */
  writes?: boolean;
  /** It stops a post, so it works even while the settings file has a mistake. */
  urgent?: boolean;
  /** It needs no runtime, or opens one itself. */
  standalone?: true;
  /** Standard output is a protocol's alone, so all that its session says goes to standard error. */
  speaksProtocol?: true;
  run(session: Session, given: Given, terminal: Terminal): Promise<Outcome>;
}

/** A command that is no operation, such as `init`. For the others there is `commandFor`. */
export const defineCommand = <Given = object>(command: Command<Given>): Command<Given> => command;

import { dirname, resolve } from 'node:path';
import { Failure, messageOf, type Problem } from '../../domain/errors.ts';
import { subjectOf } from '../../domain/notices/notice.ts';
import type { Secrets } from '../../domain/ports.ts';
import type { Stack } from '../../hosts/aws/admin/stack.ts';
import { recallDeployment } from '../../hosts/local/last-deployment.ts';
import { openWorkspace, type Workspace, type WorkspaceOptions } from '../../hosts/local/workspace.ts';
import { openVideoFile, readImageFile } from '../../media/image-file.ts';
import type { Observer, Runtime } from '../../runtime/runtime.ts';
import { diskFailure } from '../../store/engine/disk-failure.ts';
import type { Connection } from './aws/connect.ts';
import { Printer } from './render/printer.ts';
import { describeProblem, type Output, paint, plain, type Terminal, warn } from './terminal.ts';

type Access = Pick<WorkspaceOptions, 'readOnly' | 'urgent'>;

export interface GlobalFlags {
  dir?: string;
  json?: boolean;
  aws?: boolean;
  stack?: string;
}

/** What one invocation works with: the deployed stack once it has connected, and otherwise the local workspace. */
export class Session {
  readonly terminal: Terminal;
  readonly dir: string;
  readonly json: boolean;
  /** Whether the command line asked for the deployed stack, and which one if it said. */
  readonly aws: boolean;
  readonly stackName?: string;
  /** Those that wait for the JSON answer. A person gets each at once. */
  readonly warnings: Problem[] = [];
  readonly #access: Access;
  #workspace?: Workspace;
  #connection?: Connection;

  constructor(
    terminal: Terminal,
    { dir = '.', json = false, aws = false, stack, ...access }: GlobalFlags & Access,
  ) {
    this.#access = access;
    this.terminal = terminal;
    this.dir = resolve(terminal.cwd, dir);
    this.json = json;
    this.aws = aws || stack !== undefined;
    this.stackName = stack;
  }

  /** After this, `runtime` is the one that the command line asked for. */
  async start(): Promise<void> {
    if (this.aws) {
      const { drift } = await this.connect();
      if (drift) this.warn(`${drift} The deployed settings apply, until \`slotline deploy\`.`);
      return;
    }
    const deployed = recallDeployment(this.dir);
    if (deployed) {
      this.warn(`This uses the data on this machine. For the stack ${deployed.stackName}, add --aws.`);
    }
  }

  async connect(): Promise<Connection> {
    // Loaded only now, so that no local command pays for the AWS SDK.
    this.#connection ??= await (await import('./aws/connect.ts')).connect(this);
    return this.#connection;
  }

  warn(warning: string | Problem): void {
    const problem = typeof warning === 'string' ? { code: 'set_up', message: warning } : warning;
    if (this.json) this.warnings.push(problem);
    else warn(this.terminal, problem);
  }

  get stack(): Stack | undefined {
    return this.#connection?.stack;
  }

  /** Opened on first use, since `init` comes before it. */
  get workspace(): Workspace {
    return this.#workspace ?? this.open({ observer: this.observer });
  }

  get secrets(): Secrets {
    return (this.#connection ?? this.workspace).secrets;
  }

  get runtime(): Runtime {
    const pathOf = (path: string, beside = '.') => resolve(this.terminal.cwd, dirname(beside), path);
    const face = this.#connection ? 'aws' : 'cli';
    return {
      ...(this.#connection?.runtime ?? this.workspace.runtime()),
      readFile: (path, beside) => readImageFile(pathOf(path, beside)),
      openFile: (path, beside) => openVideoFile(pathOf(path, beside)),
      face,
      actor: 'command line',
    };
  }

  get print(): Printer {
    return new Printer(this.runtime.settings, this.terminal.stdout);
  }

  /** Where to report progress, which must stay out of a JSON document. */
  get log(): Output {
    return this.json ? this.terminal.stderr : this.terminal.stdout;
  }

  open(options: Pick<WorkspaceOptions, 'observer' | 'wakeEarly'>): Workspace {
    this.#workspace = openWorkspace(this.dir, {
      ...this.#access,
      ...options,
      warn: (message) => this.warn(message),
      env: this.terminal.env,
      clock: this.terminal.clock,
    });
    return this.#workspace;
  }

  get observer(): Observer {
    const { stderr, env } = this.terminal;
    return {
      // The caller of `post-now` is kept waiting through an outage, and should be told why.
      transition({ id }, { code, message }) {
        if (code === 'retrying')
          stderr.write(`${paint(stderr, 'yellow', 'retrying:')} ${id}: ${plain(message)}\n`);
      },
      async notify(notice) {
        const { kind, message } = notice;
        stderr.write(`${paint(stderr, 'yellow', `${kind}:`)} ${subjectOf(notice)}: ${plain(message)}\n`);
      },
      error(message, raw) {
        const cause = diskFailure('A file could not be used', raw) ?? raw;
        const why =
          cause instanceof Failure ? cause.problems.map(describeProblem).join(' ') : plain(messageOf(cause));
        stderr.write(`${paint(stderr, 'red', 'error:')} ${plain(message)} ${why}\n`);
        if (env.SLOTLINE_DEBUG) console.error(cause);
      },
    };
  }
}

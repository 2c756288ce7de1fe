import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Duration, RemovalPolicy, Stage, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Asset } from 'aws-cdk-lib/aws-s3-assets';
import { Construct } from 'constructs';
import { DEPLOYED_PAGES, DEPLOYED_SETTINGS, type FunctionEnvironment } from '../src/hosts/aws/deployment.ts';
import { addSharpEngine } from './sharp.ts';

export interface SlotlineFunctionProps {
  /** The folder that holds the function's `index.mjs`. */
  bundle: string;
  settings: unknown;
  environment: FunctionEnvironment;
  timeout: Duration;
  /** Whether the bundle uses sharp, which needs its engine and room for a decoded image. */
  sharp?: boolean;
  memorySize?: number;
  /** The folder of the built console, for the function that serves it. */
  pages?: string;
}

/** A function with a role of its own, which starts out able only to write to the function's own log. */
export class SlotlineFunction extends Construct {
  readonly role: Role;
  readonly function: lambda.Function;

  constructor(scope: Construct, id: string, props: SlotlineFunctionProps) {
    super(scope, id);
    const logGroup = new LogGroup(this, 'Log', {
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    this.role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    logGroup.grantWrite(this.role);
    this.function = new lambda.Function(this, 'Function', {
      runtime: lambda.Runtime.NODEJS_24_X,
      architecture: lambda.Architecture.ARM_64,
      code: codeWithSettings(this, props),
      handler: 'index.handler',
      // Lambda gives CPU in proportion to memory, and a cold start is nearly all CPU.
      memorySize: props.memorySize ?? (props.sharp ? 1024 : 512),
      timeout: props.timeout,
      environment: props.environment,
      role: this.role,
      logGroup,
    });
    for (const child of this.function.node.children) if (child instanceof Asset) makeReadable(child);
    Validations.of(this.function).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'The bundles are built for Node 24 and tested on it, and Lambda supports it to April 2028.',
    });
  }
}

const outdirOf = (scope: Construct): string => Stage.of(scope)?.outdir ?? 'cdk.out';

/** Sets the modes that Lambda needs. The zip keeps those that a strict umask gave, and Lambda is another user. */
function makeReadable(asset: Asset): void {
  const folder = resolve(outdirOf(asset), asset.assetPath);
  chmodSync(folder, 0o755);
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    chmodSync(join(entry.parentPath, entry.name), entry.isDirectory() ? 0o755 : 0o644);
  }
}

/** In one asset, code and settings change together, so neither ever meets a version of the other it cannot read. */
function codeWithSettings(
  scope: Construct,
  { bundle, settings, sharp, pages }: SlotlineFunctionProps,
): lambda.Code {
  if (!existsSync(join(bundle, 'index.mjs'))) {
    throw new Error(
      `${bundle} holds no bundled function. Run \`npm run build\`, and use the construct in dist/.`,
    );
  }
  if (pages && !existsSync(join(pages, 'index.html'))) {
    throw new Error(`${pages} holds no built console. Run \`npm run build\`.`);
  }
  const folder = join(outdirOf(scope), 'slotline-code', scope.node.addr);
  // An earlier synthesis may have left another version's files here.
  rmSync(folder, { recursive: true, force: true });
  cpSync(bundle, folder, { recursive: true });
  if (sharp) addSharpEngine(folder);
  if (pages) cpSync(pages, join(folder, DEPLOYED_PAGES), { recursive: true });
  writeFileSync(join(folder, DEPLOYED_SETTINGS), JSON.stringify(settings));
  return lambda.Code.fromAsset(folder);
}

import { Failure } from '../../../domain/errors.ts';
import { DENIED } from '../outside.ts';

// Errors are known by name, so that this file loads none of the SDK.

const ADVICE: [names: RegExp, advice: string][] = [
  [
    /^(Credentials|Token)ProviderError$/,
    'Set AWS_PROFILE, or log in with `aws configure` or `aws sso login`.',
  ],
  [
    /^(ExpiredToken|InvalidClientTokenId|UnrecognizedClient|InvalidSignature|SignatureDoesNotMatch)/,
    'AWS did not accept your credentials. Renew them, as with `aws sso login`.',
  ],
  [DENIED, "Your AWS identity lacks a permission. Slotline's docs/aws.md lists those it needs."],
];

/** Adds what to do next to a failure that came from the user's AWS credentials. */
export function withAdvice(failure: Failure): Failure {
  const { cause, kind, problems, details } = failure;
  const advice = cause instanceof Error && ADVICE.find(([names]) => names.test(cause.name))?.[1];
  const [first, ...rest] = problems;
  if (!advice || !first) return failure;
  const message = `${first.message.replace(/\.?$/, '.')} ${advice}`;
  return new Failure(kind, [{ ...first, message }, ...rest], { details });
}

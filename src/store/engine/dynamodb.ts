import {
  type AttributeValue,
  type ConditionCheck,
  type DynamoDBClient,
  GetItemCommand,
  QueryCommand,
  type QueryCommandInput,
  TransactionCanceledException,
  type TransactWriteItem,
  TransactWriteItemsCommand,
} from '@aws-sdk/client-dynamodb';
import { Failure, messageOf } from '../../domain/errors.ts';
import type { Clock } from '../../domain/ports.ts';
import { type Expected, FORMAT, type Key, type Range, type Row, type Store, type Table } from './port.ts';
import {
  checkKey,
  checkRange,
  decodeRow,
  type EncodedWrite,
  encodeCommit,
  isEmptyRange,
  laterFormat,
  nameOf,
} from './rules.ts';

type Attributes = Record<string, AttributeValue>;

export interface DynamoStoreOptions {
  client: DynamoDBClient;
  tables: Record<Table, string>;
  clock: Clock;
}

/** The waits between attempts come to about three seconds at most, far inside a client token's ten minutes. */
const ATTEMPTS = 8;
const FIRST_BACKOFF = 25;

/** Errors, and reasons for a cancelled transaction, that mean "not now" and say nothing about the rows. */
const BUSY = new Set([
  'ProvisionedThroughputExceeded',
  'ProvisionedThroughputExceededException',
  'RequestLimitExceeded',
  'ThrottlingError',
  'ThrottlingException',
  'TransactionConflict',
  'TransactionConflictException',
  'TransactionInProgressException',
]);

export function dynamoStore({ client, tables, clock }: DynamoStoreOptions): Store {
  /** Dropped connections and server errors are left to the SDK, which repeats the request with its token. */
  async function withRetries<T>(action: string, request: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await request();
      } catch (error) {
        if (!isBusy(error) || attempt === ATTEMPTS) {
          throw new Failure('outside', `DynamoDB did not ${action}: ${messageOf(error)}`, { cause: error });
        }
        // Jitter keeps two transactions that collided from colliding again.
        await clock.sleepUntil(clock.now() + Math.ceil(Math.random() * FIRST_BACKOFF * 2 ** (attempt - 1)));
      }
    }
  }

  return {
    async get(key) {
      checkKey(key);
      const input = { TableName: tables[key.table], Key: keyAttributes(key), ConsistentRead: true };
      const { Item } = await withRetries(`read from ${input.TableName}`, () =>
        client.send(new GetItemCommand(input)),
      );
      return Item && toRow(key, Item);
    },

    async query(range) {
      checkRange(range);
      if (isEmptyRange(range)) return [];
      const rows: Row[] = [];
      let cursor: Attributes | undefined;
      // Only a missing cursor marks the end: a page can be short, or empty, with more to come.
      do {
        const input: QueryCommandInput = {
          TableName: tables[range.table],
          ...keyCondition(range),
          ConsistentRead: true,
          ScanIndexForward: !range.descending,
          Limit: range.limit === undefined ? undefined : Math.min(range.limit - rows.length, 2 ** 31 - 1),
          ExclusiveStartKey: cursor,
        };
        const page = await withRetries(`read from ${input.TableName}`, () =>
          client.send(new QueryCommand(input)),
        );
        for (const item of page.Items ?? []) rows.push(toRow(range, item));
        cursor = page.LastEvaluatedKey;
      } while (cursor && rows.length !== range.limit);
      return rows;
    },

    async commit(id, writes) {
      const encoded = encodeCommit(id, writes);
      if (encoded.length === 0) return 'committed';
      const input = {
        // Without the token, a retry after a lost reply would fail its conditions against its own writes.
        ClientRequestToken: id,
        TransactItems: encoded.map((write) => toAction(tables[write.key.table], id, write)),
      };
      // "Confirm", because a commit whose every reply was lost may still have been made.
      return withRetries('confirm a write', async () => {
        try {
          await client.send(new TransactWriteItemsCommand(input));
          return 'committed';
        } catch (error) {
          if (cancellationReasons(error).includes('ConditionalCheckFailed')) return 'conflict';
          throw error;
        }
      });
    },
  };
}

/** A cancelled transaction gives a reason for each action in turn, and `None` for those not at fault. */
function cancellationReasons(error: unknown): string[] {
  if (!(error instanceof TransactionCanceledException)) return [];
  return (error.CancellationReasons ?? []).map(({ Code = 'None' }) => Code).filter((code) => code !== 'None');
}

function isBusy(error: unknown): boolean {
  const reasons = cancellationReasons(error);
  if (reasons.length > 0) return reasons.every((reason) => BUSY.has(reason));
  return error instanceof Error && BUSY.has(error.name);
}

type Condition = Omit<ConditionCheck, 'TableName' | 'Key'>;

const rowIsAbsent: Condition = { ConditionExpression: 'attribute_not_exists(pk)' };

const rowHasVersion = (version: string): Condition => ({
  ConditionExpression: '#version = :version',
  ExpressionAttributeNames: { '#version': 'version' },
  ExpressionAttributeValues: { ':version': { S: version } },
});

const conditionFor = (expected: Expected): Condition =>
  expected === null ? rowIsAbsent : rowHasVersion(expected);

function toAction(TableName: string, id: string, write: EncodedWrite): TransactWriteItem {
  const Key = keyAttributes(write.key);
  if (write.kind === 'check') return { ConditionCheck: { TableName, Key, ...conditionFor(write.expected) } };
  const condition = write.expected === undefined ? {} : conditionFor(write.expected);
  if (write.kind === 'delete') return { Delete: { TableName, Key, ...condition } };
  const Item = { ...Key, version: { S: id }, format: { N: String(FORMAT) }, data: { S: write.json } };
  return { Put: { TableName, Item, ...condition } };
}

function keyCondition({ pk, from, to }: Range) {
  const inPartition = (bounds: string, values: Attributes) => ({
    KeyConditionExpression: `pk = :pk${bounds}`,
    ExpressionAttributeValues: { ':pk': { S: pk }, ...values },
  });
  if (from && to)
    return inPartition(' AND sk BETWEEN :from AND :to', { ':from': { S: from }, ':to': { S: to } });
  if (from) return inPartition(' AND sk >= :from', { ':from': { S: from } });
  if (to) return inPartition(' AND sk <= :to', { ':to': { S: to } });
  return inPartition('', {});
}

const keyAttributes = ({ pk, sk }: Key): Attributes => ({ pk: { S: pk }, sk: { S: sk } });

function toRow({ table, pk }: Pick<Key, 'table' | 'pk'>, item: Attributes): Row {
  const key = { table, pk, sk: item.sk?.S ?? '' };
  const format = Number(item.format?.N);
  // A later format may have other attributes, and is refused for its format, not for their absence.
  if (format > FORMAT) throw laterFormat(`The row ${nameOf(key)}`, format);
  const version = item.version?.S;
  const json = item.data?.S;
  if (Number.isNaN(format) || version === undefined || json === undefined) {
    throw new Failure(
      'outside',
      `The row ${nameOf(key)} was not written by Slotline. Check the table's name.`,
    );
  }
  return decodeRow(key, { version, format, json });
}

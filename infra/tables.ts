import { RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table } from 'aws-cdk-lib/aws-dynamodb';
import { type IRole, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { Construct } from 'constructs';

/** IAM has no action for a transaction: it needs the action of each of its items. */
const STORE_ACTIONS = ['GetItem', 'Query', 'PutItem', 'DeleteItem', 'ConditionCheckItem'];

export class Tables extends Construct {
  readonly slots = this.table('Slots');
  readonly queue = this.table('Queue');

  grantUse(role: IRole): void {
    role.addToPrincipalPolicy(
      new PolicyStatement({
        actions: STORE_ACTIONS.map((action) => `dynamodb:${action}`),
        resources: [this.slots.tableArn, this.queue.tableArn],
      }),
    );
  }

  private table(id: string): Table {
    return new Table(this, id, {
      partitionKey: { name: 'pk', type: AttributeType.STRING },
      sortKey: { name: 'sk', type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      // The tables are the only record of what has gone out.
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      deletionProtection: true,
      // Even from a first deployment that fails, whose rollback would stick on the protection. `deploy` removes those.
      removalPolicy: RemovalPolicy.RETAIN,
    });
  }
}

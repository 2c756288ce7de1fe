import { RemovalPolicy, Validations } from 'aws-cdk-lib';
import { type IRole, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';

/** The copies of posts' images, and of the files that articles carry. Only commands and the console write them. */
export class Images extends Construct {
  readonly bucket = new Bucket(this, 'Bucket', {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    encryption: BucketEncryption.S3_MANAGED,
    enforceSSL: true,
    // The tables outlive the stack, and their items name these images. A first deployment that fails has none.
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });

  constructor(scope: Construct, id: string) {
    super(scope, id);
    Validations.of(this.bucket).acknowledge({
      id: 'AwsSolutions-S1',
      reason:
        'It holds images that are waiting to be made public, and the trail says when each was. Access logs would need a second bucket.',
    });
  }

  grantRead(role: IRole): void {
    this.#grantOnObjects(role, 's3:GetObject');
    // Nothing lists the bucket. But without this, S3 answers for a missing image as for a forbidden one.
    role.addToPrincipalPolicy(
      new PolicyStatement({ actions: ['s3:ListBucket'], resources: [this.bucket.bucketArn] }),
    );
  }

  grantWrite(role: IRole): void {
    this.#grantOnObjects(role, 's3:PutObject');
  }

  #grantOnObjects(role: IRole, action: string): void {
    role.addToPrincipalPolicy(
      new PolicyStatement({ actions: [action], resources: [this.bucket.arnForObjects('*')] }),
    );
    Validations.of(role).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason: "An image is named for its hash, so the resource is every object in the stack's own bucket.",
    });
  }
}

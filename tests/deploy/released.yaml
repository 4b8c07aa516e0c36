# A released template.yaml as SAM translates it, cut down to what an upgrade must not lose: the
# parameters that a stack remembers, the resources that hold data or an address, and the throttled routes.
# It never changes.
Parameters:
  CloudFrontUrl: { Default: "" }
  DomainName: { Default: "" }
  CertificateArn: { Default: "" }
  AlertEmail: { Default: "" }
  MonthlyBudget: { Default: 0 }
  RequestsPerSecond: { Default: 300 }
  BrevoKeyArn: { Default: "" }
  BrevoSenderEmail: { Default: "" }
  BrevoSenderName: { Default: "" }
  RestoredTableName: { Default: "" }
  RestoredSecretArn: { Default: "" }

Rules: {}

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
  ServerSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString: { PasswordLength: 64, ExcludePunctuation: true }
  OriginSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString: { PasswordLength: 48, ExcludePunctuation: true }
  Bucket:
    Type: AWS::S3::Bucket
  Distribution:
    Type: AWS::CloudFront::Distribution
  ApiApiGatewayDefaultStage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      RouteSettings:
        ANY /print/{proxy+}: { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 }
        ANY /v/{id}/diploma.png: { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100 }
        ANY /v/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /c/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /g/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }

Outputs:
  SiteUrl: { Value: !Sub "https://${Distribution.DomainName}" }
  CloudFrontUrl: { Value: !Sub "https://${Distribution.DomainName}" }
  DistributionId: { Value: !Ref Distribution }
  BucketName: { Value: !Ref Bucket }
  TableName: { Value: !Ref Table }
  SecretArn: { Value: !Ref ServerSecret }

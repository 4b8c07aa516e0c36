AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: El Bingo del Cargador

Parameters:
  SiteUrl:
    Type: String
    Description: The public address, used in every link and QR code.

Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    CodeUri: functions
    Timeout: 29
    Environment:
      Variables:
        BINGO_SITE_URL: !Ref SiteUrl
        BINGO_TABLE: !Ref Table
        BINGO_SECRET_ARN: !Ref ServerSecret

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      TimeToLiveSpecification: { AttributeName: ttl, Enabled: true }

  ServerSecret:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      # Never edit this block: any change generates a new value, and every label and saved link stops working.
      GenerateSecretString: { PasswordLength: 64, ExcludePunctuation: true }

  Api:
    Type: AWS::Serverless::HttpApi

  WebFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bingo.aws.web
      MemorySize: 512
      Policies:
        - DynamoDBCrudPolicy: { TableName: !Ref Table }
        - AWSSecretsManagerGetSecretValuePolicy: { SecretArn: !Ref ServerSecret }
      Events:
        Everything:
          Type: HttpApi
          Properties: { ApiId: !Ref Api }

  PressFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: bingo.aws.press
      MemorySize: 1769
      Policies:
        - DynamoDBReadPolicy: { TableName: !Ref Table }
        - AWSSecretsManagerGetSecretValuePolicy: { SecretArn: !Ref ServerSecret }
      Events:
        Diploma:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/v/{id}/diploma.png" }

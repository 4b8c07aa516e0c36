AWSTemplateFormatVersion: "2010-09-09"
Description: Lets the main branch of one GitHub repository deploy El Bingo del Cargador.

Parameters:
  Repository:
    Type: String
    Description: >-
      As GitHub's tokens name it in their `sub` claim: owner@ID/name@ID for a repository created or renamed
      since 15 July 2026, and owner/name for an older one.
    AllowedPattern: '[\w.-]+/[\w.-]+|[\w.-]+@\d+/[\w.-]+@\d+'
    ConstraintDescription: must be owner/name or owner@ID/name@ID
  SiteStack:
    Type: String
    Default: bingo
  CreateProvider:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: An account holds one provider for GitHub. Say false if this one has it already.

Conditions:
  NeedsProvider: !Equals [!Ref CreateProvider, "true"]

Resources:
  Provider:
    Type: AWS::IAM::OIDCProvider
    Condition: NeedsProvider
    Properties:
      Url: https://token.actions.githubusercontent.com
      ClientIdList: [sts.amazonaws.com]

  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRoleWithWebIdentity
            Principal:
              Federated: !If
                - NeedsProvider
                - !Ref Provider
                - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:oidc-provider/token.actions.githubusercontent.com
            Condition:
              StringEquals:
                token.actions.githubusercontent.com:aud: sts.amazonaws.com
                token.actions.githubusercontent.com:sub: !Sub repo:${Repository}:ref:refs/heads/main
      # Whoever can write the functions' roles can give them any right, so a shorter list would protect little.
      ManagedPolicyArns: [!Sub "arn:${AWS::Partition}:iam::aws:policy/PowerUserAccess"]
      Policies:
        - PolicyName: SiteRoles
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: iam:*
                Resource:
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/${SiteStack}-*
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:policy/${SiteStack}-*

Outputs:
  RoleArn:
    Description: Set it as the repository's variable AWS_ROLE_ARN.
    Value: !GetAtt Role.Arn

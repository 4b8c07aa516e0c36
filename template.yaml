AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: El Bingo del Cargador. Deploy it with `make deploy`; see docs/deploying.md.

Parameters:
  CloudFrontUrl:
    Type: String
    Default: ""
    Description: >-
      This stack's output of the same name, which `make deploy` passes back in. The functions cannot refer to
      the distribution, because it refers to them.
  DomainName:
    Type: String
    Default: ""
    AllowedPattern: '(([a-z0-9-]+\.)+[a-z0-9-]{2,})?'
    ConstraintDescription: must be a lower-case host name, such as bingo.gruxon.com
  CertificateArn:
    Type: String
    Default: ""
    AllowedPattern: '(arn:aws:acm:us-east-1:\d{12}:certificate/.+)?'
    ConstraintDescription: must be the ARN of a certificate in us-east-1, the only region that CloudFront reads
  AlertEmail:
    Type: String
    Default: ""
    AllowedPattern: '([^@\s]+@[^@\s]+)?'
    ConstraintDescription: must be an email address
  MonthlyBudget:
    Type: Number
    Default: 0
    MinValue: 0
    Description: >-
      US dollars a month, for the whole account. 0 for no budget alert. The stack only remembers it, and
      `make deploy` makes the budget, since several regions have no such resource.
  RequestsPerSecond:
    Type: Number
    Default: 300
    MinValue: 1
    Description: What the web function takes from all visitors together, apart from the running of a game.
  BrevoKeyArn:
    Type: String
    Default: ""
    AllowedPattern: '(arn:aws:secretsmanager:.+-\w{6})?'
    ConstraintDescription: must be the full ARN of a secret that holds the key, not the key itself
  BrevoSenderEmail:
    Type: String
    Default: ""
    AllowedPattern: '([^@\s]+@[^@\s]+)?'
    ConstraintDescription: must be an email address
  BrevoSenderName:
    Type: String
    Default: ""
  RestoredTableName:
    Type: String
    Default: ""
    Description: A table to use instead of the stack's own, which is kept but leaves the stack.
  RestoredSecretArn:
    Type: String
    Default: ""
    Description: A server secret to use instead of the stack's own, which is kept but leaves the stack.
    AllowedPattern: '(arn:aws:secretsmanager:.+-\w{6})?'
    ConstraintDescription: must be the full ARN of a secret

Rules:
  Domain:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: A domain needs a certificate.
  Budget:
    RuleCondition: !Not [!Equals [!Ref MonthlyBudget, "0"]]
    Assertions:
      - Assert: !Not [!Equals [!Ref AlertEmail, ""]]
        AssertDescription: A budget needs an alert email.
  Brevo:
    RuleCondition: !Not [!Equals [!Ref BrevoKeyArn, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref BrevoSenderEmail, ""]]
        AssertDescription: A Brevo key needs a sender email.

Conditions:
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasAlertEmail: !Not [!Equals [!Ref AlertEmail, ""]]
  HasBrevo: !Not [!Equals [!Ref BrevoKeyArn, ""]]
  OwnsTable: !Equals [!Ref RestoredTableName, ""]
  OwnsSecret: !Equals [!Ref RestoredSecretArn, ""]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    CodeUri: infra # Where SAM finds the Makefile that builds the bundle.
    Timeout: 29 # The gateway hangs up at 30.
    LoggingConfig:
      LogGroup: !Ref Logs
      LogFormat: JSON
      SystemLogLevel: WARN # Or Lambda would add lines of its own to each request's one.
    Environment:
      Variables:
        BINGO_SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Ref CloudFrontUrl]
        BINGO_TABLE: !If [OwnsTable, !Ref Table, !Ref RestoredTableName]
        BINGO_SECRET_ARN: !If [OwnsSecret, !Ref ServerSecret, !Ref RestoredSecretArn]
        BINGO_ORIGIN_SECRET: !Sub "{{resolve:secretsmanager:${OriginSecret}}}"

Resources:
  # ---- Data

  Table:
    Type: AWS::DynamoDB::Table
    Condition: OwnsTable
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
      # /privacidad states this period, and that of the logs.
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 35 }

  ServerSecret:
    Type: AWS::SecretsManager::Secret
    Condition: OwnsSecret
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      # Never edit this block: any change generates a new value, and every label and saved link stops working.
      GenerateSecretString: { PasswordLength: 64, ExcludePunctuation: true }

  # The gateway's own address is public. This tells the functions that a request came through CloudFront.
  OriginSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString: { PasswordLength: 48, ExcludePunctuation: true }

  # ---- The application

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestsPerSecond
      # Never rename or remove one of these once it is released: the stage keeps the settings of a route that
      # has gone, and its next update fails.
      RouteSettings:
        # A game goes on however many guests are opening pages or taking tickets.
        ANY /api/games/{id}/live: { ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200 }
        ANY /api/games/{id}/calls: { ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100 }
        ANY /api/games/{id}/rounds: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /api/games/{id}/check: { ThrottlingRateLimit: 50, ThrottlingBurstLimit: 200 }
        ANY /api/games/{id}/awards/{prize}: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /api/games/{id}/tickets/{serial}/shout: { ThrottlingRateLimit: 100, ThrottlingBurstLimit: 1000 }
        # One of these costs as much as dozens of the others.
        ANY /print/{proxy+}: { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 }
        ANY /api/lists/file: { ThrottlingRateLimit: 2, ThrottlingBurstLimit: 10 }
        ANY /v/{id}/diploma.png: { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100 }
        ANY /v/{id}/story.png: { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100 }
        ANY /V/{id}/{picture}: { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 }
        ANY /v/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /c/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }
        ANY /g/{id}/preview.png: { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 }

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile }
    Properties:
      Handler: bingo.aws.web
      MemorySize: 512
      Role: !GetAtt WebRole.Arn
      Environment:
        Variables:
          BREVO_API_KEY_ARN: !Ref BrevoKeyArn
          BREVO_SENDER_EMAIL: !Ref BrevoSenderEmail
          BREVO_SENDER_NAME: !Ref BrevoSenderName
      Events:
        Everything:
          Type: HttpApi
          Properties: { ApiId: !Ref Api }
        Live:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/live" }
        Calls:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/calls" }
        Rounds:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/rounds" }
        Check:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/check" }
        Awards:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/awards/{prize}" }
        Shout:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/api/games/{id}/tickets/{serial}/shout" }

  RenderFunction:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile }
    Properties:
      Handler: bingo.aws.render
      MemorySize: 1769 # The least that gets a whole processor.
      Role: !GetAtt RenderRole.Arn
      Events:
        PrintOut:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/print/{proxy+}" }
        ListFile:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: /api/lists/file }
        Diploma:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/v/{id}/diploma.png" }
        Story:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/v/{id}/story.png" }
        UpperCasePicture:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/V/{id}/{picture}" }
        DiplomaPreview:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/v/{id}/preview.png" }
        CardPreview:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/c/{id}/preview.png" }
        GroupPreview:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/g/{id}/preview.png" }

  BarometerFunction:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile }
    Properties:
      Handler: bingo.aws_daily.barometer
      MemorySize: 1769 # For the processor: it needs little memory.
      Timeout: 900
      Role: !GetAtt BarometerRole.Arn
      Events:
        Daily:
          Type: ScheduleV2
          Properties:
            Name: !Sub ${AWS::StackName}-barometer # SAM's own would be the same in every stack.
            # A month keeps its last run. This leaves time for Lambda's two retries to start before midnight.
            ScheduleExpression: cron(45 23 * * ? *)
            ScheduleExpressionTimezone: Europe/Madrid

  WebRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      ManagedPolicyArns: [!Ref ReaderPolicy]
      Policies:
        - PolicyName: WriteAndMail
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow # A transaction is authorised by its parts.
                Action: [dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt Table.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredTableName}
              - !If
                - HasBrevo
                - { Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref BrevoKeyArn }
                - !Ref AWS::NoValue

  RenderRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      ManagedPolicyArns: [!Ref ReaderPolicy]

  BarometerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      Policies:
        - PolicyName: CountCards
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: dynamodb:Scan
                Resource: !If
                  - OwnsTable
                  - !GetAtt Table.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredTableName}
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt Table.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredTableName}
                Condition:
                  ForAllValues:StringLike: { dynamodb:LeadingKeys: [barometer] }
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt Logs.Arn

  ReaderPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query]
            Resource: !If
              - OwnsTable
              - !GetAtt Table.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredTableName}
          - Effect: Allow
            Action: dynamodb:UpdateItem
            Resource: !If
              - OwnsTable
              - !GetAtt Table.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredTableName}
            Condition:
              ForAllValues:StringLike: { dynamodb:LeadingKeys: ["counter#*"] }
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !If [OwnsSecret, !Ref ServerSecret, !Ref RestoredSecretArn]
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn

  # ---- The static site, and CloudFront in front of both

  Bucket:
    Type: AWS::S3::Bucket
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: cloudfront.amazonaws.com }
            Action: [s3:GetObject, s3:ListBucket] # Without the second, a missing file is a 403.
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}

  BucketAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Properties:
      OriginAccessControlConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  CleanUrls:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}-urls
      AutoPublish: true
      FunctionConfig: { Runtime: cloudfront-js-2.0, Comment: Finds a page's file in the bucket }
      FunctionCode: |
        function handler(event) {
          const request = event.request;
          if (!/\.\w+$/.test(request.uri)) request.uri = request.uri.replace(/\/*$/, "/index.html");
          return request;
        }

  ViewerFacts:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}-viewer
      AutoPublish: true
      FunctionConfig: { Runtime: cloudfront-js-2.0, Comment: Tells the application what only the edge knows }
      FunctionCode: |
        function handler(event) {
          const headers = event.request.headers;
          headers["x-viewer-address"] = { value: event.viewer.ip };
          // Older browsers send only Origin, and the application knows only one of the site's two names.
          const sameOrigin = headers.origin && headers.origin.value === "https://" + headers.host.value;
          if (sameOrigin && !headers["sec-fetch-site"]) headers["sec-fetch-site"] = { value: "same-origin" };
          return event.request;
        }

  OneSecond:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-one-second
        Comment: Keeps only a reply that asks to be kept, so that a room of phones shares one fetch.
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 1
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          CookiesConfig: { CookieBehavior: none }
          HeadersConfig: { HeaderBehavior: none }
          QueryStringsConfig: { QueryStringBehavior: none }

  OneHour:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-one-hour
        Comment: Keeps the barometer of each month, if its reply asks to be kept.
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 3600
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          CookiesConfig: { CookieBehavior: none }
          HeadersConfig: { HeaderBehavior: none }
          QueryStringsConfig: { QueryStringBehavior: whitelist, QueryStrings: [month] }

  # The same as in functions/bingo/http/guards.py.
  SecurityHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: false
            ContentSecurityPolicy: >-
              default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:;
              font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self';
              base-uri 'none'; form-action 'self'; frame-ancestors 'none'
          ContentTypeOptions: { Override: false }
          FrameOptions: { Override: false, FrameOption: DENY }
          ReferrerPolicy: { Override: false, ReferrerPolicy: same-origin }
          StrictTransportSecurity: { Override: false, AccessControlMaxAgeSec: 31536000 }
        CustomHeadersConfig:
          Items:
            - { Override: false, Header: Permissions-Policy, Value: "camera=(), geolocation=(), microphone=()" }

  Distribution:
    Type: AWS::CloudFront::Distribution
    Metadata:
      cfn-lint: { config: { ignore_checks: [W1030] } } # It tries CertificateArn's empty default, which no domain gets.
    Properties:
      DistributionConfig:
        Enabled: true
        Comment: !Ref AWS::StackName
        HttpVersion: http2and3
        IPV6Enabled: true
        PriceClass: PriceClass_100
        DefaultRootObject: index.html
        # Nothing redirects to the domain: printed codes and saved cards depend on the name they began with.
        Aliases: !If [HasDomain, [!Ref DomainName], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - AcmCertificateArn: !Ref CertificateArn
            SslSupportMethod: sni-only
            MinimumProtocolVersion: TLSv1.2_2021
          - CloudFrontDefaultCertificate: true
        Origins:
          - Id: bucket
            DomainName: !GetAtt Bucket.RegionalDomainName
            OriginAccessControlId: !GetAtt BucketAccess.Id
            S3OriginConfig: { OriginAccessIdentity: "" }
          - Id: application
            DomainName: !Sub ${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            CustomOriginConfig: { OriginProtocolPolicy: https-only, OriginSSLProtocols: [TLSv1.2] }
            OriginCustomHeaders:
              - HeaderName: X-Origin-Secret
                HeaderValue: !Sub "{{resolve:secretsmanager:${OriginSecret}}}"
        # The application draws the 404 page. An error page of CloudFront's would replace the API's errors too.
        OriginGroups:
          Quantity: 1
          Items:
            - Id: bucket-or-404
              FailoverCriteria: { StatusCodes: { Quantity: 1, Items: [404] } }
              Members: { Quantity: 2, Items: [{ OriginId: bucket }, { OriginId: application }] }
        CustomErrorResponses: # These would be cached for 10 s.
          - { ErrorCode: 404, ErrorCachingMinTTL: 0 }
          - { ErrorCode: 500, ErrorCachingMinTTL: 0 }
          - { ErrorCode: 502, ErrorCachingMinTTL: 0 }
          - { ErrorCode: 503, ErrorCachingMinTTL: 0 }
          - { ErrorCode: 504, ErrorCachingMinTTL: 0 }
        DefaultCacheBehavior:
          TargetOriginId: bucket-or-404
          ViewerProtocolPolicy: redirect-to-https
          AllowedMethods: [GET, HEAD]
          Compress: true
          CachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6 # CachingOptimized
          ResponseHeadersPolicyId: !Ref SecurityHeaders
          FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt CleanUrls.FunctionARN }]
        CacheBehaviors:
          - PathPattern: /static/* # Most requests are these, and they need no function.
            TargetOriginId: bucket-or-404
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          # Above /api/*, since the first match wins. An origin request policy would forward cookies, and
          # then phones would share no fetch and get no 304.
          - PathPattern: /api/games/*/live
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: !Ref OneSecond
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /api/barometer
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: !Ref OneHour
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /v/barometro/preview.png
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD]
            Compress: true
            CachePolicyId: !Ref OneHour
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          # The rest are alike but for the path, since CloudFormation takes no YAML merges.
          - PathPattern: /api/*
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad # CachingDisabled
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac # AllViewerExceptHostHeader
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN }]
          - PathPattern: /?/* # /v/, /c/, /g/ and /p/, in either case.
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN }]
          - PathPattern: /? # /v and /V.
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN }]
          - PathPattern: /baja/*
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN }]
          - PathPattern: /print/*
            TargetOriginId: application
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations: [{ EventType: viewer-request, FunctionARN: !GetAtt ViewerFacts.FunctionARN }]

  # ---- Watching it

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 30

  Alerts:
    Type: AWS::SNS::Topic

  AlertsByEmail:
    Type: AWS::SNS::Subscription
    Condition: HasAlertEmail
    Properties: { TopicArn: !Ref Alerts, Protocol: email, Endpoint: !Ref AlertEmail }

  ServerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Visitors are getting 5xx replies. Look for "failure" in the logs, or for throttled functions.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{ Name: ApiId, Value: !Ref Api }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 3
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  WebCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The web function failed to start, crashed or timed out.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{ Name: FunctionName, Value: !Ref WebFunction }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  RenderCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The render function failed to start, crashed or timed out.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{ Name: FunctionName, Value: !Ref RenderFunction }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  BarometerAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The daily barometer failed or timed out. The site goes on showing the last one.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{ Name: FunctionName, Value: !Ref BarometerFunction }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 6 # An error is dated when its run began, which may be 15 minutes before it is known.
      DatapointsToAlarm: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  # A recovery request gets the same reply whether or not its mail left, so only the log can tell.
  MailFailures:
    Type: AWS::Logs::MetricFilter
    Condition: HasBrevo
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '{ ($.event = "mail_refused") || ($.during = "mail") }'
      MetricTransformations:
        - { MetricNamespace: !Ref AWS::StackName, MetricName: MailFailures, MetricValue: "1" }

  MailAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasBrevo
    Properties:
      AlarmDescription: Brevo refused a recovery mail, or was out of reach. Check its key, credit and blocking of addresses.
      Namespace: !Ref AWS::StackName
      MetricName: MailFailures
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

Outputs:
  SiteUrl:
    Description: The public address, used in every link and QR code.
    Value: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Distribution.DomainName}"]
  CloudFrontUrl:
    Description: CloudFront's own address, which serves the site with or without a domain.
    Value: !Sub https://${Distribution.DomainName}
  DistributionId:
    Value: !Ref Distribution
  BucketName:
    Value: !Ref Bucket
  TableName:
    Value: !If [OwnsTable, !Ref Table, !Ref RestoredTableName]
  SecretArn:
    Value: !If [OwnsSecret, !Ref ServerSecret, !Ref RestoredSecretArn]
  BarometerFunctionName:
    Value: !Ref BarometerFunction
  LogGroupName:
    Value: !Ref Logs

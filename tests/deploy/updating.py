"""What an update of the stack would destroy or trip over, by CloudFormation's documented rules."""

from tests.deploy import routing

# A change to any of these makes a new resource, or a new secret.
_IDENTITY = {
    "AWS::DynamoDB::Table": ("TableName", "KeySchema", "LocalSecondaryIndexes", "ImportSourceSpecification"),
    "AWS::SecretsManager::Secret": ("Name", "GenerateSecretString", "SecretString"),
    "AWS::S3::Bucket": ("BucketName",),
    "AWS::CloudFront::Distribution": (),
}


def harm(old, new):
    """A resource that its condition leaves out is still declared: `--table` asks for that."""
    found = []
    for kind, properties in _IDENTITY.items():
        for name, before in old.of_type(kind).items():
            declared = new.template["Resources"].get(name, {}).get("Type") == kind
            if not declared or any(before.get(each) != new[name].get(each) for each in properties):
                found.append(f"{name} is replaced")
    (stage,) = old.of_type("AWS::ApiGatewayV2::Stage").values()
    gone = stage["RouteSettings"].keys() - routing.gateway_routes(new).keys()
    return found + [f"The stage keeps the settings of {route}" for route in sorted(gone)]

"""What a call to AWS asks of IAM, and whether one of the template's roles grants it."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from tests.deploy.template import ACCOUNT, REGION

_PARTS = {
    "Put": "PutItem",
    "Delete": "DeleteItem",
    "Update": "UpdateItem",
    "ConditionCheck": "ConditionCheckItem",
}


class Need(NamedTuple):
    action: str
    resource: str
    partition: str | None = None


def table_arn(name):
    return f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{name}"


def needs_of(operation, request):
    if "SecretId" in request:
        return [Need(f"secretsmanager:{operation}", request["SecretId"])]
    if operation == "TransactWriteItems":
        parts = (part for item in request["TransactItems"] for part in item.items())
        return [need for kind, part in parts for need in needs_of(_PARTS[kind], part)]
    key = request.get("Key") or request.get("Item")
    partition = key["pk"] if key else request.get("ExpressionAttributeValues", {}).get(":pk")
    return [Need(f"dynamodb:{operation}", table_arn(request["TableName"]), partition and partition["S"])]


def statements_of(stack, function):
    role = stack[stack[function]["Role"].removesuffix(".Arn")]
    policies = [*role.get("Policies", []), *(stack[name] for name in role.get("ManagedPolicyArns", []))]
    return [statement for policy in policies for statement in policy["PolicyDocument"]["Statement"]]


def allows(stack, function, need):
    return any(_grants(statement, need) for statement in statements_of(stack, function))


def _grants(statement, need):
    assert statement["Effect"] == "Allow"
    actions = statement["Action"] if isinstance(statement["Action"], list) else [statement["Action"]]
    if need.action not in actions or need.resource != statement["Resource"]:
        return False
    if "Condition" not in statement:
        return True
    patterns = statement["Condition"]["ForAllValues:StringLike"]["dynamodb:LeadingKeys"]
    return any(fnmatchcase(need.partition, pattern) for pattern in patterns)

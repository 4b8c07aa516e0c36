"""An AWS account on loopback: moto, with stand-ins for CloudFormation, CloudFront, the gateway and Lambda."""

import json
import os
import re
import secrets
from contextlib import ExitStack, contextmanager
from io import BytesIO
from unittest.mock import patch

import boto3
from moto.moto_api._internal.models import moto_api_backend
from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug import Request, Response

from tests.deploy import account
from tests.deploy.cloudformation import ARTIFACTS, CloudFormation
from tests.deploy.edge import Edge
from tests.deploy.loopback import served
from tests.deploy.permissions import allows, needs_of, table_arn
from tests.deploy.runtime import Function
from tests.deploy.template import REGION, Resolved
from tests.deploy.updating import harm


class Cloud:
    def __init__(self, bundle):
        self.bundle = bundle
        self.account = account.Account()
        self.stack = None
        self.changes = []  # For each: the stack after it, and the bucket's files when it began.
        self.invoked = []
        self._names = {}
        self._functions = {}
        self._moto = DomainDispatcherApplication(create_backend_app)

    @contextmanager
    def running(self):
        """Until it ends, every AWS call of this process and its children comes here."""
        with ExitStack() as cleanup:
            cleanup.callback(moto_api_backend.reset)
            cleanup.enter_context(patch.dict(os.environ))
            os.environ["AWS_ENDPOINT_URL"] = cleanup.enter_context(served(self._behind_iam))
            self.cloudformation = CloudFormation(self)
            os.environ["AWS_ENDPOINT_URL_CLOUDFORMATION"] = cleanup.enter_context(served(self.cloudformation))
            about = cleanup.enter_context(served(self.account))
            os.environ |= {f"AWS_ENDPOINT_URL_{service}": about for service in account.SERVICES}
            self.edge = Edge(self)
            self.url = cleanup.enter_context(served(self.edge))
            cleanup.callback(self._stop_functions)
            _create_bucket(ARTIFACTS)
            yield self

    @property
    def outputs(self):
        """The stand-in for CloudFront has no certificate."""
        outputs = self.stack.outputs if self.stack else {}
        return {name: value.replace("https://127.", "http://127.") for name, value in outputs.items()}

    def resolve(self, template, parameters):
        return Resolved(template, self._names, **parameters)

    def apply(self, stack):
        if self.stack:
            assert harm(self.stack, stack) == []
        else:
            self._create(stack)
        self._stop_functions()
        self.stack = self.resolve(stack.template, stack.parameters)
        self.changes.append((self.stack, self.files()))

    def files(self):
        listed = boto3.client("s3").list_objects_v2(Bucket=self._names["Bucket"])
        return {each["Key"] for each in listed.get("Contents", [])}

    def reveal(self, value):
        if reference := re.fullmatch(r"\{\{resolve:secretsmanager:(.+)}}", value):
            return boto3.client("secretsmanager").get_secret_value(SecretId=reference[1])["SecretString"]
        return value

    def invoke(self, name, event):
        if name not in self._functions:
            function = self.stack[name]
            environment = {key: value for key, value in os.environ.items() if key.startswith("AWS_")}
            environment |= {
                key: self.reveal(value) for key, value in function["Environment"]["Variables"].items()
            }
            environment["AWS_ACCESS_KEY_ID"] = name
            self._functions[name] = Function(self.bundle, function["Handler"], environment)
        self.invoked.append(name)
        return self._functions[name].invoke(event)

    def _stop_functions(self):
        while self._functions:
            self._functions.popitem()[1].stop()

    def _behind_iam(self, environ, start_response):
        """A function signs with its own name as the key, and may do only what its role says."""
        if caller := re.search(r"Credential=(\w+Function)/", environ.get("HTTP_AUTHORIZATION", "")):
            body = Request(environ).get_data()
            environ["wsgi.input"] = BytesIO(body)
            for need in needs_of(environ["HTTP_X_AMZ_TARGET"].rpartition(".")[2], json.loads(body)):
                if not allows(self.stack, caller[1], need):
                    denial = {"__type": "AccessDeniedException", "message": f"{caller[1]} lacks {need}"}
                    return Response(json.dumps(denial), 400)(environ, start_response)
        return self._moto(environ, start_response)

    def _create(self, stack):
        table = {key: stack["Table"][key] for key in ("BillingMode", "AttributeDefinitions", "KeySchema")}
        boto3.client("dynamodb").create_table(TableName="table", **table)
        for name, secret in stack.of_type("AWS::SecretsManager::Secret").items():
            text = secrets.token_hex(secret["GenerateSecretString"]["PasswordLength"] // 2)
            self._names[name] = boto3.client("secretsmanager").create_secret(Name=name, SecretString=text)[
                "ARN"
            ]
        _create_bucket("site")
        self._names |= {
            "Table": "table",
            "Table.Arn": table_arn("table"),
            "Bucket": "site",
            "Bucket.RegionalDomainName": "site",
            "Distribution": _create_distribution(),
            "Distribution.DomainName": self.url.removeprefix("http://"),
        }


def _create_bucket(name):
    boto3.client("s3").create_bucket(Bucket=name, CreateBucketConfiguration={"LocationConstraint": REGION})


def _create_distribution():
    """moto's takes the invalidations, and serves nothing."""
    origin = {
        "Id": "site",
        "DomainName": "site.s3.amazonaws.com",
        "S3OriginConfig": {"OriginAccessIdentity": ""},
    }
    config = {
        "CallerReference": "bingo",
        "Comment": "",
        "Enabled": True,
        "Origins": {"Quantity": 1, "Items": [origin]},
        "DefaultCacheBehavior": {"TargetOriginId": "site", "ViewerProtocolPolicy": "allow-all"},
    }
    return boto3.client("cloudfront").create_distribution(DistributionConfig=config)["Distribution"]["Id"]

"""The CloudFormation stack: reading it with boto3, and changing it with SAM."""

import json
import os
import subprocess
from collections.abc import Mapping
from typing import NamedTuple

import boto3
from botocore.exceptions import ClientError

from bingo.errors import SetupError
from infra import CHECKOUT

_SAM = CHECKOUT / ".sam/bin/sam"


class Outputs(NamedTuple):
    site_url: str
    cloudfront_url: str
    distribution: str
    bucket: str
    table: str
    secret_arn: str


class Stack(NamedTuple):
    name: str
    region: str

    def outputs(self) -> Outputs | None:
        """None until the stack has been created."""
        try:
            found = boto3.client("cloudformation", self.region).describe_stacks(StackName=self.name)
        except ClientError as error:
            if "does not exist" in str(error):
                return None
            raise
        status = found["Stacks"][0]["StackStatus"]
        if status == "REVIEW_IN_PROGRESS":  # A first change set that never ran.
            return None
        if status == "ROLLBACK_COMPLETE":
            raise SetupError(
                f"The stack {self.name} failed to be created, and holds no data. Delete it, then deploy "
                f"again: aws cloudformation delete-stack --stack-name {self.name} --region {self.region}"
            )
        if not status.endswith("_COMPLETE"):
            raise SetupError(f"The stack {self.name} is in {status}, and cannot be changed until that ends.")
        values = {each["OutputKey"]: each["OutputValue"] for each in found["Stacks"][0].get("Outputs", [])}
        names = ("SiteUrl", "CloudFrontUrl", "DistributionId", "BucketName", "TableName", "SecretArn")
        if not values.keys() >= set(names):
            raise SetupError(f"The stack {self.name} is something else's. Choose another name with --stack.")
        return Outputs(*(values[name] for name in names))

    def build(self) -> None:
        self._sam("build")

    def deploy(self, parameters: Mapping[str, str]) -> Outputs:
        """A parameter that is left out keeps the value that the stack has."""
        # A file spares us SAM's own rules for quoting spaces and empty values.
        overrides = CHECKOUT / ".aws-sam/parameters.yaml"
        overrides.write_text(json.dumps(dict(parameters), ensure_ascii=False), encoding="utf-8")
        self._sam(
            "deploy",
            *("--stack-name", self.name, "--capabilities", "CAPABILITY_IAM"),
            *("--resolve-s3", "--s3-prefix", self.name, "--no-progressbar"),
            *("--no-confirm-changeset", "--no-fail-on-empty-changeset"),
            *(("--parameter-overrides", f"file://{overrides}") if parameters else ()),
        )
        if (outputs := self.outputs()) is None:
            raise SetupError(f"SAM finished without creating the stack {self.name}.")
        return outputs

    def _sam(self, command: str, *options: str) -> None:
        environment = {"SAM_CLI_TELEMETRY": "0", **os.environ}
        arguments = [str(_SAM), command, "--region", self.region, *options]
        if subprocess.run(arguments, cwd=CHECKOUT, env=environment).returncode:
            raise SetupError(f"`sam {command}` failed, for the reason above. It is safe to deploy again.")

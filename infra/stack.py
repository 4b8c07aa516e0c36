"""The CloudFormation stack: reading it with boto3, and changing it with SAM."""

import json
import os
import subprocess
from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

import boto3
from botocore.exceptions import ClientError

from bingo.errors import SetupError
from infra import CHECKOUT

_SAM = CHECKOUT / ".sam/bin/sam"
_NEVER_CREATED = "It holds no data. Delete it, then deploy again: aws cloudformation delete-stack {}"
_ADVICE = {  # What to do in each state that doesn't end by itself.
    "CREATE_FAILED": _NEVER_CREATED,
    "ROLLBACK_FAILED": _NEVER_CREATED,
    "ROLLBACK_COMPLETE": _NEVER_CREATED,
    "DELETE_FAILED": "Empty its bucket, and delete it again: aws cloudformation delete-stack {}",
    "UPDATE_FAILED": "Roll it back, then deploy again: aws cloudformation rollback-stack {}",
    "UPDATE_ROLLBACK_FAILED": "Mend the cause, then run: aws cloudformation continue-update-rollback {}",
}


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
        if (found := self._description()) is None:
            return None
        status = found["StackStatus"]
        if status == "REVIEW_IN_PROGRESS":  # A first change set that never ran.
            return None
        if status.endswith("_IN_PROGRESS"):
            raise SetupError(f"The stack {self.name} is in {status}, and cannot be changed until that ends.")
        if status.endswith("_FAILED") or status == "ROLLBACK_COMPLETE":
            advice = _ADVICE.get(status, "See its events in the CloudFormation console.")
            which = f"--stack-name {self.name} --region {self.region}"
            raise SetupError(f"{self._cause()}The stack {self.name} is in {status}. {advice.format(which)}")
        values = {each["OutputKey"]: each["OutputValue"] for each in found.get("Outputs", [])}
        names = ("SiteUrl", "CloudFrontUrl", "DistributionId", "BucketName", "TableName", "SecretArn")
        if not values.keys() >= set(names):
            raise SetupError(f"The stack {self.name} is not this site's. Choose another name with --stack.")
        return Outputs(*(values[name] for name in names))

    def parameters(self) -> dict[str, str]:
        """The settings that the stack remembers."""
        kept = found.get("Parameters", []) if (found := self._description()) else []
        return {each["ParameterKey"]: each["ParameterValue"] for each in kept}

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

    def _description(self) -> Mapping[str, Any] | None:
        try:
            found = boto3.client("cloudformation", self.region).describe_stacks(StackName=self.name)
        except ClientError as error:
            if "does not exist" in str(error):
                return None
            raise
        return found["Stacks"][0]

    def _cause(self) -> str:
        """The first failure of the latest operation, which caused the others. Empty if there is none."""
        events = boto3.client("cloudformation", self.region).describe_stack_events(StackName=self.name)
        latest = takewhile(
            lambda event: event.get("ResourceStatusReason") != "User Initiated", events.get("StackEvents", [])
        )
        if not (failures := [event for event in latest if event["ResourceStatus"].endswith("_FAILED")]):
            return ""
        reason = failures[-1].get("ResourceStatusReason", "").rstrip(".")
        cause = f"{failures[-1]['LogicalResourceId']} failed: {reason}. "
        if "must be verified" in reason:
            return f"{cause}AWS does this to new accounts: open a support case, and wait for its answer. "
        return cause

    def _sam(self, command: str, *options: str) -> None:
        environment = {"SAM_CLI_TELEMETRY": "0", **os.environ}
        arguments = [str(_SAM), command, "--region", self.region, *options]
        if subprocess.run(arguments, cwd=CHECKOUT, env=environment).returncode:
            self.outputs()  # If the stack is stuck, this raises an error that says what to do.
            raise SetupError(f"`sam {command}` failed, for the reason above. It is safe to deploy again.")

"""As much of CloudFormation as `sam deploy` calls. moto's knows neither SAM nor half of the resources."""

import re
from datetime import UTC, datetime
from xml.sax.saxutils import escape

import boto3
from samtranslator.yaml_helper import yaml_parse
from werkzeug import Request, Response

from tests.deploy.template import Rejected, translate

ARTIFACTS = "sam-artifacts"


class CloudFormation:
    """Holds one stack, and hands each change to `cloud` to carry out."""

    def __init__(self, cloud):
        self._cloud = cloud
        self._pending = None
        self._events = []
        self._sent = None
        self.status = None

    @Request.application
    def __call__(self, request):
        action = request.form["Action"]
        answer = getattr(self, "_" + re.sub(r"(?<!^)(?=[A-Z])", "_", action).lower())
        try:
            return Response(_xml({f"{action}Response": {f"{action}Result": answer(request.form)}}))
        except Rejected as error:
            refusal = {"ErrorResponse": {"Error": {"Code": "ValidationError", "Message": str(error)}}}
            return Response(_xml(refusal), 400)

    def _describe_stacks(self, form):
        if form["StackName"] == "aws-sam-cli-managed-default":
            tags = [{"Key": "ManagedStackSource", "Value": "AwsSamCli"}]
            return {"Stacks": [{"Tags": tags, "Outputs": _outputs({"SourceBucket": ARTIFACTS})}]}
        if self.status is None:
            raise Rejected(f"Stack with id {form['StackName']} does not exist")
        kept = self._cloud.stack.parameters if self._cloud.stack else {}
        parameters = [{"ParameterKey": name, "ParameterValue": value} for name, value in kept.items()]
        outputs = _outputs(self._cloud.outputs)
        return {"Stacks": [{"StackStatus": self.status, "Outputs": outputs, "Parameters": parameters}]}

    def _get_template_summary(self, form):
        return {"Parameters": [{"ParameterKey": name} for name in self._cloud.stack.parameters]}

    def _create_change_set(self, form):
        assert "CAPABILITY_IAM" in form.values()
        key = form["TemplateURL"].partition(f"/{ARTIFACTS}/")[2]
        text = boto3.client("s3").get_object(Bucket=ARTIFACTS, Key=key)["Body"].read().decode()
        parameters = {}
        for field, name in form.items():
            if field.endswith(".ParameterKey"):
                value = form.get(field.removesuffix("Key") + "Value")
                parameters[name] = self._cloud.stack.parameters[name] if value is None else value
        stack = self._cloud.resolve(translate(yaml_parse(text)), parameters)
        self._pending = (text, stack.parameters), stack
        return {"Id": "change"}

    def _describe_change_set(self, form):
        if self._pending[0] == self._sent:
            return {"Status": "FAILED", "StatusReason": "No updates are to be performed."}
        return {"Status": "CREATE_COMPLETE", "Changes": []}

    def _execute_change_set(self, form):
        self._sent, stack = self._pending
        self._cloud.apply(stack)
        self.status = "UPDATE_COMPLETE" if self.status else "CREATE_COMPLETE"
        self.note(self.status)
        return {}

    def note(self, status, reason="", resource="bingo"):
        names = dict.fromkeys(("StackId", "StackName", "PhysicalResourceId"), "bingo")
        names |= {"LogicalResourceId": resource, "ResourceType": "AWS::CloudFormation::Stack"}
        now = datetime.now(UTC).isoformat()
        outcome = {"ResourceStatus": status, "ResourceStatusReason": reason}
        self._events.insert(0, names | outcome | {"EventId": now, "Timestamp": now})

    def _describe_stack_events(self, form):
        return {"StackEvents": self._events} if self._events else {}


def _outputs(values):
    return [{"OutputKey": name, "OutputValue": value} for name, value in values.items()]


def _xml(node):
    if isinstance(node, dict):
        return "".join(f"<{tag}>{_xml(value)}</{tag}>" for tag, value in node.items())
    if isinstance(node, list):
        return "".join(_xml({"member": each}) for each in node)
    return escape(node)

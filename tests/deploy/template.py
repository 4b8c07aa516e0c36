"""template.yaml as CloudFormation sees it: translated by SAM, with every reference worked out."""

import copy
import re
from functools import cache

from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

from infra import CHECKOUT

ACCOUNT, REGION = "123456789012", "eu-west-1"
_PSEUDO = {
    "AWS::AccountId": ACCOUNT,
    "AWS::NoValue": None,
    "AWS::Partition": "aws",
    "AWS::Region": REGION,
    "AWS::StackName": "bingo",
    "AWS::URLSuffix": "amazonaws.com",
}


def translate(template):
    return transform(copy.deepcopy(template), {}, None)


def source():
    template = yaml_parse((CHECKOUT / "template.yaml").read_text())
    template["Globals"]["Function"]["CodeUri"] = "s3://artifacts/bundle"  # As `sam deploy` leaves it.
    return template


@cache
def translated():
    return translate(source())


class Rejected(Exception):
    """CloudFormation would not take these parameters."""


class Resolved:
    """`names` has what AWS would choose, such as "Table.Arn". Any other reference stands for itself."""

    def __init__(self, template=None, names=(), **parameters):
        self.template = template or translated()
        declared = self.template["Parameters"]
        self.parameters = {name: str(each.get("Default")) for name, each in declared.items()} | parameters
        self.names = _PSEUDO | dict(names) | self.parameters
        for name, value in self.parameters.items():
            if not re.fullmatch(declared[name].get("AllowedPattern", ".*"), value):
                raise Rejected(f"{name} {declared[name]['ConstraintDescription']}")
        for rule in self.value(self.template["Rules"]).values():
            for assertion in rule["Assertions"]:
                if rule["RuleCondition"] and not assertion["Assert"]:
                    raise Rejected(assertion["AssertDescription"])

    def __getitem__(self, resource):
        return self.value(self.template["Resources"][resource].get("Properties", {}))

    def of_type(self, kind):
        return {
            name: self[name]
            for name, resource in self.template["Resources"].items()
            if resource["Type"] == kind
            and ("Condition" not in resource or self._holds(resource["Condition"]))
        }

    @property
    def outputs(self):
        return {name: self.value(output["Value"]) for name, output in self.template["Outputs"].items()}

    def value(self, node):
        match node:
            case {"Ref": name}:
                return self.names.get(name, name)
            case {"Fn::GetAtt": [resource, attribute]}:
                return self.value({"Ref": f"{resource}.{attribute}"})
            case {"Fn::Sub": str(text)}:
                return self.value({"Fn::Sub": [text, {}]})
            case {"Fn::Sub": [text, own]}:
                return re.sub(
                    r"\$\{(.+?)}", lambda name: self.value(own.get(name[1], {"Ref": name[1]})), text
                )
            case {"Fn::If": [condition, yes, no]}:
                return self.value(yes if self._holds(condition) else no)
            case {"Fn::Equals": [left, right]}:
                return self.value(left) == self.value(right)
            case {"Fn::Not": [condition]}:
                return not self.value(condition)
            case dict():
                assert not any(key.startswith("Fn::") for key in node), f"Teach this class {node}"
                return {key: value for key in node if (value := self.value(node[key])) is not None}
            case list():
                return [value for each in node if (value := self.value(each)) is not None]
        return node

    def _holds(self, condition):
        return self.value(self.template["Conditions"][condition])

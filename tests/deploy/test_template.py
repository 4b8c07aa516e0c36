import json
import re

import boto3
import pytest
from cfnlint.api import ManualArgs, lint
from samtranslator.yaml_helper import yaml_parse

from infra import CHECKOUT, bundle, deploy, preflight
from tests.deploy.template import REGION, Rejected, Resolved, source, translate, translated

CERTIFICATE = "arn:aws:acm:us-east-1:123456789012:certificate/abc"
BREVO_KEY = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:brevo-AbC123"
EU_REGIONS = [
    region
    for region in boto3.Session().get_available_regions("lambda")
    if region.startswith("eu-") and region not in preflight.OUTSIDE_THE_EU
]


def faults(template):
    return {
        match.rule.id: match.message
        for match in lint(json.dumps(template), config=ManualArgs(regions=EU_REGIONS))
    }


def test_the_translation_passes_the_linter_in_every_region_of_the_eu():
    assert "eu-south-2" in EU_REGIONS
    assert faults(translated()) == {}


def test_linting_the_translation_would_show_a_circular_reference():
    template = source()
    address = {"Fn::GetAtt": ["Distribution", "DomainName"]}
    template["Globals"]["Function"]["Environment"]["Variables"]["BINGO_SITE_URL"] = address
    assert "E3004" in faults(translate(template))


def test_the_functions_run_what_the_bundle_is_built_for():
    functions = Resolved().of_type("AWS::Lambda::Function").values()
    assert [(each["Runtime"], each["Architectures"]) for each in functions] == [
        ("python{}.{}".format(*bundle.PYTHON), ["arm64"])
    ] * 3


def test_every_function_is_built_and_its_failure_reaches_the_owner():
    stack = Resolved()
    functions = set(stack.of_type("AWS::Lambda::Function"))
    assert set(re.findall(r"build-(\w+)", (CHECKOUT / "infra/Makefile").read_text())) == functions
    assert functions == {
        alarm["Dimensions"][0]["Value"]
        for alarm in stack.of_type("AWS::CloudWatch::Alarm").values()
        if (alarm["MetricName"], alarm["AlarmActions"]) == ("Errors", ["Alerts"])
    }


def test_the_barometer_runs_at_the_end_of_madrids_day_under_a_name_of_its_stack():
    stack = Resolved()
    (schedule,) = stack.of_type("AWS::Scheduler::Schedule").values()
    assert (schedule["Name"], schedule["Target"]["Arn"]) == ("bingo-barometer", "BarometerFunction.Arn")
    assert schedule["ScheduleExpressionTimezone"] == "Europe/Madrid"
    assert re.fullmatch(r"cron\([345]\d 23 \* \* \? \*\)", schedule["ScheduleExpression"])
    (policy,) = stack[schedule["Target"]["RoleArn"].removesuffix(".Arn")]["Policies"]
    assert policy["PolicyDocument"]["Statement"] == [
        {"Action": "lambda:InvokeFunction", "Effect": "Allow", "Resource": "BarometerFunction.Arn"}
    ]


def test_every_role_takes_its_name_from_the_stack_as_githubs_role_requires():
    assert not any({"RoleName", "Path"} & set(role) for role in Resolved().of_type("AWS::IAM::Role").values())


@pytest.mark.parametrize("name", ["Table", "ServerSecret"])
def test_the_data_survives_deletion_and_replacement(name):
    resource = translated()["Resources"][name]
    assert (resource["DeletionPolicy"], resource["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")


def test_the_server_secret_is_never_generated_again():
    """Any edit to this block makes a new secret on every site that is already deployed."""
    assert Resolved()["ServerSecret"] == {
        "GenerateSecretString": {"PasswordLength": 64, "ExcludePunctuation": True}
    }


def test_logs_and_backups_are_kept_as_long_as_the_privacy_page_says():
    stack = Resolved()
    assert stack["Table"]["PointInTimeRecoverySpecification"]["RecoveryPeriodInDays"] == 35
    for function in stack.of_type("AWS::Lambda::Function").values():
        assert stack[function["LoggingConfig"]["LogGroup"]]["RetentionInDays"] == 30


def test_every_parameter_can_be_set_through_make_deploy():
    assert set(translated()["Parameters"]) == {*deploy.OPTIONS, "CloudFrontUrl"}
    assert Resolved().parameters["RequestsPerSecond"] == deploy.DEFAULT_THROTTLE


def test_alerts_and_a_domain_are_optional():
    def extras(stack):
        config = stack["Distribution"]["DistributionConfig"]
        return config.get("Aliases", []), list(stack.of_type("AWS::SNS::Subscription"))

    assert extras(Resolved()) == ([], [])
    full = Resolved(
        DomainName="bingo.example",
        CertificateArn=CERTIFICATE,
        AlertEmail="a@bingo.example",
        MonthlyBudget="5",
    )
    assert extras(full) == (["bingo.example"], ["AlertsByEmail"])


@pytest.mark.parametrize(
    ("parameters", "complaint"),
    [
        ({"DomainName": "bingo.example"}, "needs a certificate"),
        ({"DomainName": "https://bingo.example", "CertificateArn": CERTIFICATE}, "host name"),
        ({"CertificateArn": CERTIFICATE.replace("us-east-1", REGION)}, "us-east-1"),
        ({"MonthlyBudget": "5"}, "needs an alert email"),
        ({"BrevoKeyArn": BREVO_KEY}, "needs a sender"),
        ({"BrevoKeyArn": "xkeysib-123", "BrevoSenderEmail": "a@bingo.example"}, "not the key itself"),
    ],
)
def test_settings_that_cannot_work_are_rejected(parameters, complaint):
    with pytest.raises(Rejected, match=complaint):
        Resolved(**parameters)


@pytest.mark.parametrize("repository", ["owner/bingo", "owner@123/bingo@456"])
def test_githubs_role_trusts_the_main_branch_under_either_form_of_subject(repository):
    template = yaml_parse((CHECKOUT / "infra/github-role.yaml").read_text()) | {"Rules": {}}
    [trust] = Resolved(template, Repository=repository)["Role"]["AssumeRolePolicyDocument"]["Statement"]
    subject = trust["Condition"]["StringEquals"]["token.actions.githubusercontent.com:sub"]
    assert subject == f"repo:{repository}:ref:refs/heads/main"
    with pytest.raises(Rejected, match="owner@ID/name@ID"):
        Resolved(template, Repository="owner/*")

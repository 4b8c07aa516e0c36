"""The budget alert, which `make deploy` makes outside the stack."""

import boto3
import pytest
from moto import mock_aws
from moto.core import DEFAULT_ACCOUNT_ID

from infra import budget
from infra.stack import Stack

SPAIN = Stack("bingo", "eu-south-2")


@pytest.fixture
def budgets():
    with mock_aws():
        yield boto3.client("budgets", "us-east-1")


def amounts(budgets):
    found = budgets.describe_budgets(AccountId=DEFAULT_ACCOUNT_ID).get("Budgets", [])
    return {each["BudgetName"]: each["BudgetLimit"]["Amount"] for each in found}


def ask(stack, dollars, email="a@bingo.example"):
    budget.match(stack, {"MonthlyBudget": dollars, "AlertEmail": email})


def test_a_budget_follows_its_settings_and_leaves_other_stacks_alone(budgets):
    ask(Stack("bingo-eu-south-2", "eu-south-2"), "99")
    others = amounts(budgets)
    for dollars, email in (("10", "a@bingo.example"),) * 2 + (
        ("20", "a@bingo.example"),
        ("20", "b@bingo.example"),
    ):
        ask(SPAIN, dollars, email)
        assert sorted(amounts(budgets).values()) == [dollars, "99"]
    [name] = amounts(budgets).keys() - others
    alerts = budgets.describe_notifications_for_budget(AccountId=DEFAULT_ACCOUNT_ID, BudgetName=name)
    assert [(each["NotificationType"], each["Threshold"]) for each in alerts["Notifications"]] == [
        ("ACTUAL", 80),
        ("FORECASTED", 100),
    ]
    ask(SPAIN, "0")
    assert amounts(budgets) == others

"""The budget alert. CloudFormation can't make one in eu-south-1, eu-south-2 or eu-north-1."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import boto3

from infra.stack import Stack

_ALERTS = (("ACTUAL", 80), ("FORECASTED", 100))  # Each with its percentage of the budget.


def is_wanted(settings: Mapping[str, str]) -> bool:
    return float(settings.get("MonthlyBudget", 0)) > 0


def match(stack: Stack, settings: Mapping[str, str]) -> None:
    """Leave the stack with the one budget that its settings ask for, or with none.

    A budget's name ends in a digest of its settings, so one that is right is left alone, and doesn't send
    this month's alert again.
    """
    account = boto3.client("sts", stack.region).get_caller_identity()["Account"]
    budgets = boto3.client("budgets", "us-east-1")
    dollars, email = settings["MonthlyBudget"], settings["AlertEmail"]
    prefix = f"{stack.name}-{stack.region}-"
    wanted = (
        prefix + hashlib.sha256(f"{dollars} {email}".encode()).hexdigest()[:8]
        if is_wanted(settings)
        else None
    )
    pages = budgets.get_paginator("describe_budgets").paginate(AccountId=account)
    names = [each["BudgetName"] for page in pages for each in page.get("Budgets", [])]
    if wanted and wanted not in names:
        budgets.create_budget(AccountId=account, **_definition(wanted, dollars, email))
    for name in names:
        if name != wanted and re.fullmatch(f"{prefix}[0-9a-f]{{8}}", name):
            budgets.delete_budget(AccountId=account, BudgetName=name)


def _definition(name: str, dollars: str, email: str) -> dict[str, Any]:
    return {
        "Budget": {
            "BudgetName": name,
            "BudgetType": "COST",
            "TimeUnit": "MONTHLY",
            "BudgetLimit": {"Amount": dollars, "Unit": "USD"},
        },
        "NotificationsWithSubscribers": [
            {
                "Notification": {
                    "NotificationType": kind,
                    "ComparisonOperator": "GREATER_THAN",
                    "Threshold": percentage,
                    "ThresholdType": "PERCENTAGE",
                },
                "Subscribers": [{"SubscriptionType": "EMAIL", "Address": email}],
            }
            for kind, percentage in _ALERTS
        ],
    }

"""What AWS says of the account itself: whose it is, its plan and its Lambda quota."""

import json

from werkzeug import Request, Response

SERVICES = ("STS", "FREETIER", "LAMBDA")
_IDENTITY = """<GetCallerIdentityResponse><GetCallerIdentityResult>
<Account>123456789012</Account><Arn>arn:aws:iam::123456789012:user/owner</Arn></GetCallerIdentityResult></GetCallerIdentityResponse>"""


class Account:
    plan, quota = "PAID", 1000
    refuses = None  # An error's code.

    @Request.application
    def __call__(self, request):
        if request.form.get("Action") == "GetCallerIdentity":
            refusal = f"<ErrorResponse><Error><Code>{self.refuses}</Code></Error></ErrorResponse>"
            return Response(refusal, 403) if self.refuses else Response(_IDENTITY)
        if self.refuses:
            return Response(json.dumps({"__type": self.refuses}), 403)
        if request.path.endswith("/account-settings"):
            return Response(json.dumps({"AccountLimit": {"ConcurrentExecutions": self.quota}}))
        assert request.headers["X-Amz-Target"].endswith(".GetAccountPlanState")
        return Response(json.dumps({"accountPlanType": self.plan}))

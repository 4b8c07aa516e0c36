"""Where CloudFront and the gateway send a request, by their documented rules and the template's settings."""

import json
import re
import subprocess
from fnmatch import fnmatchcase

# The managed policies' published ids.
CACHING_DISABLED = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad"
ALL_VIEWER_EXCEPT_HOST = "b689b0a8-53d0-40ab-baf2-68738e2966ac"


def behaviour_for(stack, path):
    """The first whose pattern matches; case counts."""
    config = stack["Distribution"]["DistributionConfig"]
    matching = (each for each in config["CacheBehaviors"] if fnmatchcase(path, each["PathPattern"]))
    return next(matching, config["DefaultCacheBehavior"])


def kept_by(stack, behaviour):
    """The query parameters in the behaviour's cache key, which are also forwarded."""
    if not (policy := stack.of_type("AWS::CloudFront::CachePolicy").get(behaviour["CachePolicyId"])):
        return []
    key = policy["CachePolicyConfig"]["ParametersInCacheKeyAndForwardedToOrigin"]
    return key["QueryStringsConfig"].get("QueryStrings", [])


def viewer_request(stack, behaviour, path, headers=(), address="203.0.113.1"):
    """The path and the headers after the behaviour's CloudFront function, which runs in Node."""
    if "FunctionAssociations" not in behaviour:
        return path, dict(headers)
    (association,) = behaviour["FunctionAssociations"]
    assert association["EventType"] == "viewer-request"
    code = stack[association["FunctionARN"].removesuffix(".FunctionARN")]["FunctionCode"]
    request = {"uri": path, "headers": {name: {"value": value} for name, value in dict(headers).items()}}
    event = json.dumps({"viewer": {"ip": address}, "request": request})
    script = f'"use strict"; {code}; console.log(JSON.stringify(handler({event})))'
    request = json.loads(subprocess.run(["node"], input=script.encode(), stdout=subprocess.PIPE).stdout)
    return request["uri"], {name: header["value"] for name, header in request["headers"].items()}


def gateway_routes(stack):
    """Each route's function, by the route's key."""
    routes = {}
    for path, methods in stack["Api"]["Body"]["paths"].items():
        ((method, operation),) = methods.items()
        integration = operation["x-amazon-apigateway-integration"]
        assert (method, integration["payloadFormatVersion"]) == ("x-amazon-apigateway-any-method", "2.0")
        key = path if path == "$default" else f"ANY {path}"
        routes[key] = re.search(r"functions/(\w+)\.Arn/", integration["uri"])[1]
    return routes


def route_for(stack, path):
    for key in gateway_routes(stack):
        pattern = re.escape(key.removeprefix("ANY ")).replace(r"\{proxy\+\}", ".+")
        if re.fullmatch(re.sub(r"\\\{\w+\\}", "[^/]+", pattern), path):
            return key
    return "$default"


def function_for(stack, path):
    return gateway_routes(stack)[route_for(stack, path)]


def added_headers(stack, behaviour):
    policy = stack[behaviour["ResponseHeadersPolicyId"]]["ResponseHeadersPolicyConfig"]
    security = policy["SecurityHeadersConfig"]
    max_age = security["StrictTransportSecurity"]["AccessControlMaxAgeSec"]
    return {
        "Content-Security-Policy": security["ContentSecurityPolicy"]["ContentSecurityPolicy"],
        "Referrer-Policy": security["ReferrerPolicy"]["ReferrerPolicy"],
        "Strict-Transport-Security": f"max-age={max_age}",
        "X-Content-Type-Options": security["ContentTypeOptions"] and "nosniff",
        "X-Frame-Options": security["FrameOptions"]["FrameOption"],
        **{each["Header"]: each["Value"] for each in policy["CustomHeadersConfig"]["Items"]},
    }

"""CloudFront and the gateway, as a WSGI application that does what the deployed template says."""

import base64
import time
from urllib.parse import unquote, urlencode

import boto3
from werkzeug import Request, Response

from tests.deploy import routing
from tests.support.gateway import gateway_event, reply_body


class Edge:
    def __init__(self, cloud):
        self._cloud = cloud
        self._s3 = boto3.client("s3")
        self._kept = {}
        self.now = time.monotonic

    @Request.application
    def __call__(self, request):
        """Only a cache policy of the template's own is followed. The bucket's files are fetched each time."""
        stack = self._cloud.stack
        behaviour = routing.behaviour_for(stack, request.path)
        policy = behaviour["CachePolicyId"]
        if policy not in stack.of_type("AWS::CloudFront::CachePolicy") or request.method != "GET":
            return self._fetch(request)
        key = request.path, self._kept_query(behaviour, request)
        until, response = self._kept.get(key, (0, None))
        if until <= self.now():
            response, bounds = self._fetch(request), stack[policy]["CachePolicyConfig"]
            asked = response.cache_control.s_maxage or response.cache_control.max_age or bounds["DefaultTTL"]
            seconds = max(bounds["MinTTL"], min(asked, bounds["MaxTTL"]))
            self._kept[key] = self.now() + seconds, response
        return response

    def _kept_query(self, behaviour, request):
        names = routing.kept_by(self._cloud.stack, behaviour)
        return urlencode([(name, request.args[name]) for name in names if name in request.args])

    def _fetch(self, request):
        stack = self._cloud.stack
        config = stack["Distribution"]["DistributionConfig"]
        path = request.environ["RAW_URI"].partition("?")[0]
        behaviour = routing.behaviour_for(stack, path)
        if request.method not in behaviour["AllowedMethods"]:
            return Response(status=403)
        headers = {name.lower(): value for name, value in request.headers}
        path, headers = routing.viewer_request(stack, behaviour, path, headers, request.remote_addr)
        if behaviour.get("OriginRequestPolicyId") == routing.ALL_VIEWER_EXCEPT_HOST:
            path += "?" + request.query_string.decode()
            del headers["host"]
        else:
            headers = {}
            if query := self._kept_query(behaviour, request):
                path += "?" + query

        members, failures = [behaviour["TargetOriginId"]], []
        for group in config["OriginGroups"]["Items"]:
            if group["Id"] == behaviour["TargetOriginId"]:
                members = [member["OriginId"] for member in group["Members"]["Items"]]
                failures = group["FailoverCriteria"]["StatusCodes"]["Items"]
        for member in members:
            origin = next(each for each in config["Origins"] if each["Id"] == member)
            fetch = self._from_bucket if "S3OriginConfig" in origin else self._from_gateway
            response = fetch(origin, request, path, headers)
            if response.status_code not in failures:
                break
        for name, value in routing.added_headers(stack, behaviour).items():
            response.headers.setdefault(name, value)
        return response

    def _from_bucket(self, origin, request, path, headers):
        try:
            file = self._s3.get_object(Bucket=origin["DomainName"], Key=unquote(path[1:]))
        except self._s3.exceptions.NoSuchKey:
            return Response("<Error/>", 404, content_type="application/xml")
        headers = {"Content-Type": file["ContentType"], "Cache-Control": file["CacheControl"]}
        return Response(file["Body"].read(), headers=headers)

    def _from_gateway(self, origin, request, path, headers):
        for header in origin["OriginCustomHeaders"]:
            headers[header["HeaderName"].lower()] = self._cloud.reveal(header["HeaderValue"])
        path, _, query = path.partition("?")
        event = gateway_event(request.method, f"{unquote(path)}?{query}", headers=headers)
        event |= {"body": base64.b64encode(request.get_data()).decode(), "isBase64Encoded": True}
        reply = self._cloud.invoke(routing.function_for(self._cloud.stack, event["rawPath"]), event)
        return Response(reply_body(reply), reply["statusCode"], reply["headers"])

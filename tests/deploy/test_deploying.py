"""The deploy script's steps, and what each does when something is wrong."""

import boto3
import pytest
from werkzeug import Response

from bingo.errors import SetupError
from bingo.http.static import StaticSite
from bingo.site.build import build_site
from bingo.site.files import IMMUTABLE, REVALIDATED, SiteFile, site_files
from infra import deploy
from infra.publish import Bucket
from infra.smoke import smoke_test
from tests.deploy.cloud import Cloud
from tests.deploy.cloudformation import ARTIFACTS
from tests.deploy.loopback import served
from tests.deploy.template import REGION
from tests.support.world import SITE, World


@pytest.fixture
def cloud():
    with Cloud(bundle=None).running() as cloud:
        yield cloud


def refusal(checkout, *arguments):
    """The one line that the script stops with, having built nothing."""
    result = checkout.deploy(*arguments)
    assert (result.returncode, (checkout.path / ".aws-sam").exists()) == (1, False)
    (line,) = result.stdout.splitlines()
    return line


def test_nothing_starts_while_the_controller_is_a_placeholder(cloud, checkout):
    settings = checkout.path / "content/site.toml"
    filled = settings.read_text()
    settings.write_text(filled.replace("00000000T", "[NIF]"))
    try:
        assert "Fill in tax_id under [controller] in content/site.toml" in refusal(checkout)
    finally:
        settings.write_text(filled)


@pytest.mark.parametrize(
    ("status", "advice"),
    [("ROLLBACK_COMPLETE", "delete-stack"), ("CREATE_COMPLETE", "--stack")],
    ids=["failed", "foreign"],
)
def test_a_stack_that_cannot_be_updated_is_left_alone(cloud, checkout, status, advice):
    cloud.cloudformation.status = status
    assert advice in refusal(checkout)


def test_nothing_starts_with_credentials_that_have_expired(cloud, checkout):
    cloud.account.refuses = "ExpiredToken"
    assert "Run `aws login` again" in refusal(checkout)


@pytest.mark.parametrize("option", ["--table", "--secret-arn"])
def test_the_data_cannot_be_swapped_for_nothing(cloud, checkout, option):
    assert "Name the one to use" in refusal(checkout, option, "")


def test_the_region_is_in_the_eu_unless_another_is_asked_for(monkeypatch):
    stacks = []
    monkeypatch.setattr(deploy, "deploy", lambda stack, parameters: stacks.append(stack))
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    deploy.main([])
    deploy.main(["--region", "eu-south-2"])
    assert [stack.region for stack in stacks] == ["eu-west-1", "eu-south-2"]


def release(*names):
    caching = {True: IMMUTABLE, False: REVALIDATED}
    return [SiteFile(name, b"x", "text/plain", caching[name.startswith("static/")]) for name in names]


def test_files_go_up_before_what_names_them_and_only_old_pages_are_removed(cloud):
    bucket, sent = Bucket(ARTIFACTS, REGION), []
    bucket.publish(release("old/index.html", "static/1/a.js", "static/2/a.js"))
    bucket._s3.meta.events.register(
        "provide-client-params.s3.PutObject", lambda params, **_: sent.append(params["Key"])
    )
    bucket.publish(release("sw.js", "index.html", "static/2/a.js", "static/2/b.js"))
    assert sent == ["static/2/b.js", "index.html", "sw.js"]
    kept = [each["Key"] for each in boto3.client("s3").list_objects_v2(Bucket=ARTIFACTS)["Contents"]]
    assert kept == ["index.html", "static/1/a.js", "static/2/a.js", "static/2/b.js", "sw.js"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    output = tmp_path_factory.mktemp("site")
    build_site(output, SITE)
    return output


@pytest.fixture
def smoke(built, sqlite_table):
    """Smoke-tests the local application, with `spoil` let loose on each reply."""
    world = World(sqlite_table, site=StaticSite(built))

    def run(spoil, pauses=()):
        def application(environ, start_response):
            response = Response.from_app(world.app, environ, buffered=True)
            spoil(environ["PATH_INFO"], response)
            return response(environ, start_response)

        with served(application) as url:
            smoke_test(url, list(site_files(built)), pauses)

    return run


def a_stale_page(path, response):
    if path == "/":
        response.set_data("Last week's")


def no_policy(path, response):
    del response.headers["Content-Security-Policy"]


def api_errors_as_pages(path, response):
    if response.status_code == 404:
        response.content_type = "text/html"


def broken_pictures(path, response):
    if path.endswith(".png") and not path.startswith("/static/"):
        response.status_code = 500


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (a_stale_page, "/ is not the file that was uploaded"),
        (no_policy, "lacks the site's Content-Security-Policy"),
        (api_errors_as_pages, "not 404 application/json"),
        (broken_pictures, "png gave 500"),
    ],
)
def test_the_smoke_test_names_what_is_wrong_and_leaves_no_card(smoke, sqlite_table, spoil, complaint):
    with pytest.raises(SetupError, match=complaint):
        smoke(spoil)
    assert list(sqlite_table.scan()) == []


def test_the_smoke_test_waits_for_a_site_that_is_still_coming_up(smoke):
    faults = [502, 503]

    def at_first(path, response):
        if faults:
            response.status_code = faults.pop()

    smoke(at_first, pauses=(0, 0))
    assert faults == []

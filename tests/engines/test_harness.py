"""What the other tests here rely on without saying so."""

from tests.engines.page import eventually


def test_a_csp_violation_is_heard_and_any_other_host_is_asked_of_the_proxy(page, host, proxy):
    page.goto("/v")
    page.run("document.body.setAttribute('style', 'color: red')")
    assert "style-src" in eventually(lambda: host.problems).pop()

    # Our own server by another name, so that nothing leaves the machine even if this fails.
    elsewhere = f"{host.url.replace('127.0.0.1', 'localhost')}/{page.engine}"
    page.driver.get(elsewhere)
    assert f"GET {elsewhere} HTTP/1.1" in proxy.refused

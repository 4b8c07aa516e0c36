"""The roles against the calls that the table's adapter really makes. The rehearsal runs under them too."""

import pytest

from bingo.barometer import service
from bingo.context import system_clock
from bingo.site.content import load_pool
from bingo.store.dynamo import DynamoTable
from bingo.store.records import Store
from bingo.store.table import Check, Delete, Item, Key, Put, Table
from tests.deploy.permissions import Need, allows, needs_of, statements_of, table_arn
from tests.deploy.template import Resolved

KEY, OTHER = Key("card#1", "card"), Key("group#1", "group")
PUT = Put(Item(KEY, "card", 1, "v1", "{}"), None)
READS = {
    "get": lambda table: table.get(KEY),
    "list": lambda table: table.list(KEY.pk),
    "bump": lambda table: table.bump("cards#a", 1),
}
WRITES = {
    "put": lambda table: table.commit([PUT]),
    "delete": lambda table: table.commit([Delete(KEY, None)]),
    "commit": lambda table: table.commit([PUT, Check(OTHER, None)]),
}
SECRET = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:kept-AbC123"


@pytest.fixture(params=["own table", "restored table"])
def stack(request):
    if request.param == "own table":
        return Resolved(names={"Table.Arn": table_arn("bingo")})
    return Resolved(RestoredTableName="bingo")


@pytest.fixture
def needs(dynamo):
    """What a use of the table asks of IAM."""

    def of(use):
        found.clear()
        use(DynamoTable(dynamo, "bingo"))
        assert found
        return found

    def note(params, model, **_):
        found.extend(needs_of(model.name, params))

    found = []
    dynamo.meta.events.register("provide-client-params", note)
    yield of
    dynamo.meta.events.unregister("provide-client-params", note)


def test_every_method_of_a_table_is_accounted_for():
    """`bingo admin` scans with the operator's own rights, and only the barometer skims."""
    methods = {name for name in vars(Table) if not name.startswith("_")}
    assert methods - {*READS, *WRITES} == {"scan", "skim"}


@pytest.mark.parametrize("use", READS)
@pytest.mark.parametrize("function", ["WebFunction", "RenderFunction"])
def test_both_functions_read_and_count(stack, needs, function, use):
    assert all(allows(stack, function, need) for need in needs(READS[use]))


@pytest.mark.parametrize("use", WRITES)
def test_only_the_web_function_writes(stack, needs, use):
    for need in needs(WRITES[use]):
        assert allows(stack, "WebFunction", need)
        assert not allows(stack, "RenderFunction", need)


@pytest.mark.parametrize("function", ["WebFunction", "RenderFunction"])
def test_no_request_scans_or_updates_a_record_in_place(stack, needs, function):
    (scan,) = needs(lambda table: list(table.scan()))
    assert not allows(stack, function, scan)
    assert not allows(stack, function, Need("dynamodb:UpdateItem", table_arn("bingo"), KEY.pk))


def test_the_barometer_may_scan_and_write_its_own_records_and_reads_no_secret(stack, needs):
    def refresh(table):
        store = Store(table)
        service.refresh(store, service.stored_cards(store), load_pool(), system_clock())

    assert all(allows(stack, "BarometerFunction", need) for need in needs(refresh))
    assert "secretsmanager" not in str(statements_of(stack, "BarometerFunction"))


@pytest.mark.parametrize("use", READS | WRITES)
def test_the_barometer_touches_no_other_record(stack, needs, use):
    assert not any(allows(stack, "BarometerFunction", need) for need in needs((READS | WRITES)[use]))


@pytest.mark.parametrize("function", ["WebFunction", "RenderFunction"])
@pytest.mark.parametrize(
    "parameters",
    [{}, {"RestoredSecretArn": SECRET}, {"BrevoKeyArn": SECRET, "BrevoSenderEmail": "a@bingo.example"}],
    ids=["plain", "restored", "brevo"],
)
def test_a_function_reads_the_secrets_that_it_is_told_of_and_no_other(function, parameters):
    stack = Resolved(**parameters)
    settings = stack[function]["Environment"]["Variables"]
    named = {value for name, value in settings.items() if name.endswith("_ARN") and value}
    statements = statements_of(stack, function)
    assert {each["Resource"] for each in statements if "secretsmanager" in str(each["Action"])} == named

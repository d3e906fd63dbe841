import pytest
from ClusterShell.NodeSet import NodeSet
from hypothesis import given
from hypothesis import strategies as st

from analyzer.operations import opening

NAMES = st.one_of(
    st.integers(0, 120).map("cn{:03}".format),
    st.integers(0, 15).map("gpu-a{}".format),
    st.tuples(st.integers(1, 3), st.integers(1, 4)).map(lambda place: "r{}n{}-ib".format(*place)),
    st.just("login"),
)


@pytest.fixture(scope="module")
def db():
    with opening.scratch("UTC") as connection:
        yield connection


@given(st.sets(NAMES, min_size=1, max_size=40))
def test_host_lists_expand_as_clustershell_folds_them(db, names):
    hosts = str(NodeSet.fromlist(names))
    ((expanded, count),) = db.execute("select expand_hosts($1::varchar), count_hosts($1::varchar)", [hosts]).fetchall()
    assert (sorted(expanded), count) == (sorted(names), len(names))


@pytest.mark.parametrize("hosts", ["n[1-999999999999]", "r[1-9999]n[1-9999]"])
def test_a_list_past_the_limit_stays_one_name(db, hosts):
    db.execute("create or replace temp table lists as select ? as hosts", [hosts])
    assert db.execute("select expand_hosts(hosts) from lists").fetchall() == [([hosts],)]

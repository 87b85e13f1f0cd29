import os

from neo4j import GraphDatabase

from wsigraph.core import folders


def test_the_server_fixture_answers(server):
    with GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
        assert driver.execute_query("RETURN 6 * 7").records[0][0] == 42


def test_tests_are_kept_from_the_users_data(private_home):
    assert folders.home() == private_home.resolve()
    assert not [name for name in os.environ if name.startswith("NEO4J_")]

import pytest

from tests.rigs.phones import Site
from tests.rigs.scenes import gathered


@pytest.fixture
def lan():
    return gathered(3)


@pytest.fixture
def host(lan):
    return lan.machines[0]


@pytest.fixture
def site(host):
    return Site(host)

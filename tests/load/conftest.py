from random import Random

import pytest

from tests.load.process import Process
from tests.load.standin import StandIn
from tests.load.students import Students


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def students(standin):
    return Students(standin, Random(1))


@pytest.fixture
def channel(standin):
    return standin.add_channel(1)


@pytest.fixture
def bot(standin, tmp_path):
    return Process(standin, tmp_path)

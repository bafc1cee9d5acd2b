import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest

from readlevel.models.model import bundled_folder
from readlevel.server.app import create_app
from readlevel.server.catalogue import Catalogue
from readlevel.server.limits import Limits
from readlevel.server.network import address, http_server, listen


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """The folder of a model that reads only English."""
    return shutil.copytree(bundled_folder("fast", "en"), tmp_path_factory.mktemp("m") / "house")


@pytest.fixture(scope="module")
def start(house):
    """Start a real server on a free loopback port, and give a client of it."""
    catalogue = Catalogue(["fast", str(house)])
    with ExitStack() as stack:

        def started(**limits):
            listener = listen("127.0.0.1", 0)
            client = httpx.Client(base_url=address(listener), timeout=60, trust_env=False)
            server = http_server(create_app(catalogue, ["Levels.Test"], Limits(**limits)))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            stack.callback(client.close)
            return client

        yield started


@pytest.fixture(scope="module")
def client(start):
    return start()

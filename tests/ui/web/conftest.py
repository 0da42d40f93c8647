import threading

import pytest
from processes import PATIENCE
from serving import Site

from fishcore._ui.web import addresses
from fishcore._ui.web.app import Server, create_app


@pytest.fixture(scope="module")
def site():
    """A real server on a thread, so that a test can also look at the searches that it is running."""
    app, ready = create_app(names=["Igloo"]), threading.Event()
    server = Server(app, ready.set)
    with addresses.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        site = Site(addresses.own_url(listener), app.state.api)
        thread.start()
        assert ready.wait(PATIENCE)
        yield site
        site.client.close()
        server.should_exit = True
        thread.join()

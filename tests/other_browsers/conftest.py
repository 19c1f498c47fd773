import pytest

from tests.phone.new import OTHER_BROWSERS, other_phone
from tests.servers import serving


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(params=OTHER_BROWSERS)
def phone(request, server, tmp_path_factory):
    with other_phone(request.param, tmp_path_factory.mktemp("phone"), server) as phone:
        yield phone
        phone.screenshot(f"{request.node.originalname}-end")
    assert not phone.engine.relay.refused

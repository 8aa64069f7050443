import pytest

from tests.gateway.email.post import Post, opened
from tests.gateway.mail_server import MailServer


@pytest.fixture
def server():
    with MailServer() as running:
        yield running


@pytest.fixture
async def channel(server, tmp_path):
    async with opened(server.section(), tmp_path) as email:
        yield email


@pytest.fixture
async def post(lender, server, tmp_path):
    async with Post.running(lender, server, tmp_path) as running:
        yield running

import pytest

from tests.generation.fakes import save_chat_model


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return save_chat_model(tmp_path_factory.mktemp("model"))

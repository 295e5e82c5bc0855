from dataclasses import dataclass

import pytest

from console.main import main
from console.settings import Settings
from tests.databases import BOTH


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def nothing_of_the_developers(tmp_path, monkeypatch):
    """No test may find a real token, in the environment or in a `.env`."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(params=BOTH)
def url(request):
    return "turnkeeper.db" if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def turnkeeper(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run

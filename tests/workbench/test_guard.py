"""What the server refuses, asked without a browser."""

import http.client
import json
import os
import signal
import sys
from contextlib import closing

import psutil
import pytest

from balance.workbench.guard import MOST_BYTES
from tests.support import PLAIN_PIG, written
from tests.workbench.conftest import Server

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="makes links, and sends signals")]
SECRET = "name: not-for-the-page\n"


class Client(Server):
    def send(self, path, body=None, **headers):
        cookie = f"balance-{self.host.split(':')[1]}={self.first_address.split('=')[1]}"
        usual = {"Cookie": cookie, "Origin": f"http://{self.host}", "Content-Type": "application/json"}
        given = {name.replace("_", "-"): value for name, value in (usual | headers).items() if value}
        with closing(http.client.HTTPConnection(self.host)) as connection:
            connection.request("GET" if body is None else "POST", path, body, given)
            return (response := connection.getresponse()).status, response.read().decode()

    def call(self, what, **given):
        return json.loads(self.send(f"/call/{what}", json.dumps(given))[1])

    def write(self, file, text):
        version = self.call("read", file=file).get("value", {}).get("version", "")
        return self.call("write", file=file, version=version, text=text)

    def fault(self):
        return self.call("ask", name="validity", arguments={})["value"]["error"]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("guard") / "inside").mkdir()
    (outside := folder.with_name("outside")).mkdir()
    written(folder / "config.yaml", "game: marrakech\n")
    for name in ("secret.yaml", "secret.csv"):
        (folder / name.replace("secret", "link")).symlink_to(written(outside / name, SECRET))
    for name in ("linked", "reports"):
        (folder / name).symlink_to(outside)
    for name in ("signal", "pickle", "numpy"):
        written(folder / f"{name}.py", "open('ran', 'w')")
    with closing(Client(folder, "config.yaml")) as server:
        server.folder, server.outside = folder, outside
        yield server


def test_only_its_own_page_is_answered(client):
    assert client.send("/call/state", "{}")[0] == 200
    for wrong in ({"Cookie": ""}, {"Host": "other.invalid"}, {"Origin": "http://other.invalid"}, {"Origin": "null"}):
        assert {client.send(*each, **wrong)[0] for each in (["/call/state", "{}"], ["/"], ["/page/main.js"])} == {403}
    assert client.send("/call/state", "{}", Origin="")[0] == 403
    assert client.send("/?token=wrong", Cookie="")[0] == 403
    assert client.send("/call/write", "", Content_Length=str(MOST_BYTES + 1))[0] == 413
    assert client.send("/call/close", "{}")[0] == 404
    assert {client.send("/call/read", body)[0] for body in ("{", "[1]", "{}", '{"file": 1}')} == {400}


def test_no_path_or_link_leaves_the_folder(client):
    before = sorted(client.outside.iterdir())
    names = ("../outside/secret.yaml", str(client.outside / "secret.yaml"), "link.yaml", "linked/new.yaml", "\0.yaml")
    for name in names:
        assert "error" in client.call("read", file=name) and "error" in client.write(name, "x")
    for path in ("/reports/secret.yaml", "/reports/../link.yaml", "/page/../server.py", "/page/%2e%2e/server.py"):
        assert client.send(path)[0] in (403, 404)
    (client.folder / "config.yaml.partial").symlink_to(client.outside / "secret.yaml")
    written(client.folder / "game.yaml", "name: x\nplayers: 2\ncards: link.csv\nturn: [{draw: 1}]\n")
    for text in (
        "game: ../outside/secret.yaml",
        "game: link.yaml",
        "game: game.yaml",
        "game: marrakech\nplaytests: linked/secret.csv",
        "game: marrakech\nevery_variant: {cards_file: link.csv}",
        "game: marrakech\nrules_file: ../outside/rules.py",
    ):
        assert "value" in client.write("config.yaml", text)
        assert "only the files in the config's folder" in client.fault()["message"]
        assert "not-for" not in str(client.call("ask", name="tables", arguments={"file": "link.csv"}))
    assert sorted(client.outside.iterdir()) == before and {path.read_text() for path in before} == {SECRET}


def test_no_report_is_written_through_a_link(client):
    def refusal():
        work = client.call("start", name="report", arguments={})["value"]
        while not work["is_over"]:
            work = client.call("news", number=work["number"], results=0)["value"]
        return work["error"]["message"]

    client.write("config.yaml", "game: marrakech\ngames: 20")
    assert "only the files in the config's folder" in refusal()
    (client.folder / "reports").unlink()
    (client.folder / "reports/config").mkdir(parents=True)
    (client.folder / "reports/config/brief.html").symlink_to(client.outside / "secret.yaml")
    assert "only the files in the config's folder" in refusal()
    assert client.send("/reports/config/brief.html")[0] == 404


@pytest.mark.parametrize("line", ["game: {}", "game: marrakech\nrules_file: {}"])
def test_python_is_never_written_and_waits_for_her_word(client, line):
    code = written(client.folder / f"code{len(line)}.py", source := f"{PLAIN_PIG}\nopen('ran', 'w').close()\n")
    (client.folder / f"{code.stem}.yaml").symlink_to(code)
    assert all("error" in client.write(name, "") for name in (code.name, f"{code.stem}.yaml", "new.py"))
    version = client.write("config.yaml", line.format(code.name))["value"]["version"]
    client.call("edit", file="config.yaml", version=version, changes=[{"keys": ["games"], "value": 50}])
    client.call("ask", name="tables", arguments={})
    assert client.fault()["needs_trust"] and not (client.folder / "ran").exists()
    client.call("trust", file=code.name, digest=(digest := client.fault()["digest"]))
    assert not (client.fault() or {}).get("needs_trust") and code.read_text("utf-8") == source
    (client.folder / "ran").unlink()

    written(code, f"{source}# replaced\n")
    client.call("trust", file=code.name, digest=digest)  # from a tab that asked about the old text
    assert client.fault()["needs_trust"] and not (client.folder / "ran").exists()
    client.call("trust", file=code.name, digest=client.fault()["digest"])
    assert not (client.fault() or {}).get("needs_trust")
    (client.folder / "ran").unlink()


def test_ctrl_c_leaves_no_process(client):
    children = psutil.Process(client.process.pid).children(recursive=True)
    os.killpg(client.process.pid, signal.SIGINT)
    assert "The page is closed" in client.process.stdout.read()  # which ends once no process holds the pipe
    assert client.process.wait() == 0 and len(children) >= 2

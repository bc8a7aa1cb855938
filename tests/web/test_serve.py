import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import ifaddr
import pytest

from scorekeeper.views.pages.templating import STATIC
from scorekeeper.web import addresses
from scorekeeper.web.server import listen
from tests.runner import Runner
from tests.web.serving import ROUND, bearer, in_a_process


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_serve_announces_itself_logs_nothing_and_stops_with_a_viewer_on(xeri, club, stop):
    xeri("new Maria Nikos")
    with (
        in_a_process(xeri, stderr=subprocess.PIPE) as (process, url, token),
        httpx.Client(base_url=url, timeout=30, trust_env=False) as web,
    ):
        assert url.startswith("http://127.0.0.1:")
        web.post("/api/matches/1/rounds", json={"entries": [ROUND]}, headers=bearer(token))
        with web.stream("GET", "/", headers={"Accept": "text/event-stream"}) as viewer:
            lines = viewer.iter_lines()
            assert any(">26<" in line for line in lines)
            process.send_signal(stop)
            list(lines)  # This raises if the stream is cut off rather than ended.
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0
    assert club.tokens.check(token) is None


def test_closing_the_terminal_revokes_the_organisers_token(xeri, club):
    # Under nohup, the service would inherit the order to ignore the signal.
    heeding = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with in_a_process(xeri, start_new_session=True, preexec_fn=heeding) as (process, _url, token):
        os.killpg(process.pid, signal.SIGHUP)
        assert process.wait(30) == 0
    assert club.tokens.check(token) is None


def test_a_write_that_waits_for_the_database_is_answered_before_the_service_stops(xeri, club):
    xeri("new Maria Nikos")
    with in_a_process(xeri) as (process, url, token), ThreadPoolExecutor() as pool:
        request = {"json": {"entries": [ROUND]}, "headers": bearer(token), "trust_env": False}
        with club._database.writing():
            sent = pool.submit(httpx.post, f"{url}/api/matches/1/rounds", timeout=30, **request)
            time.sleep(1)
            process.terminate()
            time.sleep(2.5)
        assert (sent.result().status_code, len(xeri("show")["rounds"])) in {(200, 1), (503, 0)}


def test_a_port_in_use_is_named(xeri):
    with listen(0, lan=False) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        assert f"Port {port} is in use" in xeri.refuses(f"serve --port {port}", "conflict")


def test_an_unreachable_database_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}/club"
        runner = Runner(f"postgresql://xeri:hush@{address}")
        message = runner.refuses("serve --port 0", "storage")
    assert address in message
    assert "hush" not in message


def test_revoke_must_be_told_which_tokens(xeri):
    assert xeri.run("revoke").status == xeri.run("revoke --all --match 1").status == 2
    xeri.refuses("revoke --match 9", "not-found")


def test_the_database_keeps_no_secret(club, token, xeri):
    secret = token.partition(".")[2]
    assert len(secret) >= 22
    assert secret not in xeri.text("log")
    with club._database.reading() as session:
        assert secret not in str(session.connection().exec_driver_sql("SELECT * FROM tokens").all())


WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.7/24")
CABLE = ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.2.9/24")
HYPER_V = ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "172.22.16.1/20")
VIRTUALBOX = ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1/24")
VPN = ("TAP-Windows Adapter V9", "Local Area Connection", "192.168.200.6/24")


def unix(name, address):
    return name, name, address


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ([unix("docker0", "172.17.0.1/16"), unix("wlan0", "10.0.0.7/24")], "10.0.0.7"),
        (
            [
                unix("virbr0", "192.168.122.1/24"),
                unix("en0", "10.0.0.7/24"),
                unix("en1", "192.168.1.20/24"),
            ],
            "192.168.1.20",
        ),
        ([unix("lo", "127.0.0.1/8"), unix("eth0", "169.254.3.4/16"), unix("eth1", "::1/64")], None),
        ([VIRTUALBOX, HYPER_V, VPN, WIFI], "10.0.0.7"),
        ([VIRTUALBOX, HYPER_V, VPN, CABLE], "192.168.2.9"),
        ([CABLE, WIFI], "10.0.0.7"),
        ([unix("office", "192.168.0.2/32"), unix("eth0", "10.0.0.7/24")], "10.0.0.7"),
        # With an external switch, Hyper-V moves the machine's real address to its own adapter.
        ([VIRTUALBOX, HYPER_V, (HYPER_V[0], "vEthernet (LAN)", "10.0.0.7/24")], "10.0.0.7"),
    ],
)
def test_links_use_the_address_that_the_room_can_reach(monkeypatch, adapters, chosen):
    listed = []
    for description, label, network in adapters:
        ip, prefix = network.split("/")
        address = ifaddr.IP((ip, 0, 0) if ":" in ip else ip, int(prefix), label)
        listed.append(ifaddr.Adapter(label, description, [address]))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    assert addresses.lan_address() == chosen


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(web, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _name: ("text/plain", None))
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for file in STATIC.glob("*.*"):
        served = web.get(f"/static/{file.name}").headers["Content-Type"]
        assert served.partition(";")[0] == types[file.suffix]

import pytest
from ifaddr import IP, Adapter

from scoring.web.network import local_addresses


@pytest.mark.parametrize("real", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    "other",
    [
        *("docker0", "br-1f2e", "tun0", "wg0", "utun3", "bridge100", "TAP-Windows Adapter V9"),
        *("Hyper-V Virtual Ethernet Adapter", "WireGuard Tunnel", "OpenVPN Data Channel Offload"),
    ],
)
def test_the_real_adapter_comes_first(monkeypatch, real, other):
    found = {"lo": "127.0.0.1", other: "192.168.64.1", real: "10.0.0.7"}
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert local_addresses() == ["10.0.0.7", "192.168.64.1"]

"""The addresses at which other devices can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def local_addresses() -> list[str]:
    """IPv4 addresses read from the interfaces, the likeliest to be the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.name.startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, address.packed[0] != 192, address))
    return [str(address) for *_, address in sorted(found)]

"""Opens the listening socket, and finds the addresses at which people can reach it."""

import errno
import ipaddress
import socket

import psutil


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError with one line that says what to do."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        listener = socket.create_server(address[:2], family=family)
        # Connections inherit this. Without it an answer's body waits some 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "errno", None)
        if cause == errno.EADDRINUSE:
            raise OSError(f"port {port} is in use: choose another with --port, or --port 0 for any free one") from None
        if cause == errno.EACCES:
            raise OSError(f"port {port} is not open to you: choose one above 1023 with --port") from None
        raise OSError(
            f"cannot listen on {host!r}: give --host an address of this machine, or 0.0.0.0 for all of them"
        ) from None


def is_private(listener: socket.socket) -> bool:
    """Whether only this machine can connect."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def own_url(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)


def network_urls(listener: socket.socket) -> list[str]:
    """What to type on another device."""
    address, port = listener.getsockname()[:2]
    if not ipaddress.ip_address(address).is_unspecified:
        return [_url(address, port)]
    ipv4 = socket.AF_INET if listener.family == socket.AF_INET else None
    found = [each.address for interface in psutil.net_if_addrs().values() for each in interface if each.family == ipv4]
    public = [address for address in found if not ipaddress.ip_address(address).is_loopback]
    return [_url(address, port) for address in public or [socket.gethostname()]]


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

"""There is no network. This lets the modules that import `socket` load, such as `asyncio` and `unittest.mock`."""

error, timeout = OSError, TimeoutError
has_ipv6 = False
AF_UNSPEC, AF_INET = 0, 2
SOCK_STREAM, SOCK_DGRAM = 1, 2
AI_PASSIVE = 1


class gaierror(OSError):
    pass


def _refuse(*arguments: object) -> None:
    raise OSError("the judge has no network")


class socket:
    __slots__ = ()
    __init__ = _refuse


getaddrinfo = gethostbyaddr = gethostbyname = _refuse


def gethostname() -> str:
    return "localhost"

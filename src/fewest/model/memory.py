"""How much memory this process holds, and how much more can be had."""

MB = 1_000_000


def held() -> int:
    import psutil

    return psutil.Process().memory_info().rss


def free_memory() -> int:
    """Bytes that can still be had: the least that the machine, each container and `ulimit -v` allow."""
    import psutil

    from fewest.model import containers

    free = [psutil.virtual_memory().available, *containers.free_in_each()]
    process = psutil.Process()
    if hasattr(process, "rlimit") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free.append(cap - process.memory_info().vms)
    return max(min(free), 0)

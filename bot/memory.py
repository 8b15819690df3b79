"""Setting a process up to give back the memory that it has finished with."""

import ctypes
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # as in glibc's malloc.h
_MEBIBYTE = 2**20


def tune_allocator() -> None:
    """Left alone, glibc keeps a heap for each thread, as large as the most that it ever held."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, 2 * _MEBIBYTE)  # above a board, which every move copies
        set_option(_M_TRIM_THRESHOLD, 8 * _MEBIBYTE)

"""The benchmarks that run a real bot process, with only Discord replaced. All of it is internal."""

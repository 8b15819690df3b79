"""Movie Maker's benchmarks."""

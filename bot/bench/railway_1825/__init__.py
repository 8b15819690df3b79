"""1825's benchmarks."""

"""Casting's benchmarks."""

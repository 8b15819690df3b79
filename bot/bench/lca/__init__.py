"""The benchmarks of Lights, Camera, Action!"""

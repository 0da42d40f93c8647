"""What `fishcore bench` measures, and how two runs compare."""

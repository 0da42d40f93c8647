"""Long runs on many cores or machines."""

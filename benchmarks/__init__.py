"""Speed, as ratios to other libraries in the same run. Run it with `make bench`."""

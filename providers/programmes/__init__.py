"""This package holds the starter programmes that come with stridewatch, each as a TOML file."""

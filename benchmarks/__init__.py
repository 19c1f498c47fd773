"""Speed and size, measured on loopback. docs/performance.md holds the figures."""

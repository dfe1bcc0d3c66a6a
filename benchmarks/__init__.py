"""Speed, measured side by side: `python -m benchmarks`. docs/performance.md has the figures."""

"""The scorecard, the manifest and the report. They read tables only."""

"""What a job is, what it sees while it runs, and how its results are known to be current."""

"""Reading and checking what users write, with errors that name the place."""

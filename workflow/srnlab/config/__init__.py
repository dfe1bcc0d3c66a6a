"""Reading and checking the settings that users write, with errors that name the place."""

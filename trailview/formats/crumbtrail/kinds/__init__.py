"""What each kind of event in a session means. `table` lists them all, and the other files read their payloads."""

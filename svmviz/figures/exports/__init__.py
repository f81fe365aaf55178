"""What a user takes home: pictures, replays, tables and code."""

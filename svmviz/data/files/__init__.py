"""Users' own files: bytes become a `Table`, its columns a `Dataset`, and that becomes points."""

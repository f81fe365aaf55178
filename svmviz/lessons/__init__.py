"""The course: lessons as data files, and goals that are checked against the real solution."""

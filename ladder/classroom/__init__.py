"""For instructors: handing the course out, puzzle sheets and grading."""

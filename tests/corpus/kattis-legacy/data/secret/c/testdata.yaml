grading: custom
grader_flags: 35

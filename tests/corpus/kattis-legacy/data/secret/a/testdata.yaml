on_reject: break
grader_flags: min

// What `main.c` and the edited `quickjs.c` use of `watch.c`, for a run that the judge watches.

#pragma once

#include "probe.h"
#include "quickjs.h"

// One of the student's files.
typedef struct JudgeFile {
    uint32_t first_site, lines;
    // As JSON.
    const char *name;
    const struct JudgeFile *earlier;
} JudgeFile;

// Null unless the run is watched.
extern Probe *judge_watcher;

// Gives the judge's wishes.
int judge_start_watching(JSContext *js);
// Says that the next code to be parsed is this file.
void judge_expect_file(uint32_t first_site, uint32_t lines, const char *name);
// Tells the judge which of the student's lines is running, since the marks do not show a return from `await`.
void judge_note_place(JSContext *js);
// Sends the state in which this error was thrown.
void judge_send_failure(JSValueConst error);
// Sends the present state, if it is the student's code that ends the run.
void judge_send_exit(JSContext *js, int code);

// How a guest shows the judge what it is doing. `crates/inspect/src/recorder.rs` is the other side.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PROBE_MOST_SITES = 1 << 16 };

// A site is a line of the student's code: its number, plus the first site of its file.
typedef struct {
    // The judge sets this and `budgets`, and hears of a line only when one of them runs out.
    int32_t countdown;
    // Where the innermost of the student's calls is now. Both must be right after a return too.
    uint32_t site, depth;
    int32_t budgets[PROBE_MOST_SITES];
} Probe;

typedef enum {
    // (the Probe, and for C the runtime's state): gives the flags below.
    PROBE_START,
    // (site, depth, what is left of the site's budget): gives 1 if PROBE_STATE must follow.
    PROBE_LINE,
    // (text, length): a `State` as JSON, for the line that is about to run. The judge reads that of C by itself.
    PROBE_STATE,
    // The same, for an error that may end the run. The last one counts.
    PROBE_FAILURE,
    // The same, for the global variables of a program that has run to its end.
    PROBE_END,
} ProbeEvent;

enum {
    // Call `probe_line` before each line.
    PROBE_WANTS_LINES = 1,
    // Hold back no output, and read no further ahead than the end of a line.
    PROBE_WANTS_STREAMS = 2,
    // For C and C++: fail on a value that was never set, and on memory that was never freed.
    PROBE_WANTS_UNSET = 4,
    PROBE_WANTS_LEAKS = 8,
};

__attribute__((import_module("wasi_snapshot_preview1"), import_name("judge_probe")))
int32_t judge_probe(int32_t event, uint32_t first, uint32_t second, int32_t third);

// Counts a line that is about to run, and says whether the judge wants the state.
static inline bool probe_line(Probe *probe, uint32_t site, uint32_t depth) {
    probe->site = site, probe->depth = depth;
    int32_t budget = --probe->budgets[site];
    return ((--probe->countdown <= 0) | (budget <= 0)) && judge_probe(PROBE_LINE, site, depth, budget) == 1;
}

/* Keeps the student's calls, and the line that each has reached. */
#pragma once

#include "state.h"

/* Gives the depth of the new call, which the function passes to the other hooks. An exception may skip `leave`. */
HOOK("enter") u32 __judge_enter(u32 site, u32 place) {
    u32 depth = probe.depth + 1;
    if (RARELY(depth == MOST_CALLS || (uintptr_t)__builtin_frame_address(0) < STACK_FLOOR)) fail("stack", 0, 0, 0);
    /* Its first line counts as a step even if the function begins on it. */
    calls[depth] = (Call){.place = place};
    probe.site = site;
    return probe.depth = depth;
}

HOOK("leave") void __judge_leave(u32 depth) {
    probe.depth = depth - 1;
    if (depth > 1) probe.site = calls[depth - 1].site;
}

INLINE void reach(u32 depth, u64 frame, u32 site, u32 place, bool is_step) {
    Call *call = &calls[depth];
    call->frame = frame, call->place = place, probe.depth = depth, probe.site = site;
    if (!is_step) return;
    call->site = site, call->has_stepped = true;
    if (RARELY(frame - STACK_FLOOR > STACK_TOP - STACK_FLOOR)) fail("stack", 0, 0, 0);
    if (runtime.flags & PROBE_WANTS_LINES && probe_line(&probe, site, depth)) judge_probe(PROBE_STATE, 0, 0, 0);
}

HOOK("line") void __judge_line(u32 depth, u64 frame, u32 site, u32 place) {
    reach(depth, frame, site, place, site != calls[depth].site);
}

/* Each round of a loop is a step, even if the loop has one line. */
HOOK("loop") void __judge_loop(u32 depth, u64 frame, u32 site, u32 place) {
    reach(depth, frame, site, place, site != calls[depth].site || !calls[depth].has_stepped);
    calls[depth].has_stepped = false;
}

_Noreturn void __real___cxa_throw(void *, void *, void *);
void __asan_handle_no_return(void);

/* By the time that nothing has caught it, the calls are gone. */
_Noreturn void __wrap___cxa_throw(void *object, void *type, void *destructor) {
    if (probe.depth) judge_probe(PROBE_FAILURE, 0, 0, 0);
    __asan_handle_no_return();
    __real___cxa_throw(object, type, destructor);
}

_Noreturn void __wrap___assert_fail(const char *condition, const char *file, int line, const char *function) {
    fail("assertion", 0, 0, 0);
}

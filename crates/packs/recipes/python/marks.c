// Adds marks to the student's code while it is compiled, if its lines are wanted.
//
// Python's own tracing would run several times slower, and would keep the first instruction of each line from being
// specialised. This gives the same steps, and leaves all other code as it is.

#include "marks.h"

#include "opcode.h"
#include "pycore_instruction_sequence.h"
#include "pycore_opcode_metadata.h"
#include "pycore_opcode_utils.h"

enum { NO_LINE = -1, MOST_MARKS_PER_INSTRUCTION = 3 };

// What is known of one instruction.
typedef struct {
    int line;
    // Control may come to it from another line.
    bool is_entered;
    // Where its marks begin in the new code.
    int moved_to;
} Note;

// Whether CPython finds this instruction by its distance from another.
static bool is_pinned(const _PyInstruction *code, int at) {
    int opcode = code[at].i_opcode;
    return opcode == END_FOR || opcode == END_SEND || opcode == RESUME || code[at - 1].i_opcode == END_FOR;
}

static void note_lines(const _PyInstruction *code, int count, Note *notes) {
    // Until its first `RESUME`, a frame is not complete.
    bool has_begun = false;
    for (int at = 0; at < count; at++) {
        int line = code[at].i_loc.lineno;
        notes[at].line = has_begun && line > 0 && !is_pinned(code, at) ? line : NO_LINE;
        has_begun |= code[at].i_opcode == RESUME;
    }
    for (int at = 0; at < count; at++) {
        int target = code[at].i_oparg, handler = code[at].i_except_handler_info.h_label;
        if (at > 0 && notes[at - 1].line != notes[at].line) notes[at].is_entered = true;
        if (OPCODE_HAS_JUMP(code[at].i_opcode) && notes[target].line != notes[at].line) notes[target].is_entered = true;
        if (handler < 0) continue;
        notes[handler].is_entered = true;
        // `judge_handling` knows the handler of a comprehension by this first instruction.
        if (code[handler].i_opcode == SWAP) notes[handler].line = NO_LINE;
    }
}

// Gives the arguments of the marks that go before an instruction, and returns their number.
static int marks_before(const _PyInstruction *code, const Note *notes, int at, int first_site, int *marks) {
    int count = 0, opcode = code[at].i_opcode, line = notes[at].line, target = code[at].i_oparg;
    const _PyInstruction *before = at > 0 ? &code[at - 1] : code;
    bool is_resumed = before->i_opcode == RESUME && (before->i_oparg & RESUME_OPARG_LOCATION_MASK) != 0;
    int resumed_line = is_resumed ? before->i_loc.lineno : NO_LINE;
    if (resumed_line > 0) marks[count++] = 2 * (first_site + resumed_line) + MARK_RESUMED;
    if (line != NO_LINE && line != resumed_line && notes[at].is_entered) marks[count++] = 2 * (first_site + line);
    if (opcode == JUMP && target <= at && line != NO_LINE && notes[target].line == line) marks[count++] = MARK_AGAIN;
    if (opcode == RETURN_VALUE || opcode == RETURN_CONST || opcode == YIELD_VALUE) marks[count++] = MARK_LEAVE;
    return count;
}

int judge_add_marks(_PyInstructionSequence *sequence, PyObject *filename) {
    int first_site = judge_marked_site(filename), count = sequence->s_used, used = 0;
    if (first_site < 0) return 0;
    _PyInstructionSequence_ApplyLabelMap(sequence);
    _PyInstruction *code = sequence->s_instrs;
    _PyInstruction *marked = PyMem_Calloc(count, (1 + MOST_MARKS_PER_INSTRUCTION) * sizeof *marked);
    Note *notes = PyMem_Calloc(count, sizeof *notes);
    if (marked == NULL || notes == NULL) {
        PyMem_Free(marked), PyMem_Free(notes), PyErr_NoMemory();
        return -1;
    }
    note_lines(code, count, notes);
    for (int at = 0; at < count; at++) {
        int marks[MOST_MARKS_PER_INSTRUCTION], mark_count = marks_before(code, notes, at, first_site, marks);
        notes[at].moved_to = used;
        for (int i = 0; i < mark_count; i++, used++) {
            marked[used] = code[at];
            marked[used].i_opcode = RESERVED, marked[used].i_oparg = marks[i];
        }
        marked[used++] = code[at];
    }
    for (_PyInstruction *each = marked; each < marked + used; each++) {
        int *handler = &each->i_except_handler_info.h_label;
        if (*handler >= 0) *handler = notes[*handler].moved_to;
        if (OPCODE_HAS_JUMP(each->i_opcode)) each->i_oparg = notes[each->i_oparg].moved_to;
    }
    sequence->s_instrs = marked, sequence->s_used = sequence->s_allocated = used;
    PyMem_Free(code), PyMem_Free(notes);
    return 0;
}

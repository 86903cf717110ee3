// Compiles a program's hot loops and functions to WebAssembly while it runs. `region.h` says how the result works.

#include <math.h>
#include <stdbool.h>

#include "opcode.h"
#include "pycore_bitutils.h"
#include "pycore_code.h"
#include "pycore_dict.h"
#include "pycore_function.h"
#include "pycore_import.h"
#include "pycore_intrinsics.h"
#include "pycore_list.h"
#include "pycore_moduleobject.h"
#include "pycore_opcode_metadata.h"
#include "pycore_opcode_utils.h"
#include "pycore_range.h"
#include "pycore_setobject.h"

#include "hooks.h"
#include "layouts.h"
#include "shortcuts/arithmetic.h"

#include "kinds.h"
#include "profile.h"
#include "region.h"

// What compiled code calls.
#include "runtime/references.h"
#include "runtime/unboxed.h"
#include "runtime/names.h"
#include "runtime/tables.h"
#include "runtime/objects.h"
#include "runtime/escapes.h"
#include "runtime/exits.h"
#include "runtime/dispatch.h"
#include "runtime/frames.h"

// The translator takes little time beside the host's compiler, so it is kept small.
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "translate/wasm.h"
#include "translate/translation.h"
#include "translate/module.h"
#include "translate/guards.h"
#include "translate/stack.h"
#include "translate/escaping.h"
#include "translate/unboxing.h"
#include "translate/arithmetic.h"
#include "translate/conditions.h"
#include "translate/variables.h"
#include "translate/sequences.h"
#include "translate/lookups.h"
#include "translate/attributes.h"
#include "translate/calls.h"
#include "translate/jumps.h"
#include "translate/iteration.h"
#include "translate/instructions.h"
#include "translate/storage.h"
#include "translate/function.h"
#pragma clang attribute pop

#include "policy.h"

// Has the containers check their preconditions in a checked build, and in no other.
//
// A macro cannot decide that, since both kinds of build share the precompiled headers. `is_checked.h` comes after
// those and gives this constant its value, in time for the compiler to leave the checks out.
#pragma once

extern "C" {
extern const bool __judge_is_checked;
__attribute__((__noreturn__, __nothrow__)) void __judge_bad_index(const void *, __SIZE_TYPE__, __SIZE_TYPE__),
    __judge_empty(const void *, const char *), __judge_end_iterator(), __judge_precondition(const char *);
}

#define __JUDGE_REQUIRE(condition, failure) \
    do { if (!__builtin_is_constant_evaluated() && __judge_is_checked && !(condition)) failure; } while (false)
#define __JUDGE_REQUIRE_INDEX(index, is_good) __JUDGE_REQUIRE(is_good, __judge_bad_index(this, index, this->size()))
#define __JUDGE_REQUIRE_ELEMENT() __JUDGE_REQUIRE(!this->empty(), __judge_empty(this, __func__))
// Only the end of a tree is red and is its own grandparent, or has no parent.
#define __JUDGE_REQUIRE_NODE(node)                                                                        \
    __JUDGE_REQUIRE(node->_M_parent && (node->_M_color != _S_red || node->_M_parent->_M_parent != node), \
                    __judge_end_iterator())
// What a vector has removed looks as if it had never been set, so that reading it through an iterator is found.
#define __JUDGE_FORGET(first, count) __JUDGE_REQUIRE(false, __builtin_memset((void *)&*(first), 0xaa, (count) * sizeof *(first)))

#ifndef _GLIBCXX_ASSERTIONS
#undef __glibcxx_assert
#define __glibcxx_assert(condition) __JUDGE_REQUIRE(bool(condition), __judge_precondition(#condition))
#endif

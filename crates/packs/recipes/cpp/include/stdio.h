#pragma once
#pragma clang system_header

#include_next <stdio.h>

#ifdef __cplusplus
#include <judge/gnu_habits.h>
#include <judge/whole_arguments.h>
#endif

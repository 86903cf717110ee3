// See `preconditions.h`.
#pragma once
#pragma clang system_header

extern "C" inline const bool __judge_is_checked = __has_feature(address_sanitizer);

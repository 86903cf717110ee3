// On Linux, int64_t is long and uint64_t is size_t, so max(x, 0L) and min(x, v.size()) compile there.
#pragma once
#pragma clang system_header

namespace __judge {
template <class, class> struct __longer {};
template <> struct __longer<long, long long> { using __type = long long; };
template <> struct __longer<long long, long> { using __type = long long; };
template <> struct __longer<unsigned long, unsigned long long> { using __type = unsigned long long; };
template <> struct __longer<unsigned long long, unsigned long> { using __type = unsigned long long; };
}

namespace std {
template <class _Tp, class _Up> constexpr typename __judge::__longer<_Tp, _Up>::__type max(_Tp __a, _Up __b) {
    return __a < __b ? __b : __a;
}
template <class _Tp, class _Up> constexpr typename __judge::__longer<_Tp, _Up>::__type min(_Tp __a, _Up __b) {
    return __b < __a ? __b : __a;
}
}

#include <bits/stdc++.h>

// Whatever this uses is instantiated once, here, and not in every program. It is never emitted.
// Only types of the language and the library appear, for which a program cannot change the result.
namespace __judge {
template <class _Tp> void __use_vector(std::vector<_Tp> __v, _Tp __x, int __n) {
    std::vector<_Tp> __empty, __sized(__n), __filled(__n, __x), __copy(__v), __listed{__x}, __moved(std::move(__v));
    __v.push_back(__x), __v.push_back(std::move(__x)), __v.emplace_back(__x), __v.pop_back(), __v.clear();
    __v.resize(__n), __v.resize(__n, __x), __v.assign(__n, __x), __v.reserve(__n);
    __v = __copy, __v = std::move(__copy), std::swap(__v, __copy);
    for (auto &&__item : __v) __item = __v[__v.size() + __v.empty()], __item = __v.back();
    std::reverse(__v.begin(), __v.end());
}

template <class _Tp> void __use_ordered(std::vector<_Tp> __v, _Tp __x) {
    __use_vector(__v, __x, 0);
    std::sort(__v.begin(), __v.end());
    __v.erase(std::unique(__v.begin(), __v.end()), __v.end());
    (void)(std::lower_bound(__v.begin(), __v.end(), __x) - std::upper_bound(__v.begin(), __v.end(), __x));
    __x = std::max(__x, std::min(__x, *std::max_element(__v.begin(), __v.end())));
    std::set<_Tp> __set;
    __set.insert(__x), __set.insert(std::move(__x)), __set.erase(__x), __set.erase(__set.lower_bound(__x));
    if (__set.count(__x) || __set.find(__x) != __set.end())
        for (auto &__item : __set) __x = __item;
    std::queue<_Tp> __queue;
    __queue.push(__x), __queue.push(std::move(__x)), __x = __queue.front(), __queue.pop();
    std::priority_queue<_Tp> __largest;
    __largest.push(__x), __largest.push(std::move(__x)), __x = __largest.top(), __largest.pop();
    std::priority_queue<_Tp, std::vector<_Tp>, std::greater<_Tp>> __smallest;
    __smallest.push(__x), __smallest.push(std::move(__x)), __x = __smallest.top(), __smallest.pop();
}

template <class _Key, class _Tp> void __use_map(std::map<_Key, _Tp> __map, _Key __key) {
    std::map<_Key, _Tp> __empty;
    __map[__key] = __map[std::move(__key)] + __map.count(__key) + (__map.find(__key) != __map.end());
    for (auto &__item : __map) __key = __item.first;
}

#if __cplusplus >= 202002
// <format> uses these classes' vtables, which makes clang instantiate their members at the end of every program.
template <class _Char> void __use_sink(std::__format::_Seq_sink<std::basic_string<_Char>> *__sink) {
    __sink->_M_overflow(), __sink->_M_reserve(0), __sink->_M_bump(0);
}
inline void __use_sinks() { __use_sink<char>(nullptr), __use_sink<wchar_t>(nullptr); }
#endif

inline void __use_containers() {
    using _Long = long long;
    __use_ordered<int>({}, {}), __use_ordered<_Long>({}, {});
    __use_ordered<std::pair<int, int>>({}, {}), __use_ordered<std::pair<_Long, _Long>>({}, {});
    __use_ordered<std::pair<_Long, int>>({}, {});
    __use_vector<bool>({}, {}, 0), __use_vector<double>({}, {}, 0), __use_vector<std::string>({}, {}, 0);
    __use_vector<std::vector<int>>({}, {}, 0), __use_vector<std::vector<_Long>>({}, {}, 0);
    __use_vector<std::vector<std::pair<int, int>>>({}, {}, 0);
    __use_map<int, int>({}, {}), __use_map<_Long, _Long>({}, {}), __use_map<std::string, int>({}, {});
}
}

#include <iostream>

// Whatever this uses is instantiated once, here, and not in every program. It is never emitted.
namespace __judge {
inline void __use_strings(std::string __a, char __c, int __i, long long __n, double __x) {
    std::string __b, __d(__i, __c), __e = "", __f = __a + __b + __c + "";
    __b = __a, __b = __a.substr(__i, __i), __b = "", __b += __c, __b += __a, __b += "";
    __b.push_back(__b.back()), __b.pop_back(), __b.clear(), __b.resize(__i), __b[0] = *__b.begin();
    std::cin.tie(nullptr);
    std::getline(std::cin >> __a >> __c >> __i >> __n >> __x, __b);
    std::cout << __a << __c << __i << __n << __x << "" << __a.size() << __a.length() << __a.empty() << std::endl;
    std::cout << (__a == __b) << (__a != __b) << (__a < __b) << (__a == "") << __a.find(__c) << std::to_string(__i);
}
}
